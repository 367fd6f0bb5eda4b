#!/bin/bash
# The submission guesses a number, and is told "<", ">" or "=" each time. The test holds the number and how many
# guesses it may take. The last line on standard error is the result; in a ranked problem it is the score.
read -r secret tries <"$1"

while ((tries-- > 0)); do
	read -r guess || break
	# Bash runs commands that it finds in arithmetic, so nothing but digits may get there.
	if [[ ! $guess =~ ^(0|[1-9][0-9]{0,17})$ ]]; then
		echo 'WRONG a guess is not a number' >&2
		exit
	elif ((secret == guess)); then
		echo '='
		echo "$tries" >&2
		exit
	elif ((secret < guess)); then
		echo '<'
	else
		echo '>'
	fi
done
echo 'WRONG the number was not found' >&2
