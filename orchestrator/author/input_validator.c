#include "author/input_validator.h"

#include "formats/moj.h"
#include "formats/moj_number.h"
#include "judge/run.h"
#include "judge/standalone.h"
#include "judge/tool.h"
#include "report/json.h"

#define SOURCE "scripts/validator.cpp"
#define TESTLIB_REJECTS 3
#define MESSAGE_MAX_BYTES 300
#define ADDRESS_KB ((gint64)4 * 1024 * 1024)

/* From the best to the worst. */
typedef enum { NONE, VALID, INVALID, FAILED } Outcome;

typedef struct {
	cJSON *tests;
	Outcome worst;
} Tally;

static void note(Tally *tally, const char *name, Outcome outcome, const char *message)
{
	static const char *const codes[] = { [VALID] = "OK", [INVALID] = "INVALID", [FAILED] = "FAIL" };
	g_autofree char *line = g_strndup(message != NULL ? message : "", MESSAGE_MAX_BYTES);
	cJSON *test = cJSON_CreateObject();

	json_add_text(test, "name", name);
	json_add_text(test, "code", codes[outcome]);
	json_add_text(test, "msg", g_strstrip(g_strdelimit(line, "\t\r\n", ' ')));
	cJSON_AddItemToArray(tally->tests, test);
	tally->worst = MAX(tally->worst, outcome);
}

static double seconds_from(const char *variable, double fallback)
{
	const char *text = g_getenv(variable);
	double seconds;

	return text != NULL && moj_decimal(text, &seconds) && seconds > 0 ? MIN(seconds, 3600) : fallback;
}

static void try_input(Tally *tally, const Spec *spec, const Test *test)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *words = NULL;
	g_auto(Run) run = {};
	const Usage *usage;

	if (!run_to_end(&run, spec, &test->input, -1, -1, &error)) {
		note(tally, test->name, FAILED, error->message);
		return;
	}
	usage = box_usage(run.box);
	if (usage_is_success(usage))
		note(tally, test->name, VALID, NULL);
	else if (usage->ending == ENDED_BY_EXIT && usage->exit_code == TESTLIB_REJECTS)
		note(tally, test->name, INVALID, words = tool_text(box_errors(run.box)));
	else
		note(tally, test->name, FAILED, words = tool_failure("validator", run.box));
}

static void try_inputs(Tally *tally, const Problem *problem, const char *source)
{
	gint64 deadline = g_get_monotonic_time() + (gint64)(seconds_from("VALIDATOR_BUDGET", 60) * G_USEC_PER_SEC);
	Limits limits = { .clock = TIMED_BY_WALL,
		          .time_s = seconds_from("VALIDATOR_TL", 5),
		          .address_kb = ADDRESS_KB };
	g_autoptr(GError) error = NULL;
	g_autoptr(Program) program = moj_testlib_program(source, &error);
	g_autoptr(Build) build = program != NULL ? tool_build(problem, program, &error) : NULL;
	g_autoptr(Spec) spec = build != NULL ? standalone_spec(build, limits, &error) : NULL;

	if (spec == NULL) {
		note(tally, SOURCE, FAILED, error->message);
		return;
	}
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		if (g_get_monotonic_time() < deadline)
			try_input(tally, spec, test);
		else
			note(tally, test->name, FAILED, "not checked, as VALIDATOR_BUDGET is spent");
	}
}

cJSON *input_validator_run(const Problem *problem)
{
	static const char *const verdicts[] = {
		[NONE] = "none", [VALID] = "ok", [INVALID] = "invalid", [FAILED] = "error"
	};
	g_autofree char *source = g_build_filename(problem->directory, SOURCE, NULL);
	Tally tally = { cJSON_CreateArray(), NONE };
	cJSON *row = cJSON_CreateObject();

	if (g_file_test(source, G_FILE_TEST_IS_REGULAR))
		try_inputs(&tally, problem, source);
	json_add_text(row, "file", SOURCE);
	json_add_text(row, "lang", "cpp");
	json_add_text(row, "category", "validator");
	json_add_text(row, "verdict", verdicts[tally.worst]);
	json_add(row, "tests", tally.tests);
	return row;
}
