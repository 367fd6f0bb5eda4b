#include "classroom/review.h"

#include "report/escape.h"

#define NAMES_SHOWN 10
#define MESSAGE_CHARACTERS 200

char *review_reason(const TestResult *test)
{
	switch (test->verdict) {
	case VERDICT_TIME_LIMIT:
		return g_strdup_printf("it took more than %g s", test->limits.time_s);
	case VERDICT_MEMORY_LIMIT:
		return g_strdup_printf("it took more than %s of memory",
		                       words_size(test->limits.memory_kb * 1024).text);
	case VERDICT_OUTPUT_LIMIT:
		return g_strdup_printf("it wrote more than %s", words_size(test->limits.output_kb * 1024).text);
	default:
		return g_strdup(test->check.message);
	}
}

static char *list_names(const GPtrArray *names)
{
	GString *text = g_string_new(NULL);

	for (guint i = 0; i < MIN(names->len, NAMES_SHOWN); i++)
		g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", (const char *)names->pdata[i]);
	if (names->len > NAMES_SHOWN)
		g_string_append_printf(text, " and %u more", names->len - NAMES_SHOWN);
	return g_string_free(text, FALSE);
}

/* The first line that speaks of an error, or else the first. */
static char *first_complaint(GBytes *log)
{
	gsize size;
	const char *start = g_bytes_get_data(log, &size);
	g_autofree char *text = g_strndup(size > 0 ? start : "", size);
	char *line = strcasestr(text, "error");

	while (line != NULL && line > text && line[-1] != '\n')
		line--;
	line = line != NULL ? line : text;
	line[strcspn(line, "\n")] = '\0';
	return escape_line(line, MESSAGE_CHARACTERS);
}

/* Takes the detail, and adds nothing if that is NULL. */
static void raise_flag(const Student *student, const Attempt *attempt, const char *kind, char *detail)
{
	if (detail != NULL)
		flag_add(student->flags, kind, attempt->folder->name, attempt->task->problem->name, "%s", detail);
	g_free(detail);
}

static char *describe_limit(const TestResult *test)
{
	return test->verdict >= VERDICT_TIME_LIMIT && test->verdict <= VERDICT_OUTPUT_LIMIT ? review_reason(test)
	                                                                                    : NULL;
}

static char *describe_crash(const TestResult *test)
{
	g_autofree char *limit = describe_limit(test);

	return limit == NULL && test->usage.ending == ENDED_BY_SIGNAL ? usage_describe(&test->usage) : NULL;
}

/* NULL if no case has such a description. */
static char *list_cases(const Result *result, char *(*describe)(const TestResult *))
{
	g_autoptr(GPtrArray) cases = g_ptr_array_new_with_free_func(g_free);

	for (guint i = 0; i < result->tests->len; i++) {
		g_autofree char *what = describe(result_test(result, i));

		if (what != NULL)
			g_ptr_array_add(cases, g_strdup_printf("case %u: %s", i + 1, what));
	}
	return cases->len > 0 ? list_names(cases) : NULL;
}

static void flag_attempt(const Student *student, const Attempt *attempt)
{
	static const char *const kinds[] = { [FATE_UNDECODED] = "encoding",
		                             [FATE_DENIED] = "denied",
		                             [FATE_UNBUILT] = "compile_error",
		                             [FATE_UNJUDGED] = "judge_error" };

	if (attempt->file != NULL && !g_str_equal(attempt->file->name, attempt->task->problem->name))
		raise_flag(student, attempt, "near_name", g_strconcat("graded ", attempt->file->name, NULL));
	if (attempt->rival != NULL)
		raise_flag(student, attempt, "ambiguous_name",
		           g_strconcat("not graded: ", attempt->rival->name, NULL));
	if (attempt->fate == FATE_TESTED) {
		raise_flag(student, attempt, "limit", list_cases(attempt->result, describe_limit));
		raise_flag(student, attempt, "crashed", list_cases(attempt->result, describe_crash));
	} else if (attempt->fate != FATE_MISSING) {
		raise_flag(student, attempt, kinds[attempt->fate],
		           attempt->result != NULL ? first_complaint(attempt->result->compile_log)
		                                   : g_strdup(attempt->detail));
	} else if (attempt->folder->unused->len > 0) {
		raise_flag(student, attempt, "unused_file", list_names(attempt->folder->unused));
	}
}

static void flag_student(const Student *student, gboolean shares_id)
{
	g_autoptr(GPtrArray) names = g_ptr_array_new();
	g_autofree char *list = NULL;

	for (guint i = 0; i < student->folders->len; i++)
		g_ptr_array_add(names, ((Folder *)student->folders->pdata[i])->name);
	list = list_names(names);
	if (names->len > 1)
		flag_add(student->flags, "merged", student->full, "", "the best scores of %s", list);
	if (shares_id)
		flag_add(student->flags, "duplicate_id", names->pdata[0], "", "another row has this student_id");
	for (guint i = 0; i < student->folders->len; i++) {
		const Folder *folder = student->folders->pdata[i];

		for (guint task = 0; task < folder->attempt_count; task++)
			flag_attempt(student, &folder->attempts[task]);
	}
}

void review_flag(const Roster *roster)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		if (!g_hash_table_add(seen, student->id))
			g_hash_table_add(shared, student->id);
	}
	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		flag_student(student, g_hash_table_contains(shared, student->id));
	}
}
