#!/bin/bash
# Refuses a submission that names one of these library functions.
BANNED='strlen|strcpy|strncpy|strcat|strncat|strcmp|strncmp|strchr|strrchr|strstr|strtok|strdup'

exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
# The standard library calls them too, so only the source is searched, without its comments and strings.
code=$(g++ -w -fpreprocessed -dD -E -P ./*.cpp | sed -E "s/'(\\\\.|[^'])'|\"(\\\\.|[^\"\\\\])*\"//g")
if used=$(grep -aowE "(__builtin_)?($BANNED)" <<<"$code"); then
	echo "This problem bans: ${used//$'\n'/ }" >&2
	exit 1
fi
g++ -O2 -static -std=gnu++20 ./*.cpp -o main && echo BIN=main
