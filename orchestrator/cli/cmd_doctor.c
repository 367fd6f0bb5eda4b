#include "cli/command.h"
#include "cli/doctor.h"
#include "report/json.h"

static int run(int argc, char **argv)
{
	g_autofree char *root = NULL;
	const GOptionEntry options[] = {
		{ "root", 0, 0, G_OPTION_ARG_FILENAME, &root, "Look for compilers in this tree", "DIR" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "doctor",
		.operands = "",
		.about = "Says what this host lacks for safe and fair judging, and how to mend it. It changes "
			 "nothing.",
		.example = "cagejudge doctor --root ~/moj-sysroot",
		.options = options,
		.json = TRUE,
	};
	g_autoptr(GPtrArray) findings = findings_new();
	Doctor doctor = { .findings = findings };
	gboolean ok;

	g_strfreev(cli_parse(&syntax, argc, argv));
	doctor.root = root;
	doctor_examine(&doctor, NULL);
	ok = findings_count(findings, STATUS_FAIL) == 0;
	if (cli_wants_json()) {
		cJSON *report = findings_json(findings);

		json_add_flag(report, "ok", ok);
		cli_print_json(report);
	} else {
		doctor_print(&doctor);
	}
	return ok ? EXIT_WELL : EXIT_REJECTED;
}

const Command cmd_doctor = { .name = "doctor",
	                     .summary = "Say what this host lacks, and how to mend it",
	                     .run = run };
