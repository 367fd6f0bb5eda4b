#!/bin/bash
exec @BINDIR@/cagejudge mojtools validator-run.sh "$@"
