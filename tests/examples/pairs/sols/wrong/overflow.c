/* Wrong Answer: the count does not fit in 32 bits. */
#include <stdio.h>

static int seen[1000000];

int main(void)
{
	long long n, m;
	unsigned pairs = 0;

	if (scanf("%lld %lld", &n, &m) != 2)
		return 1;
	for (long long i = 1; i <= n; i++)
		pairs += seen[i * i % m]++;
	printf("%u\n", pairs);
}
