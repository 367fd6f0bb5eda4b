#!/bin/bash
exec @BINDIR@/cagejudge mojtools kattis/export.sh "$@"
