#include "box/files.h"
#include "check/builtin.h"
#include "check/number.h"
#include "check/pattern.h"
#include "check/range.h"
#include "formats/json_parse.h"
#include "formats/suite.h"

#include <fcntl.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#define AC VERDICT_ACCEPTED
#define WA VERDICT_WRONG_ANSWER
#define JE VERDICT_JUDGE_ERROR

static int file_of(const char *text, gsize size)
{
	g_autoptr(GBytes) bytes = g_bytes_new(text, size);

	return data_open(&(Data){ .bytes = bytes }, NULL);
}

static Check check_by(const Checker *checker, Span answer, Span output)
{
	auto_fd int answer_fd = file_of(answer.text, answer.size), output_fd = file_of(output.text, output.size);
	Check check = {};

	assert_true(checker->function(checker, output_fd, answer_fd, &check, NULL));
	assert_true(check.verdict == AC || check.message != NULL);
	return check;
}

static Check check_of(const char *line, const char *answer, const char *output)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(Checker) checker = builtin_checker_parse(line, &error);

	g_assert_no_error(error);
	g_assert(checker != NULL);
	return check_by(checker, (Span){ answer, strlen(answer) }, (Span){ output, strlen(output) });
}

static Verdict verdict_of(const char *line, const char *answer, const char *output)
{
	g_auto(Check) check = check_of(line, answer, output);

	return check.verdict;
}

static void test_verdicts_and_messages(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *checker, *answer, *output;
		Verdict verdict;
		const char *message;
	} cases[] = {
		{ "a final newline counts", "exact", "1\n", "1", WA, "where a newline is expected" },
		{ "CRLF is named", "exact", "1\r\n", "1\n", WA, "CRLF" },
		{ "a byte-order mark is named", "exact", "\357\273\2771", "1", WA, "byte-order mark" },
		{ "elsewhere the mark is no text", "token", "\357\273\2771\r\n", "1", AC, NULL },
		{ "inner space counts", "trim", "a b", "a  b", WA, NULL },
		{ "a control byte is no space", "token", "aaaa\001bbbbbb", "aaaa bbbbbb", WA, NULL },
		{ "a missing token is named", "token", "1 22", "1", WA, "expected \"22\", but the output ends" },
		{ "a line's end is no blank", "lines", "a b\n", "a\nb\n", WA, NULL },
		{ "a wrong line is named", "unordered_lines", "a\nb\n", "c d\nb\na\n", WA,
		  "\"c d\" is not expected" },
		{ "a missing line is named", "unordered_lines", "a\nb\nb", "b\na\n", WA, "\"b\" is missing" },
		{ "tokens do not join", "unordered_lines", "abcdefg h", "abcdefgh", WA, NULL },
		{ "a tolerance", "float eps=0.01 mode=absolute", "x 1", "x 1.009", AC, NULL },
		{ "beyond it", "float eps=0.01 mode=absolute", "100", "100.5", WA, "found \"100.5\"" },
		{ "a range names the token", "range expr='[0,5] | ==9'", "", "1 9 7", WA,
		  "\"7\" is not a number in" },
		{ "a stray byte splits no match", "regex 'pattern=\\d+'", "", "x\37742", WA, NULL },
		{ "an early accept is no whole match", "regex 'pattern=a(*ACCEPT)'", "", "ab", WA, NULL },
		{ "an empty output may match", "regex 'pattern=a*'", "", "", AC, NULL },
		{ "a row names its field", "fields rule=* rule='>0'", "", "a 1\nb 0\n", WA, "field 2" },
		{ "a field may hold tokens", "fields separator=:: rule='token ignore_case' rule='<3'", "a b::0",
		  "A  b :: 1 2", AC, NULL },
		{ "an empty field is no number", "fields separator=, rule=* rule='<3'", "", "a,", WA, NULL },
		{ "an extra row", "fields rule=token", "a\n", "a\na\n", WA, "more rows" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(Check) check = check_of(cases[i].checker, cases[i].answer, cases[i].output);

		if (check.verdict != cases[i].verdict ||
		    (cases[i].message != NULL && strstr(check.message, cases[i].message) == NULL))
			fail_msg("%s: %s", cases[i].rule, check.message);
	}
}

static void test_infinity_may_be_only_text(void **state [[maybe_unused]])
{
	Span found = { "Infinity", 8 }, expected = { "inf", 3 };

	assert_true(tokens_agree(&(TokenRule){ .numeric = TRUE }, found, expected));
	assert_false(tokens_agree(&(TokenRule){ .numeric = TRUE, .finite_only = TRUE }, found, expected));
}

