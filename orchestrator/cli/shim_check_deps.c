#include "cli/command.h"
#include "cli/doctor.h"
#include "cli/mojtools.h"

#include <stdio.h>

#define USAGE "check-deps.sh [--rootfs DIR] [--quiet]"
#define EXIT_BAD_OPTION 2

static const char *const agent_programs[][2] = {
	{ "jq", "jq" },
	{ "curl", "curl" },
	{ "tar", "tar" },
	{ "gzip", "gzip" },
	{ "awk", "mawk" },
	{ "flock", "util-linux" },
	{ "taskset", "util-linux" },
	{ "pkill", "procps" },
	{ NULL },
};
static const char *const root_programs[][2] = { { "mmdebstrap", "mmdebstrap" }, { NULL } };

static int run(int argc, char **argv)
{
	g_autoptr(GPtrArray) findings = findings_new();
	Doctor doctor = { .findings = findings };
	gboolean quiet = FALSE;

	for (int i = 1; i < argc; i++) {
		if (g_str_equal(argv[i], "--quiet")) {
			quiet = TRUE;
		} else if (g_str_equal(argv[i], "--rootfs") && i + 1 < argc) {
			doctor.root = *argv[++i] != '\0' ? argv[i] : NULL;
		} else if (g_str_equal(argv[i], "--help") || g_str_equal(argv[i], "-h")) {
			puts("usage: " USAGE);
			return 0;
		} else {
			shim_usage(USAGE);
			return EXIT_BAD_OPTION;
		}
	}
	doctor_examine(&doctor, "cpp");
	doctor_check_programs(&doctor, agent_programs, STATUS_FAIL, "by MOJ's agent");
	doctor_check_programs(&doctor, root_programs, STATUS_WARN, "to make a root");
	if (!quiet)
		doctor_print(&doctor);
	return (int)findings_count(findings, STATUS_FAIL);
}

const Command shim_check_deps = { .name = "check-deps.sh", .run = run };
