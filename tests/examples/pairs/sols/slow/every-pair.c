/* Time Limit Exceeded: looks at every pair. */
#include <stdio.h>

int main(void)
{
	long long n, m, pairs = 0;

	if (scanf("%lld %lld", &n, &m) != 2)
		return 1;
	for (long long i = 1; i <= n; i++)
		for (long long j = 1; j < i; j++)
			pairs += i * i % m == j * j % m;
	printf("%lld\n", pairs);
}
