#!/bin/bash
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
mpicxx -O2 -std=gnu++20 ./*.cpp -o main && echo BIN=main
