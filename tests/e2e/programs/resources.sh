#!/bin/bash
LC_ALL=C
descend() {
	((++depth == 2000)) || descend
}

read -r mode
held=() depth=0
printf -v block '%1048576s' ''
while ((mode == 3 || (mode == 2 && ${#held[@]} < 200))); do held[${#held[@]}]=$block; done
if ((mode == 1)); then descend && echo "$depth"; else echo "${#held[@]}"; fi
