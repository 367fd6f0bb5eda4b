/* Each sock pairs with every earlier sock of its colour. */
#include <stdio.h>

static int seen[1000000];

int main(void)
{
	long long n, m, pairs = 0;

	if (scanf("%lld %lld", &n, &m) != 2)
		return 1;
	for (long long i = 1; i <= n; i++)
		pairs += seen[i * i % m]++;
	printf("%lld\n", pairs);
}
