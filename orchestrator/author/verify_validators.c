/* Input validators on every input, and the output validator on outputs whose verdict is known. */
#include "author/verify_parts.h"

#include "author/borrow.h"
#include "judge/run.h"
#include "judge/standalone.h"
#include "judge/tool.h"
#include "model/error.h"

#include <fnmatch.h>

#define WORK_FOLDER "/tmp/work"
#define REJECTIONS_SHOWN 5
#define WORDS_MAX 300

typedef struct {
	const IcpcPackage *package;
	Keys *keys;
	const VerifyOptions *options;
	GPtrArray *notices;
	GHashTable *rejected; /* specimens */
	gboolean all_ran;
} Trials;

/* A validator, which is built only once an input needs it. */
typedef struct {
	const Program *program;
	guint index;
	Memory *memory;
	Build *build;
} Validator;

static gboolean is_wanted(const Trials *trials, const Specimen *specimen)
{
	for (GStrv glob = trials->options->tests; glob != NULL && *glob != NULL; glob++)
		if (fnmatch(*glob, specimen->name, 0) == 0)
			return TRUE;
	return trials->options->tests == NULL;
}

static char *last_words(Box *box)
{
	g_autofree char *text = tool_text(box_errors(box));
	g_autofree char *how = usage_describe(box_usage(box));
	const char *newline = text != NULL ? strrchr(g_strstrip(text), '\n') : NULL;

	if (text == NULL || *text == '\0')
		return g_strconcat("it was ended by ", how, NULL);
	return g_strndup(newline != NULL ? newline + 1 : text, WORDS_MAX);
}

static gboolean run_validator(const Trials *trials, Validator *validator, const Specimen *specimen,
                              TestResult *result, GError **error)
{
	int accepts = trials->package->settings != NULL ? ICPC_ACCEPTS : 0;
	g_autoptr(Spec) spec = NULL;
	g_auto(Run) run = {};

	if (validator->build == NULL)
		validator->build = tool_build(trials->package->problem, validator->program, error);
	spec = validator->build != NULL ? standalone_spec(validator->build, (Limits){}, error) : NULL;
	if (spec == NULL)
		return FALSE;
	spec_add_arguments(spec, specimen->arguments->pdata[validator->index]);
	spec->merge_errors = TRUE;
	if (specimen->files != NULL) {
		spec_place(spec, PLACE_COPY_WRITABLE, specimen->files, WORK_FOLDER);
		spec->cwd = WORK_FOLDER;
	}
	if (!run_to_end(&run, spec, &specimen->input, -1, -1, error))
		return FALSE;
	result->usage = *box_usage(run.box);
	result->verdict = result->usage.ending == ENDED_BY_EXIT && result->usage.exit_code == accepts
	                          ? VERDICT_ACCEPTED
	                          : VERDICT_WRONG_ANSWER;
	if (result->verdict != VERDICT_ACCEPTED)
		result->check.message = last_words(run.box);
	return TRUE;
}

static gboolean validate(const Trials *trials, Validator *validator, const Specimen *specimen, TestResult *result,
                         GError **error)
{
	g_autofree char *key = keys_of_input(trials->keys, specimen, specimen->arguments->pdata[validator->index]);

	if (memory_recall(validator->memory, key, G_MAXDOUBLE, 0, result))
		return TRUE;
	if (!run_validator(trials, validator, specimen, result, error))
		return FALSE;
	if (result->usage.ending <= ENDED_BY_SIGNAL)
		memory_store(validator->memory, key, result);
	return TRUE;
}

static gboolean validate_all(Trials *trials, Validator *validator, GError **error)
{
	const char *name = validator->program->name;
	guint tried = 0, rejections = 0;

	for (guint i = 0; i < trials->package->specimens->len; i++) {
		const Specimen *specimen = trials->package->specimens->pdata[i];
		g_auto(TestResult) result = {};

		if (!is_wanted(trials, specimen) || (specimen->is_junk && specimen->checker != NULL))
			continue;
		if (!validate(trials, validator, specimen, &result, error))
			return FALSE;
		tried += specimen->kind != SPECIMEN_INVALID_INPUT;
		if (result.verdict == VERDICT_ACCEPTED)
			continue;
		g_hash_table_add(trials->rejected, (gpointer)specimen);
		if (specimen->kind != SPECIMEN_INVALID_INPUT && ++rejections <= REJECTIONS_SHOWN)
			notices_add(trials->notices, "input_validator", NOTICE_FAIL, "%s rejects %s: %s", name,
			            specimen->name, result.check.message);
	}
	if (rejections > REJECTIONS_SHOWN)
		notices_add(trials->notices, "input_validator", NOTICE_FAIL, "%s rejects %u more", name,
		            rejections - REJECTIONS_SHOWN);
	else if (rejections == 0)
		notices_add(trials->notices, "input_validator", NOTICE_PASS, "%s accepts all %u inputs", name,
		            tried);
	return TRUE;
}

