#!/bin/bash
exec @BINDIR@/cagejudge mojtools gen-problem-owners.sh "$@"
