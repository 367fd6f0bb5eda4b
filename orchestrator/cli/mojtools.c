#include "cli/mojtools.h"

#include "cli/command.h"

#include <stdio.h>

int shim_usage(const char *usage)
{
	fprintf(stderr, "Usage: %s\n", usage);
	return 1;
}

int shim_fail(const GError *error, int code)
{
	cli_fail(error);
	return code;
}

const char *shim_variable(const char *name, const char *otherwise)
{
	const char *value = g_getenv(name);

	return value != NULL && *value != '\0' ? value : otherwise;
}

GStrv shim_cpu_lists(void)
{
	const char *groups = shim_variable("MOJ_CPU_GROUPS", NULL);

	return groups != NULL ? g_strsplit(groups, "|", -1) : NULL;
}
