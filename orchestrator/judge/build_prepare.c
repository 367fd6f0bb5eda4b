/* An author's prep.sh: it may add files beside the source, and ask for folders of the host. */
#include "box/root.h"
#include "config.h"
#include "judge/build_detail.h"
#include "judge/build_script.h"
#include "model/error.h"

#define FILES_NAME "cagefiles"

static gboolean grant(Build *build, const struct hello *offer, const char *asked, GError **error)
{
	g_autofree char *path = g_canonicalize_filename(asked, "/");
	int index = folders_enclosing(&offer->binds, path);
	const char *bind = index >= 0 ? offer->binds.paths[index] : NULL;
	GPtrArray *binds = build->detail->binds;

	if (build->root != NULL ? root_has(build->root, path) : folders_enclosing(&offer->system, path) >= 0)
		return TRUE;
	if (bind == NULL)
		return fail_with(error, ERROR_PROBLEM, "prep.sh asks for %s, which is not among the binds of %s",
		                 path, POLICY_DIR "/cage.ini");
	if (!g_ptr_array_find_with_equal_func(binds, bind, g_str_equal, NULL))
		g_ptr_array_add(binds, g_strdup(bind));
	return TRUE;
}

static gboolean grant_all(Build *build, const char *asked, GError **error)
{
	g_auto(GStrv) words = g_strsplit_set(asked, " \t\n", -1);
	g_autoptr(Lane) lane = lane_take(error);

	if (lane == NULL)
		return FALSE;
	for (GStrv word = words; *word != NULL; word++)
		if (**word != '\0' && strcmp(*word, "-b") != 0 && strcmp(*word, "--bind") != 0 &&
		    !grant(build, lane_offer(lane), *word, error))
			return FALSE;
	return TRUE;
}

static char *declarations(const Build *build, const BuildOptions *options)
{
	g_autofree char *source = g_build_filename(SOURCED_WORK, FILES_NAME, build->detail->entry, NULL);
	g_autofree char *quoted_source = g_shell_quote(source);
	g_autofree char *language = g_shell_quote(build->language != NULL ? build->language->id : "");
	g_autofree char *root = g_shell_quote(build->root != NULL ? build->root : "");

	return g_strdup_printf("%s\nLANGUAGE=%s SRCCODE=%s CAGE_ROOT=%s EXTRABINDINGS=",
	                       options->variables != NULL ? options->variables : "", language, quoted_source, root);
}

gboolean build_prepare(Build *build, const char *script, const BuildOptions *options, GError **error)
{
	g_autofree char *variables = declarations(build, options);
	const SourcedScript sourced = {
		.script = script,
		.arguments = (const char *[]){ SOURCED_WORK "/" FILES_NAME, NULL },
		.package = options->package,
		.work = build->folder,
		.work_name = FILES_NAME,
		.variables = variables,
		.wanted = (const char *[]){ "EXTRABINDINGS", NULL },
		.trace = build->trace,
	};
	g_autoptr(GHashTable) values = script_source(&sourced, error);
	const char *asked = values != NULL ? g_hash_table_lookup(values, "EXTRABINDINGS") : NULL;

	return values != NULL && (asked == NULL || grant_all(build, asked, error));
}
