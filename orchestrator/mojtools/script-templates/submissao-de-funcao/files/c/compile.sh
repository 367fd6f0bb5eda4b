#!/bin/bash
# The submission defines add(a, b). An input is a count, that many pairs, and the guard 424242.
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
cat >/tmp/main.c <<'END'
#include <stdio.h>

int add(int a, int b); /* EDIT-ME */

int main(void)
{
	int count = 0, guard = 0, a, b;

	scanf("%d", &count);
	while (count-- > 0 && scanf("%d %d", &a, &b) == 2) /* EDIT-ME */
		printf("%d\n", add(a, b));
	if (scanf("%d", &guard) != 1 || guard != 424242)
		puts("the function must not read the input");
}
END
gcc -O2 -static ./*.c /tmp/main.c -o main -lm && echo BIN=main
