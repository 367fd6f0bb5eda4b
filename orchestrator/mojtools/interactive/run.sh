#!/bin/bash
# shellcheck disable=SC1091
# Joins the referee and the submission on a host that runs mojtools, so that the package works there too.
# cagejudge never runs this file: it gives each side a cage of its own.
exec 2>/tmp/stderrlog
cd /tmp/dir || exit
source binfile.sh

jvm=(java -Xms10m "-Xmx${MOJ_MEMLIMITMB:-500}m" "-Xss${MOJ_STACKKB:-131072}k")
case $BIN in
*.py | *.py[23]) player=(python3 "./$BIN") ;;
*.sh) player=(bash "./$BIN") ;;
*.js) player=(node "./$BIN") ;;
*.class) player=("${jvm[@]}" -cp . "${BIN%.class}") ;;
*.jar) player=("${jvm[@]}" -jar "./$BIN") ;;
*) player=("./$BIN") ;;
esac

mkfifo /tmp/to-player /tmp/to-referee
stdbuf -oL "${player[@]}" </tmp/to-player >/tmp/to-referee &
stdbuf -oL ./arbitro /tmp/in >/tmp/to-player </tmp/to-referee 2>/tmp/referee.log
referee_status=$?
wait $!
player_status=$?
cat /tmp/referee.log >&2

broken_pipe=$((128 + 13))
if ((referee_status > 128 && referee_status != broken_pipe)); then
	: >/tmp/out
	exit 0
fi
last=$(grep -a '[^[:space:]]' /tmp/referee.log | tail -n 1)
if [[ -s /tmp/out ]]; then
	exit 0
elif [[ $last && ($referee_status == 0 || $last == WRONG*) ]]; then
	printf '%s\n' "$last" >/tmp/out
elif ((player_status != 0)); then
	exit 3
elif ((referee_status == broken_pipe)); then
	echo 'WRONG the program stopped reading' >/tmp/out
fi
