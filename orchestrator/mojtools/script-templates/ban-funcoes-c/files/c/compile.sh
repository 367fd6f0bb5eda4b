#!/bin/bash
# Refuses a submission that calls one of these library functions.
BANNED='strlen|strcpy|strncpy|strcat|strncat|strcmp|strncmp|strchr|strrchr|strstr|strtok|strdup'

exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
# What the linker is asked for tells a call from a comment, and sees through macros.
gcc -O0 -fno-builtin -r -nostdlib ./*.c -o /tmp/plain.o || exit
if used=$(nm -u /tmp/plain.o | grep -owE "$BANNED"); then
	echo "This problem bans: ${used//$'\n'/ }" >&2
	exit 1
fi
gcc -w -O2 -static ./*.c -o main -lm && echo BIN=main
