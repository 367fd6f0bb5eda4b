/* A MOJ package's checker, referee and input validator, as ICPC validators. */
#include "author/kattis_parts.h"

#include "check/builtin.h"
#include "formats/moj.h"
#include "formats/moj_about.h"

#include <sys/stat.h>

#define TEMPLATES "templates/export/"
#define OUTPUT "output_validator"
#define INPUT "input_validators/testlib"
#define COMPARE OUTPUT "/scripts/compare.sh"

static void make_executable(const Draft *draft, const char *name)
{
	g_autofree char *path = g_build_filename(draft->folder, name, NULL);

	chmod(path, 0755);
}

/* The template `build` knows C++ sources by these names. */
static void copy_as(Draft *draft, const Program *program, const char *folder, const char *name)
{
	Program renamed = *program;

	renamed.name = (char *)name;
	kattis_copy_program(draft, &renamed, folder);
}

static void copy_referee(Draft *draft, const Program *referee)
{
	gsize size;
	const char *script = referee->source.bytes != NULL ? g_bytes_get_data(referee->source.bytes, &size) : NULL;

	if (script != NULL)
		draft_write(draft, OUTPUT "/referee", "%.*s", (int)size, script);
	else
		copy_as(draft, referee, OUTPUT, referee->language != NULL ? "referee.cpp" : "referee");
	if (referee->language == NULL)
		make_executable(draft, OUTPUT "/referee");
	draft_lose(draft,
	           "MOJ's rules of interaction: under ICPC's, a submission flushes its own lines, a crash can "
	           "beat the referee's result, and the referee's time does not count");
}

/* `own` is the package's compare.sh, where that decides. */
static void wrap(const Export *export, const Test *test, const char *own)
{
	const Checker *checker = test->checker;
	Draft *draft = export->draft;
	g_autofree char *scripts = g_build_filename(export->problem->directory, "scripts", NULL);
	gboolean is_testlib = checker->program != NULL && checker->convention == CONVENTION_TESTLIB;

	draft_copy_installed(draft, TEMPLATES "build", OUTPUT "/build");
	draft_copy_installed(draft, TEMPLATES "run", OUTPUT "/run");
	draft_copy_installed(draft, "mojtools/testlib/checker-bridge.sh",
	                     OUTPUT "/tools/testlib/checker-bridge.sh");
	draft_copy_installed(draft, "mojtools/interactive/compare.sh", OUTPUT "/tools/interactive/compare.sh");
	if (is_testlib)
		draft_copy_installed(draft, "mojtools/testlib/compare-stub.sh", COMPARE);
	else if (own == NULL)
		draft_copy_installed(draft, TEMPLATES "compare-lines.sh", COMPARE);
	else if (checker->program == NULL && test->referee != NULL)
		draft_copy_installed(draft, "mojtools/interactive/compare-stub.sh", COMPARE);
	else
		draft_copy(draft, scripts, OUTPUT "/scripts");
	make_executable(draft, COMPARE);
	if (is_testlib || checker->helper != NULL)
		copy_as(draft, is_testlib ? checker->program : checker->helper, OUTPUT, "checker.cpp");
	if (test->referee != NULL)
		copy_referee(draft, test->referee->program);
}

/* A package that was imported still has its ICPC validator. */
static GStrv unwrap(const Export *export, const Checker *checker)
{
	if (checker->program != NULL)
		kattis_copy_program(export->draft, checker->program, OUTPUT);
	if (checker->next != NULL)
		draft_lose(export->draft, "every output validator but the first");
	kattis_copy_included(export->draft, export->problem, "include");
	return g_strdupv(checker->arguments);
}

static GStrv export_output_validator(const Export *export)
{
	const Test *test = export->problem->tests->pdata[0];
	const char *line = moj_setting(export->conf, "CHECKER");
	g_autoptr(Checker) builtin = line != NULL ? builtin_checker_parse(line, NULL) : NULL;
	g_auto(GStrv) arguments = builtin != NULL ? builtin_checker_as_icpc(builtin) : NULL;
	g_autofree char *own = moj_file(export->problem->directory, "scripts/compare.sh");

	if (moj_setting(export->conf, "ICPC_VALIDATION") != NULL)
		return unwrap(export, test->referee != NULL ? test->referee : test->checker);
	if (arguments != NULL && test->referee == NULL)
		return g_steal_pointer(&arguments);
	if (builtin != NULL)
		draft_lose(export->draft,
		           "the checker '%s', which ICPC lacks; %s stands in, so verdicts may change", line,
		           own != NULL ? "scripts/compare.sh" : "MOJ's default comparison");
	wrap(export, test, own);
	return export->problem->score_kind == SCORE_RANK ? g_strsplit("score", " ", -1) : NULL;
}

static void export_input_validator(const Export *export)
{
	Draft *draft = export->draft;
	g_autofree char *source = moj_file(export->problem->directory, "scripts/validator.cpp");
	g_autoptr(GError) error = NULL;
	g_autoptr(Program) program = source != NULL ? moj_testlib_program(source, &error) : NULL;

	if (program == NULL) {
		draft_lose(draft, "an input validator, which ICPC requires: %s",
		           error != NULL ? error->message : "there is no scripts/validator.cpp");
		return;
	}
	copy_as(draft, program, INPUT, "checker.cpp");
	draft_copy_installed(draft, TEMPLATES "build", INPUT "/build");
	draft_copy_installed(draft, TEMPLATES "validate-input", INPUT "/run");
}

GStrv export_validators(const Export *export)
{
	export_input_validator(export);
	return export_output_validator(export);
}
