#include "author/owners.h"
#include "cli/command.h"
#include "cli/moj_server.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"

static int run(int argc [[maybe_unused]], char **argv [[maybe_unused]])
{
	g_autofree char *problems = server_folder("MOJ_PROBLEMS_DIR", "moj-problems", NULL);
	g_autofree char *state = server_folder("CONTESTSDIR", "contests", "treino/var");
	g_autofree char *limits = server_folder("RUNDIR", "run", "tl");
	g_autoptr(GError) error = NULL;
	guint count;

	if (!owners_publish(&(OwnersFolders){ problems, state, limits }, &count, &error))
		return shim_fail(error, 1);
	terminal_print(stdout, INK_PLAIN, "%s/" OWNERS_FILE " lists %u.\n", state, count);
	return 0;
}

const Command shim_gen_problem_owners = { .name = "gen-problem-owners.sh", .run = run };
