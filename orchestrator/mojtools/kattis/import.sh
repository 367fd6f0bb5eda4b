#!/bin/bash
exec @BINDIR@/cagejudge mojtools kattis/import.sh "$@"
