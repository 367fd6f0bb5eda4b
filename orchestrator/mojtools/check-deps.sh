#!/bin/bash
exec @BINDIR@/cagejudge mojtools check-deps.sh "$@"
