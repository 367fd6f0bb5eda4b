/* Decides whether a request may run. Nothing here acts on it. */
#include "cage.h"

static const char *limits_refusal(const uint64_t *limits, const uint64_t *ceilings)
{
	static const char *const names[] = { LIMIT_NAMES };
	static char reason[100];

	for (size_t i = 0; i < LIMIT_COUNT; i++)
		if (limits[i] == 0 || limits[i] > ceilings[i]) {
			snprintf(reason, sizeof reason, "%s is 0 or over its ceiling of %" PRIu64, names[i],
			         ceilings[i]);
			return reason;
		}
	return NULL;
}

/* Takes `count` strings off the table, whose last byte is known to be a NUL. */
static bool take_strings(char **into, size_t count, char **next, const char *end)
{
	for (; count > 0 && *next < end; count--, *next += strlen(*next) + 1)
		*into++ = *next;
	return count == 0;
}

static bool find_strings(struct plan *plan)
{
	struct request *request = &plan->request;

	if (request->strings_size == 0 || request->strings_size > sizeof request->strings)
		return false;
	char *next = request->strings, *end = next + request->strings_size;
	plan->arguments[request->argument_count] = plan->variables[request->variable_count] = NULL;
	return end[-1] == '\0' && take_strings(&plan->cwd, 1, &next, end) &&
	       take_strings(plan->targets, request->mount_count, &next, end) &&
	       take_strings(plan->arguments, request->argument_count, &next, end) &&
	       take_strings(plan->variables, request->variable_count, &next, end) && next == end;
}

static bool is_source(struct source source, uint32_t other_kind, const struct folders *named)
{
	if (source.kind == SOURCE_POLICY)
		return source.index < named->count;
	return source.index == 0 && (source.kind == SOURCE_CALLER || source.kind == other_kind);
}

const char *request_refusal(struct plan *plan, struct policy *policy)
{
	const struct request *request = &plan->request;
	size_t fds_needed = PROTOCOL_STREAMS + (request->root.kind == SOURCE_CALLER);

	if (request->profile >= PROFILE_COUNT || (policy->offer.profiles >> request->profile & 1) == 0)
		return "the policy does not permit this profile";
	if ((request->flags & ~FLAG_SHARE_SCRATCH) != 0)
		return "unknown flags";
	if (request->mount_count > PROTOCOL_MOUNTS || request->argument_count == 0 ||
	    request->argument_count > PROTOCOL_WORDS || request->variable_count > PROTOCOL_WORDS)
		return "a bad count of mounts, arguments or variables";
	if (!find_strings(plan))
		return "the string table does not match the counts";
	if (!is_source(request->root, SOURCE_HOST, &policy->offer.roots))
		return "no such root";
	for (size_t i = 0; i < PROTOCOL_MOUNTS; i++) {
		struct source source = request->mounts[i];

		if (i >= request->mount_count ? source.kind != 0 || source.index != 0
		                              : !is_source(source, SOURCE_SCRATCH, &policy->offer.binds))
			return "no such source for a mount";
		if (source.kind == SOURCE_POLICY && *plan->targets[i] == '\0')
			plan->targets[i] = policy->offer.binds.paths[source.index];
		else if (i < request->mount_count &&
		         (source.kind == SOURCE_POLICY || !is_plain_path(plan->targets[i])))
			return "a mount's target must be a plain absolute path, or empty for a bind of the policy";
		fds_needed += source.kind == SOURCE_CALLER;
	}
	if (plan->fd_count != fds_needed)
		return "the wrong number of descriptors";
	return limits_refusal(request->limits, policy->offer.ceilings);
}

const char *descriptors_refusal(const struct plan *plan, uid_t caller)
{
	for (size_t i = 0; i < plan->fd_count; i++) {
		struct stat status;
		struct statfs filesystem;

		if (fstat(plan->fds[i], &status) < 0 || fstatfs(plan->fds[i], &filesystem) < 0)
			return "a descriptor cannot be examined";
		if (i < PROTOCOL_STREAMS && !S_ISFIFO(status.st_mode) && !S_ISREG(status.st_mode))
			return "a stream must be a pipe or a regular file";
		if (i >= PROTOCOL_STREAMS && (!S_ISDIR(status.st_mode) || status.st_uid != caller))
			return "a root or a mount must be a directory that the caller owns";
		if (!S_ISFIFO(status.st_mode) && !protocol_takes_filesystem((uint32_t)filesystem.f_type))
			return "a file or directory is on a kind of file system that is not allowed";
	}
	return NULL;
}
