/* The text of a system call profile, as rules; see cage-seccomp(5). */
#pragma once

#include <glib.h>
#include <seccomp.h>

#define CALL_ARGUMENTS 6

/* One call, and one value for each of its conditions. A line of text may give many. */
typedef struct {
	int call;
	uint32_t action;
	guint count;
	struct scmp_arg_cmp conditions[CALL_ARGUMENTS];
} CallRule;

/* Each returns an array of CallRule. Without a folder, the text can include nothing. */
GArray *profile_parse(const char *text, const char *name, const char *folder, GError **error);
GArray *profile_read(const char *path, GError **error);
