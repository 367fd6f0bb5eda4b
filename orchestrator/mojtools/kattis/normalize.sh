#!/bin/bash
exec @BINDIR@/cagejudge mojtools kattis/normalize.sh "$@"
