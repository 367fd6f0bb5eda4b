#!/bin/bash
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
gcc -O2 -fopenmp ./*.c -o main -lm && echo BIN=main