static void test_refusals(void **state [[maybe_unused]])
{
	static const char *const cases[][2] = {
		{ "diff", "type: \"diff\" is not one of" },
		{ "float epsilon=1", "epsilon: no such option" },
		{ "float eps=tiny", "eps: must be a number" },
		{ "range expr='>1 && <2'", "at column 5" },
		{ "regex pattern='('", "pattern: missing closing parenthesis" },
		{ "fields rule=lines", "rules[0].type" },
		{ "token 'open", "quote" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;

		if (builtin_checker_parse(cases[i][0], &error) != NULL ||
		    strstr(error->message, cases[i][1]) == NULL)
			fail_msg("%s: %s", cases[i][0], error != NULL ? error->message : "taken");
	}
}

static void test_a_pattern_cannot_hang(void **state [[maybe_unused]])
{
	g_autofree char *many = g_strnfill(2000000, 'a');

	many[1999999] = 'z';
	assert_int_equal(verdict_of("regex 'pattern=(a+)+[bc]'", "", many + 1999900), JE);
	assert_int_equal(verdict_of("regex 'pattern=(?:(?=a*+z)a)*+z'", "", many), JE);
	assert_int_equal(verdict_of("regex 'pattern=(a|b)*z'", "", many), AC);
}

static void test_a_search_passes_stray_bytes(void **state [[maybe_unused]])
{
	g_autoptr(Pattern) pattern = pattern_new("4\\d", "", PATTERN_ANYWHERE, NULL);
	g_autoptr(Matcher) matcher = matcher_new(8);

	assert_true(matcher_match(matcher, pattern, (Span){ "x\377 42 y", 7 }));
	assert_false(matcher_match(matcher, pattern, (Span){ "4\3772", 3 }));
	assert_null(matcher_failure(matcher));
}

static void test_tokens_longer_than_the_buffer(void **state [[maybe_unused]])
{
	static const char *const checkers[] = { "trim",  "token",           "float",
		                                "lines", "unordered_lines", "fields rule=exact" };

	for (gsize size = 2 * READER_BUFFER - 1; size <= 2 * READER_BUFFER + 1; size++)
		for (size_t i = 0; i < G_N_ELEMENTS(checkers); i++) {
			g_autofree char *answer = g_strnfill(size, '7');
			g_autofree char *padded = g_strconcat(answer, " \n", NULL),
					*longer = g_strconcat(answer, "7", NULL);
			g_autofree char *split =
				g_strconcat(answer + size - READER_BUFFER, " ", answer + READER_BUFFER, NULL);

			assert_int_equal(verdict_of(checkers[i], answer, padded), AC);
			assert_int_equal(verdict_of(checkers[i], answer, longer), WA);
			assert_int_equal(verdict_of(checkers[i], answer, split), WA);
		}
}

static char *replaced(const char *text, const char *pattern, const char *replacement)
{
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);

	return g_regex_replace_literal(regex, text, -1, 0, replacement, 0, NULL);
}

static int compare_texts(const void *one, const void *other)
{
	return strcmp(*(char *const *)one, *(char *const *)other);
}

/* Each rule as the manual words it: a text's normal form, by replacing patterns in turn. */
static const struct {
	const char *checker;
	const char *steps[7];
} models[] = {
	{ "exact", { NULL } },
	{ "trim", { "\\A\\s+|\\s+\\z", "" } },
	{ "token", { "\\A\\s+|\\s+\\z", "", "\\s+", " " } },
	{ "token ignore_case", { "\\A\\s+|\\s+\\z", "", "\\s+", " ", "A", "a" } },
	{ "lines", { "[ \r]+(?=\n)|\\s+\\z", "" } },
	{ "lines ignore_case", { "[ \r]+(?=\n)|\\s+\\z", "", "A", "a" } },
	{ "unordered_lines keep_inner_space", { "\\A\\s+|\\s+\\z", "", "\\s*\n\\s*", "\n" } },
	{ "unordered_lines ignore_case", { "\\A\\s+|\\s+\\z", "", "\\s*\n\\s*", "\n", "[ \r]+", " " } },
};

static char *normal_form(size_t model, const char *text)
{
	gboolean unordered = g_str_has_prefix(models[model].checker, "unordered");
	g_autofree char *form = unordered && strstr(models[model].checker, "ignore_case") != NULL
	                                ? g_ascii_strdown(text, -1)
	                                : g_strdup(text);
	g_auto(GStrv) lines = NULL;

	for (const char *const *step = models[model].steps; *step != NULL; step += 2) {
		g_autofree char *earlier = form;

		form = replaced(earlier, step[0], step[1]);
	}
	lines = g_strsplit(form, "\n", -1);
	if (unordered)
		qsort(lines, g_strv_length(lines), sizeof *lines, compare_texts);
	return g_strjoinv("\n", lines);
}

