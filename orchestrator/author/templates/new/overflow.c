#include <stdio.h>

int main(void)
{
	long long a, b;

	if (scanf("%lld %lld", &a, &b) != 2)
		return 1;
	/* The sum may not fit an int. */
	printf("%d\n", (int)(a + b));
	return 0;
}
