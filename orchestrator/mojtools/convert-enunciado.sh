#!/bin/bash
exec @BINDIR@/cagejudge mojtools convert-enunciado.sh "$@"
