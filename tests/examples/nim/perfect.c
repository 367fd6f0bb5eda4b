/* Leaves a multiple of four whenever it can, and then cannot lose to one opponent. */
#include <stdio.h>

int main(void)
{
	int stones;

	while (scanf("%d", &stones) == 1) {
		printf("%d\n", stones % 4 != 0 ? stones % 4 : 1);
		fflush(stdout);
	}
	return 0;
}
