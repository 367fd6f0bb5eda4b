#!/bin/bash
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
mpicc -O2 ./*.c -o main -lm && echo BIN=main
