#!/bin/bash
exec @BINDIR@/cagejudge mojtools gen-problem-json.sh "$@"
