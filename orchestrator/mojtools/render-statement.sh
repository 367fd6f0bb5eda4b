#!/bin/bash
exec @BINDIR@/cagejudge mojtools render-statement.sh "$@"
