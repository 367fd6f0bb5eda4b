#include "judge/tool.h"

#include "check/number.h"
#include "config.h"
#include "formats/text.h"
#include "judge/bounds.h"
#include "model/bytes.h"
#include "model/error.h"

#define FAILURE_WORDS_MAX 2000
#define TOOLS_FOLDER DATA_DIR "/mojtools"

static gboolean runs_in_package(const Problem *problem, const Checker *checker)
{
	const Program *program = checker->program;
	g_autofree char *path = program != NULL ? package_path(problem->directory, program->source.path) : NULL;

	return checker->convention == CONVENTION_MOJ && path != NULL && program->language == NULL;
}

/* Judge hosts often keep their compilers only in the problem's root. */
Build *tool_build(const Problem *problem, const Program *program, GError **error)
{
	const char *root = problem_rules(problem, program->language)->root;
	GError *cause = NULL;
	Build *build = build_tool_in(program, root, &cause);

	if (root != NULL && g_error_matches(cause, JUDGE_ERROR, ERROR_NO_LANGUAGE)) {
		g_clear_error(&cause);
		build = build_tool(program, &cause);
	}
	if (build != NULL)
		return build;
	/* It is not the submission's language that is missing. */
	if (g_error_matches(cause, JUDGE_ERROR, ERROR_NO_LANGUAGE))
		cause->code = ERROR_HOST;
	g_propagate_error(error, cause);
	return NULL;
}

static gboolean build_once(Judging *judging, const Program *program, GError **error)
{
	Build *build;

	if (program == NULL || g_hash_table_contains(judging->tools, program))
		return TRUE;
	build = tool_build(judging->problem, program, error);
	if (build == NULL)
		return FALSE;
	g_hash_table_insert(judging->tools, (gpointer)program, build);
	return TRUE;
}

/* Either would spoil the #! line of a script that runs where it lies. */
static gboolean check_as_saved(const Data *script, GError **error)
{
	return (text_mark(script) == NULL && !text_has_crlf(script)) ||
	       fail_with(error, ERROR_PROBLEM,
	                 "%s has CRLF line ends or a byte-order mark, so it cannot run; save it as UTF-8 with LF",
	                 script->path);
}

static gboolean build_checkers(Judging *judging, const Checker *checker, GError **error)
{
	for (; checker != NULL; checker = checker->next) {
		if (!build_once(judging, checker->helper, error))
			return FALSE;
		if (!runs_in_package(judging->problem, checker)) {
			if (!build_once(judging, checker->program, error))
				return FALSE;
		} else if (judging->package == NULL) {
			if (!check_as_saved(&checker->program->source, error))
				return FALSE;
			judging->package = package_new(judging->problem->directory, error);
			if (judging->package == NULL)
				return FALSE;
		}
	}
	return TRUE;
}

gboolean tools_build(Judging *judging, GError **error)
{
	const Problem *problem = judging->problem;

	judging->tools = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)build_free);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		if (!build_checkers(judging, judging_checker(judging, test), error) ||
		    (test->referee != NULL && !build_once(judging, test->referee->program, error)))
			return FALSE;
	}
	for (guint i = 0; i < problem->groups->len; i++)
		if (!build_once(judging, ((const Group *)problem->groups->pdata[i])->grader, error))
			return FALSE;
	return TRUE;
}

/* As mojtools calls a compare.sh: at its own path in the package, from the folder of the tools. */
static Spec *spec_in_package(const Judging *judging, const Program *program)
{
	g_autofree char *command = package_path(judging->problem->directory, program->source.path);
	Spec *spec = spec_new();

	spec_add_argument(spec, command);
	spec->profile = PROFILE_COMPILE;
	spec->cwd = TOOLS_FOLDER;
	spec_place(spec, PLACE_BIND, TOOLS_FOLDER, TOOLS_FOLDER);
	spec_setenv(spec, "MOJTOOLS_DIR=" TOOLS_FOLDER);
	spec_setenv(spec, "CAGE_ROOT=");
	package_place(judging->package, spec);
	return spec;
}

Spec *tool_spec(const Judging *judging, const Program *program, const Limits *limits)
{
	const Build *build = g_hash_table_lookup(judging->tools, program);
	Limits bounds = bounds_of_tool(*limits, &judging->offer);
	Spec *spec = build != NULL ? build_spec(build, &bounds) : spec_in_package(judging, program);

	bounds_apply(&bounds, &judging->offer, spec);
	return spec;
}

char *tool_text(GBytes *bytes)
{
	return bytes != NULL && g_bytes_get_size(bytes) > 0 ? bytes_text(bytes, TOOL_MESSAGE_MAX) : NULL;
}

char *tool_failure(const char *role, Box *box)
{
	g_autofree char *how = usage_describe(box_usage(box));
	GBytes *errors = box_errors(box);
	gsize size = g_bytes_get_size(errors), kept = MIN(size, FAILURE_WORDS_MAX);
	g_autoptr(GBytes) end = g_bytes_new_from_bytes(errors, size - kept, kept);
	g_autofree char *words = tool_text(end);

	return g_strdup_printf("the %s was ended by %s%s%s", role, how, words != NULL ? ": " : "",
	                       words != NULL ? g_strstrip(words) : "");
}

gboolean tool_parse_number(const char *text, double *number)
{
	g_autofree char *word = g_strstrip(g_strdup(text));

	return number_parse(word, strlen(word), number);
}