/* Turns a fault of the problem into a notice. Takes the cause. */
static gboolean notice_of(Trials *trials, const char *id, GError *cause, GError **error)
{
	if (is_host_fault(cause)) {
		g_propagate_error(error, cause);
		return FALSE;
	}
	notices_add(trials->notices, id, NOTICE_FAIL, "%s", cause->message);
	g_error_free(cause);
	return TRUE;
}

static gboolean try_input_validator(Trials *trials, guint index, GError **error)
{
	const Program *program = trials->package->input_validators->pdata[index];
	g_autoptr(Memory) memory =
		memory_open(keys_of_program(trials->package->problem, program, FALSE), trials->options->fresh);
	Validator validator = { program, index, memory, NULL };
	GError *cause = NULL;

	if (g_str_has_suffix(program->name, ".ctd") || g_str_has_suffix(program->name, ".viva")) {
		notices_add(trials->notices, "input_validator", NOTICE_WARN,
		            "%s was not run: its language needs an interpreter of its own", program->name);
		trials->all_ran = FALSE;
		return TRUE;
	}
	trials->all_ran &= validate_all(trials, &validator, &cause);
	g_clear_pointer(&validator.build, build_free);
	return cause == NULL || notice_of(trials, "input_validator", cause, error);
}

static gboolean try_output(Trials *trials, const Specimen *specimen, GError **error)
{
	static const char script[] = "#!/bin/sh\nexec cat output\n";
	g_autoptr(Borrowed) problem = borrowed_new(trials->package->problem);
	g_autoptr(Program) printer = program_new(NULL, NULL);
	Test *test = problem_add_test(problem, problem->root, specimen->name);
	gboolean is_valid = specimen->kind == SPECIMEN_VALID_OUTPUT;
	g_autoptr(Result) result = NULL;

	printer->source.bytes = g_bytes_new_static(script, strlen(script));
	test->input.path = g_strdup(specimen->input.path);
	test->answer.path = g_strdup(specimen->answer.path);
	test->checker = specimen->checker;
	test->passes = trials->package->kind.passes;
	named_data_add(&test->files, "output", specimen->output.path)->data.bytes =
		specimen->is_junk ? g_bytes_ref(specimen->output.bytes) : NULL;
	result = judge_submission(problem, printer, &(JudgeOptions){ .lanes = 1, .time_s = 10 });
	if (result->error != NULL)
		return notice_of(trials, "output_validator", g_steal_pointer(&result->error), error);
	if (specimen->is_junk && result->verdict == VERDICT_ACCEPTED)
		notices_add(trials->notices, "output_validator", NOTICE_WARN, "it accepts %s", specimen->name);
	else if (is_valid != (result->verdict == VERDICT_ACCEPTED))
		notices_add(trials->notices, "output_validator", NOTICE_FAIL, "%s.out must be %s, but it gets %s",
		            specimen->name, is_valid ? "accepted" : "rejected", verdict_label(result->verdict));
	return TRUE;
}

gboolean validators_try(const IcpcPackage *package, Keys *keys, const VerifyOptions *options, GPtrArray *notices,
                        GError **error)
{
	g_autoptr(GHashTable) rejected = g_hash_table_new(NULL, NULL);
	Trials trials = { package, keys, options, notices, rejected, .all_ran = TRUE };

	if (package->specimens == NULL)
		return TRUE;
	if (package->input_validators->len == 0)
		notices_add(notices, "input_validator", NOTICE_WARN, "there is none; add one to input_validators/");
	for (guint i = 0; i < package->input_validators->len; i++)
		if (!try_input_validator(&trials, i, error))
			return FALSE;
	for (guint i = 0; i < package->specimens->len; i++) {
		const Specimen *specimen = package->specimens->pdata[i];

		if (!is_wanted(&trials, specimen))
			continue;
		if (specimen->kind == SPECIMEN_INVALID_INPUT && trials.all_ran &&
		    !g_hash_table_contains(rejected, specimen))
			notices_add(notices, "input_validator", specimen->is_junk ? NOTICE_WARN : NOTICE_FAIL,
			            "none rejects %s", specimen->name);
		if (specimen->checker != NULL && !try_output(&trials, specimen, error))
			return FALSE;
	}
	return TRUE;
}
