/* Reads cage.ini(5). Nothing has a default, and whatever is unknown is an error. */
#include "cage.h"

#include <ini.h>

#define IS(a, b) (strcasecmp(a, b) == 0)

static const char *const limit_names[] = { LIMIT_NAMES }, *const profile_names[] = { PROFILE_NAMES };
static uint64_t memory_kb;

/* Absolute, with no empty, "." or ".." part. */
bool is_plain_path(const char *path)
{
	if (*path != '/' || strlen(path) >= PROTOCOL_PATH)
		return false;
	for (; *path != '\0'; path = strchrnul(path + 1, '/')) {
		size_t length = strcspn(path + 1, "/");

		if (length <= 2 && strspn(path + 1, ".") == length)
			return false;
	}
	return true;
}

/* A size may be a share of the host's memory. The bound keeps bytes, microseconds and sums from overflowing. */
static bool set_number(uint64_t *number, const char *key, const char *text)
{
	const char *end = text + strspn(text, "0123456789");

	*number = strtoull(text, NULL, 10);
	if (IS(end, "%") && strcasestr(key, "_kb") != NULL && *number <= 100)
		*number = memory_kb * *number / 100;
	else if (*end != '\0')
		return false;
	return end != text && *number >= 1 && *number <= 1ULL << 40;
}

static bool set_path(char path[PROTOCOL_PATH], const char *text)
{
	return is_plain_path(text) && snprintf(path, PROTOCOL_PATH, "%s", text) > 0;
}

static bool add_path(struct folders *list, const char *text)
{
	return list->count < PROTOCOL_FOLDERS && set_path(list->paths[list->count++], text);
}

static int set_key(void *data, const char *section, const char *key, const char *value)
{
	struct policy *policy = data;
	struct hello *offer = &policy->offer;
	struct folders *lists[] = { &offer->system, &offer->binds, &offer->roots, &policy->masks };
	static const char *const list_names[] = { "system", "bind", "root", "mask" };

	for (size_t i = 0; i < LIMIT_COUNT; i++)
		if (IS(key, limit_names[i]) && (IS(section, "run") || IS(section, "total")))
			return set_number(IS(section, "run") ? &offer->ceilings[i] : &policy->totals[i], key,
			                  value);
	for (size_t i = 0; i < COUNT(lists); i++)
		if (IS(section, "folders") && IS(key, list_names[i]))
			return add_path(lists[i], value);
	if (!IS(section, "host"))
		return false;
	for (size_t i = 0; i < PROFILE_COUNT; i++)
		if (IS(key, "profile") && IS(value, profile_names[i]))
			return (offer->profiles |= 1U << i) != 0;
	return (IS(key, "first_uid") && set_number(&policy->first_uid, key, value)) ||
	       (IS(key, "lanes") && set_number(&policy->lanes, key, value)) ||
	       (IS(key, "cgroup") && set_path(policy->cgroup, value));
}

const char *policy_parse(FILE *file, uint64_t host_memory_kb, struct policy *policy)
{
	const uint64_t *ceilings = policy->offer.ceilings, *totals = policy->totals;
	static char reason[160];

	memset(policy, 0, sizeof *policy);
	memory_kb = host_memory_kb;
	int line = ini_parse_file(file, set_key, policy);
	if (line != 0 || ferror(file)) {
		snprintf(reason, sizeof reason, "line %d: unknown key, bad value or too many paths%s", line,
		         "; write UTF-8, with no indent, quotes, no-break spaces or # after a value");
		return reason;
	}
	if (policy->first_uid < 1000 || policy->first_uid > INT32_MAX - MAX_LANES)
		return "[host] needs a first_uid from 1000 to 2147482623";
	if (policy->lanes == 0 || policy->lanes > MAX_LANES || policy->offer.profiles == 0 || !*policy->cgroup)
		return "[host] needs a cgroup, a profile, and lanes from 1 to 1024";
	if (totals[LIMIT_MEMORY_KB] == 0 || totals[LIMIT_TASKS] == 0 || totals[LIMIT_SCRATCH_KB] == 0)
		return "[total] needs memory_kb, tasks and scratch_kb";
	for (size_t i = 0; i < LIMIT_COUNT; i++) {
		snprintf(reason, sizeof reason, "[run] needs %s, no larger than in [total]", limit_names[i]);
		if (ceilings[i] == 0 || (totals[i] != 0 && ceilings[i] > totals[i]))
			return reason;
	}
	return NULL;
}
