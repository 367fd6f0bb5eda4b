#!/bin/bash
exec @BINDIR@/cagejudge mojtools cage-run.sh "$@"
