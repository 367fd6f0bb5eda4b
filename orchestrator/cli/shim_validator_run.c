#include "author/input_validator.h"
#include "cli/command.h"
#include "cli/mojtools.h"
#include "formats/moj.h"
#include "report/json.h"

#include <stdio.h>

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Problem) problem = NULL;
	g_autoptr(cJSON) row = NULL;
	g_autofree char *line = NULL;

	if (argc != 2)
		return shim_usage("validator-run.sh PACKAGE");
	problem = moj_load(argv[1], &(LoadOptions){ .trial_time_s = 1 }, &error);
	if (problem == NULL)
		return shim_fail(error, 2);
	row = input_validator_run(problem);
	line = json_text(row);
	puts(line);
	return 0;
}

const Command shim_validator_run = { .name = "validator-run.sh", .run = run };
