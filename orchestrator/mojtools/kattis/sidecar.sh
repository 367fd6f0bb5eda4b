#!/bin/bash
exec @BINDIR@/cagejudge mojtools kattis/sidecar.sh "$@"
