#include "cage.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct policy policy;
	FILE *file = size > 0 ? fmemopen((void *)data, size, "r") : NULL;

	if (file == NULL)
		return 0;
	if (policy_parse(file, 1 << 24, &policy) == NULL) {
		assert(policy.first_uid >= 1000 && policy.first_uid + policy.lanes <= INT32_MAX);
		for (size_t i = 0; i < LIMIT_COUNT; i++)
			assert(policy.offer.ceilings[i] >= 1 && policy.offer.ceilings[i] <= 1ULL << 40);
		for (size_t i = 0; i < policy.masks.count; i++)
			assert(policy.masks.paths[i][0] == '/' && strstr(policy.masks.paths[i], "/../") == NULL);
	}
	fclose(file);
	return 0;
}