static char random_of(GRand *random, const char *alphabet)
{
	return alphabet[g_rand_int_range(random, 0, (gint32)strlen(alphabet))];
}

static void test_checkers_agree_with_their_models(void **state [[maybe_unused]])
{
	g_autoptr(GRand) random = g_rand_new_with_seed(7);
	g_autofree char *filler = g_strnfill(READER_BUFFER, 'b');
	guint accepted = 0, rounds = 8000;

	for (guint round = 0; round < rounds; round++) {
		size_t model = round % G_N_ELEMENTS(models);
		g_autoptr(GString) answer = g_string_new(NULL), output = NULL;
		g_autofree char *wanted = NULL, *given = NULL;

		for (int i = g_rand_int_range(random, 0, 12); i > 0; i--)
			g_string_append_c(answer, random_of(random, "aAb  \n\n\r"));
		output = g_string_new(answer->str);
		for (int i = g_rand_int_range(random, 1, 3); i > 0; i--) {
			gssize at = g_rand_int_range(random, 0, (gint32)output->len + 1);

			g_string_erase(output, at, (gsize)at < output->len && g_rand_boolean(random));
			g_string_insert_c(output, at, random_of(random, "aA  \n\r"));
		}
		/* Now and then the difference falls at the edge of the buffer. */
		if (round % 21 == 0) {
			g_string_prepend(answer, filler + round % 11);
			g_string_prepend(output, filler + round % 11);
		}
		wanted = normal_form(model, answer->str);
		given = normal_form(model, output->str);
		accepted += strcmp(wanted, given) == 0;
		if ((verdict_of(models[model].checker, answer->str, output->str) == AC) !=
		    (strcmp(wanted, given) == 0))
			fail_msg("round %u, %s", round, models[model].checker);
	}
	assert_in_range(accepted, rounds / 10, rounds * 9 / 10);
}

static void test_numbers_agree_with_strtod(void **state [[maybe_unused]])
{
	g_autoptr(GRegex) grammar = g_regex_new("^[+-]?(\\d+(\\.\\d*)?|\\.\\d+)([eE][+-]?\\d+)?$", 0, 0, NULL);
	g_autoptr(GRand) random = g_rand_new_with_seed(3);

	for (int round = 0; round < 200000; round++) {
		int size = g_rand_int_range(random, 1, round % 2 ? 7 : 24);
		char text[24] = {};
		double ours, theirs;

		for (int i = 0; i < size; i++)
			text[i] = random_of(random, round % 2 ? "0019..eE+-x" : "0123456789");
		text[g_rand_int_range(random, 0, size)] = random_of(random, "....e0");
		theirs = g_ascii_strtod(text, NULL);
		if (number_parse(text, size, &ours) !=
		            (g_regex_match(grammar, text, 0, NULL) && isfinite(theirs)) ||
		    (number_parse(text, size, &ours) && ours != theirs))
			fail_msg("%s", text);
	}
}

/* Writes a random expression, and returns whether it holds x. `level` is 2 for "or", 1 for "and", 0 for atoms. */
static gboolean write_range(GString *text, GRand *random, int level, int depth, int x)
{
	int a = g_rand_int_range(random, -2, 3), b = a + g_rand_int_range(random, 0, 3);
	int form = g_rand_int_range(random, 0, depth > 0 ? 13 : 10);
	const char *const comparisons[] = { ">", "<", ">=", "<=", "==", "!=" };
	const gboolean truths[] = { (x > a), (x < a), (x >= a), (x <= a), (x == a), (x != a) };
	gboolean holds;

	if (level > 0) {
		holds = write_range(text, random, level - 1, depth, x);
		while (g_rand_int_range(random, 0, 3) == 0) {
			g_string_append(text, level == 2 ? (form % 2 ? "|" : " or ") : (form % 2 ? " & " : "and"));
			holds = write_range(text, random, level - 1, depth, x) + holds > 2 - level;
		}
	} else if (form < 6) {
		g_string_append_printf(text, "%s%d", comparisons[form], a);
		holds = truths[form];
	} else if (form < 10) {
		g_string_append_printf(text, "%c%d, %d%c", form & 1 ? '[' : '(', a, b, form & 2 ? ']' : ')');
		holds = (form & 1 ? x >= a : x > a) && (form & 2 ? x <= b : x < b);
	} else {
		g_string_append_c(text, '(');
		holds = write_range(text, random, 2, depth - 1, x);
		g_string_append_c(text, ')');
	}
	return holds;
}

static void test_ranges_mean_what_they_say(void **state [[maybe_unused]])
{
	g_autoptr(GRand) random = g_rand_new_with_seed(5);

	for (int round = 0; round < 20000; round++) {
		g_autoptr(GString) text = g_string_new(NULL);
		int x = g_rand_int_range(random, -3, 5);
		gboolean holds = write_range(text, random, 2, 3, x);
		g_autoptr(Range) range = range_parse(text->str, NULL);

		if (range == NULL || range_holds(range, x) != holds)
			fail_msg("%d in %s", x, text->str);
	}
}

