#!/bin/bash
exec @BINDIR@/cagejudge mojtools gen-report.sh "$@"
