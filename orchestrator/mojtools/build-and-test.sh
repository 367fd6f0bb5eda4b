#!/bin/bash
exec @BINDIR@/cagejudge mojtools build-and-test.sh "$@"