static void test_range_limits(void **state [[maybe_unused]])
{
	g_autofree char *open = g_strnfill(RANGE_MAX_DEPTH + 1, '('), *close = g_strnfill(RANGE_MAX_DEPTH + 1, ')');
	g_autofree char *deep = g_strconcat(open, ">0", close, NULL),
			*wide = g_strdup_printf("%*s", RANGE_MAX_BYTES + 1, ">0");
	g_autofree char *shallower = g_strndup(deep + 1, strlen(deep) - 2);
	g_autoptr(Range) deepest = range_parse(shallower, NULL), widest = range_parse(wide + 1, NULL);

	assert_true(deepest != NULL && widest != NULL);
	assert_null(range_parse(deep, NULL));
	assert_null(range_parse(wide, NULL));
}

/* The vectors' \u0000 is read as this byte, since cJSON would end the string there. */
#define NUL_STAND_IN '\001'

static GString *vector_text(const cJSON *vector, const char *key)
{
	GString *text = g_string_new(cJSON_GetObjectItem(vector, key)->valuestring);

	for (gsize i = 0; i < text->len; i++)
		text->str[i] = text->str[i] == NUL_STAND_IN ? '\0' : text->str[i];
	return text;
}

static const char *vector_result(const cJSON *vector, const char *folder)
{
	const cJSON *checker = cJSON_GetObjectItem(vector, "checker");
	gboolean is_legacy = cJSON_HasObjectItem(checker, "dv") || cJSON_HasObjectItem(checker, "dvx");
	g_autofree char *json = cJSON_PrintUnformatted(checker);
	g_autofree char *suite =
		g_strdup_printf("{\"version\":2,\"cases\":[{\"out_file\":\"answer\",%s%s%s]}",
	                        is_legacy ? "" : "\"checker\":", json + is_legacy, is_legacy ? "" : "}");
	g_autofree char *path = g_build_filename(folder, "suite.json", NULL),
			*file = g_build_filename(folder, "answer", NULL);
	g_autoptr(GString) answer = vector_text(vector, "expected"), output = vector_text(vector, "output");
	g_autoptr(Problem) problem = NULL;
	g_auto(Check) check = {};

	assert_true(file_put(AT_FDCWD, file, answer->str, answer->len, NULL));
	problem = suite_parse(path, suite, strlen(suite), NULL);
	if (problem == NULL)
		return "invalid";
	check = check_by(((Test *)problem->tests->pdata[0])->checker, (Span){ answer->str, answer->len },
	                 (Span){ output->str, output->len });
	return check.verdict == AC ? "accept" : check.verdict == WA ? "reject" : "a judge error";
}

static void test_published_vectors(void **state [[maybe_unused]])
{
	const char *path = g_getenv("TEST_CHECKER_VECTORS");
	g_autofree char *raw = NULL, *text = NULL, *folder = NULL;
	g_autoptr(cJSON) vectors = NULL;

	if (path == NULL) {
		print_message("# skipped: TEST_CHECKER_VECTORS does not name a file of vectors\n");
		skip();
	}
	assert_true(g_file_get_contents(path, &raw, NULL, NULL));
	text = replaced(raw, "\\\\u0000", "\\u0001");
	vectors = json_parse(text, strlen(text), NULL);
	folder = g_dir_make_tmp(NULL, NULL);
	assert_true(cJSON_GetArraySize(vectors) > 0);
	for (const cJSON *vector = vectors->child; vector != NULL; vector = vector->next) {
		const char *result = vector_result(vector, folder);

		if (strcmp(result, cJSON_GetObjectItem(vector, "result")->valuestring) != 0)
			fail_msg("%s: %s", cJSON_GetObjectItem(vector, "name")->valuestring, result);
	}
	print_message("# %d vectors\n", cJSON_GetArraySize(vectors));
	folder_remove(folder);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_verdicts_and_messages),
		cmocka_unit_test(test_infinity_may_be_only_text),
		cmocka_unit_test(test_refusals),
		cmocka_unit_test(test_a_pattern_cannot_hang),
		cmocka_unit_test(test_a_search_passes_stray_bytes),
		cmocka_unit_test(test_tokens_longer_than_the_buffer),
		cmocka_unit_test(test_checkers_agree_with_their_models),
		cmocka_unit_test(test_numbers_agree_with_strtod),
		cmocka_unit_test(test_ranges_mean_what_they_say),
		cmocka_unit_test(test_range_limits),
		cmocka_unit_test(test_published_vectors),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
