/* Memory Limit Exceeded: gives each colour a record of 96 bytes. */
#include <stdio.h>

static struct {
	int seen;
	char name[92];
} colours[1000000];

int main(void)
{
	long long n, m, pairs = 0;

	if (scanf("%lld %lld", &n, &m) != 2)
		return 1;
	for (long long i = 1; i <= n; i++)
		pairs += colours[i * i % m].seen++;
	printf("%lld\n", pairs);
}
