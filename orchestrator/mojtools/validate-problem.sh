#!/bin/bash
exec @BINDIR@/cagejudge mojtools validate-problem.sh "$@"
