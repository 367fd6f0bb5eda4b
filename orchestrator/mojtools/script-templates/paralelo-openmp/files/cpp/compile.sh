#!/bin/bash
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
g++ -O2 -std=gnu++20 -fopenmp ./*.cpp -o main && echo BIN=main
