#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int depth(int n)
{
	volatile int one = 1;

	return n == 0 ? 0 : depth(n - 1) + one;
}

static char *volatile kept;

int main(void)
{
	int mode = getchar() - '0', held = 0;

	for (; mode == 3 || (mode == 2 && held < 200); held++) {
		kept = malloc(1 << 20);
		memset(kept, 1, 1 << 20);
	}
	printf("%d\n", mode == 1 ? depth(1000000) : held);
	return 0;
}
