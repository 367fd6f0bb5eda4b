/* The input's first bytes are small values for the fields, so that most inputs reach the string table. */
#include "cage.h"

#include <assert.h>

static void assert_in_table(const struct request *request, char *const *strings, size_t count)
{
	for (size_t i = 0; i < count; i++)
		assert(strings[i] >= request->strings &&
		       strchr(strings[i], '\0') < request->strings + request->strings_size);
	assert(strings[count] == NULL);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct policy policy = {
		.offer = { .profiles = 3, .binds = { 1, { "/opt/a" } }, .roots = { 1, { "/b" } } }
	};
	static struct plan plan;
	struct request *request = &plan.request;
	uint32_t *fields[] = { &request->profile,        &request->flags,          &request->mount_count,
		               &request->argument_count, &request->variable_count, &request->root.kind,
		               &request->root.index,     &request->mounts[0].kind, &request->mounts[0].index,
		               &request->mounts[1].kind };

	if (size <= COUNT(fields) || size > sizeof request->strings)
		return 0;
	memset(&plan, 0, sizeof plan);
	for (size_t i = 0; i < LIMIT_COUNT; i++)
		request->limits[i] = policy.offer.ceilings[i] = 1;
	for (size_t i = 0; i < COUNT(fields); i++, size--, data++)
		*fields[i] = *data < 128 ? *data % 4 : (1U << *data % 32) + *data / 32 % 4 - 1;
	plan.fd_count = *data++ % 8;
	request->strings_size = size - 1;
	memcpy(request->strings, data, size - 1);
	if (request_refusal(&plan, &policy) != NULL)
		return 0;
	assert(request->profile < 2 && plan.fd_count >= PROTOCOL_STREAMS);
	assert_in_table(request, plan.arguments, request->argument_count);
	assert_in_table(request, plan.variables, request->variable_count);
	for (size_t i = 0; i < request->mount_count; i++)
		assert(plan.targets[i][0] == '/' && !strstr(plan.targets[i], "/../") &&
		       !strstr(plan.targets[i], "//"));
	return 0;
}
