#include "cli/moj_server.h"

#include "author/index.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"
#include "report/json.h"

char *server_folder(const char *variable, const char *usual, const char *part)
{
	g_autofree char *at_home = g_build_filename(g_get_home_dir(), "moj", usual, NULL);

	return g_build_filename(shim_variable(variable, at_home), part, NULL);
}

char *server_id(int argc, char **argv)
{
	return argc > 2 && *argv[2] != '\0' ? g_strdup(argv[2]) : index_default_id(argv[1]);
}

gboolean server_index(const char *package, const char *id, GError **error)
{
	g_autofree char *public = server_folder("CONTESTSDIR", "contests", "treino/var/jsons");
	g_autofree char *limits = server_folder("RUNDIR", "run", "tl");
	IndexOptions options = {
		.id = id,
		.limits_folder = shim_variable("MOJ_TL_STORE", limits),
		.force_private = !g_str_equal(shim_variable("MOJ_FORCE_PRIVATE", "0"), "0"),
	};
	g_autoptr(cJSON) entry = index_publish(package, &options, shim_variable("TREINO_JSONS", public), error);

	if (entry != NULL)
		terminal_print(stdout, INK_PLAIN, "Indexed %s as %s.\n", id,
		               cJSON_IsTrue(cJSON_GetObjectItem(entry, "public")) ? "public" : "private");
	return entry != NULL;
}
