#include "box/files.h"
#include "check/moj.h"
#include "check/reader.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

typedef enum { EXACT, LOOSE, WRONG } Outcome;

static int file_of(const char *bytes, gsize size)
{
	g_autoptr(GBytes) copy = g_bytes_new(bytes, size);

	return data_open(&(Data){ .bytes = copy }, NULL);
}

static Check check_bytes(const Checker *checker, const GString *output, const GString *answer)
{
	auto_fd int output_fd = file_of(output->str, output->len), answer_fd = file_of(answer->str, answer->len);
	Check check = {};

	assert_true(checker->function(checker, output_fd, answer_fd, &check, NULL));
	return check;
}

static Check check_texts(const Checker *checker, const char *output, const char *answer)
{
	g_autoptr(GString) left = g_string_new(output), right = g_string_new(answer);

	return check_bytes(checker, left, right);
}

static Outcome outcome_of(const Check *check)
{
	return check->verdict != VERDICT_ACCEPTED ? WRONG : check->loose ? LOOSE : EXACT;
}

static void test_lines(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *output, *answer;
		Outcome outcome;
	} cases[] = {
		{ "equal bytes are exact", "1 2\n", "1 2\n", EXACT },
		{ "two empty files are exact", "", "", EXACT },
		{ "CRLF is layout", "1\n2\n", "1\r\n2\r\n", LOOSE },
		{ "the final newline is layout", "1", "1\n", LOOSE },
		{ "blanks within a line are layout", "1\v2\f", "12", LOOSE },
		{ "blank lines are layout, wherever they are", "\n\n1\n2\n", "1\n \n\n2", LOOSE },
		{ "ASCII case is layout", "yes", "YES", LOOSE },
		{ "other case is not", "é", "É", WRONG },
		{ "a line break counts", "1\n2\n", "1 2\n", WRONG },
		{ "a line break counts after equal blanks", "1 \n2", "1 2", WRONG },
		{ "a missing line is wrong", "1\n", "1\n2\n", WRONG },
		{ "an extra line is wrong", "1\n2\n", "1\n", WRONG },
		{ "an editor's mark in the answer is passed over", "1\n",
		  "\xef\xbb\xbf"
		  "1\n",
		  EXACT },
		{ "a mark in the output alone is wrong",
		  "\xef\xbb\xbf"
		  "1\n",
		  "1\n", WRONG },
	};
	g_autoptr(Checker) checker = moj_lines_checker_new();

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(Check) check = check_texts(checker, cases[i].output, cases[i].answer);

		if (outcome_of(&check) != cases[i].outcome)
			fail_msg("%s", cases[i].rule);
	}
}

static void test_offsets_pass_over_layout(void **state [[maybe_unused]])
{
	g_autoptr(Checker) checker = moj_lines_checker_new();
	g_auto(Check) check = check_texts(checker, "1  \r\n2 4\n", "1\n2 3\n");

	assert_int_equal(check.output_offset, 7);
	assert_int_equal(check.answer_offset, 4);
}

/* The rule as the manual words it, on whole texts. */
static char *normal_form(const GString *text)
{
	GString *form = g_string_new(NULL);

	for (const char *at = text->str; *at != '\0'; at++)
		if (*at == '\n' ? form->len > 0 && form->str[form->len - 1] != '\n'
		                : strchr(" \t\r\v\f", *at) == NULL)
			g_string_append_c(form, g_ascii_tolower(*at));
	return g_strchomp(g_string_free(form, FALSE));
}

static Outcome plain_outcome(const GString *output, const GString *answer)
{
	g_autofree char *left = normal_form(output), *right = normal_form(answer);

	if (g_string_equal(output, answer))
		return EXACT;
	if (strlen(output->str) < output->len || strlen(answer->str) < answer->len)
		return WRONG;
	return g_str_equal(left, right) ? LOOSE : WRONG;
}

static void insert_noise(GRand *random, GString *text, int from, int count)
{
	static const char alphabet[] = "aAb  \t\r\v\n\n\n";

	while (count-- > 0)
		g_string_insert_c(text, g_rand_int_range(random, from, (int)text->len + 1),
		                  alphabet[g_rand_int_range(random, 0, (int)sizeof alphabet)]);
}

/* Every fourth pair has its differences where one buffer ends and the next begins. */
static void test_lines_agree_with_the_plain_rule(void **state [[maybe_unused]])
{
	g_autoptr(Checker) checker = moj_lines_checker_new();
	g_autoptr(GRand) random = g_rand_new_with_seed(1);
	int seen[3] = {};

	for (int round = 0; round < 4000; round++) {
		int shared = round % 4 == 0 ? READER_BUFFER - g_rand_int_range(random, 0, 8) : 0;
		g_autofree char *prefix = g_strnfill((gsize)shared, round % 8 == 0 ? 'a' : '\n');
		g_autoptr(GString) answer = g_string_new(prefix), output = NULL;
		g_auto(Check) check = {};

		insert_noise(random, answer, shared, 8);
		output = g_string_new_len(answer->str, (gssize)answer->len);
		insert_noise(random, output, shared, g_rand_int_range(random, 0, 3));
		insert_noise(random, answer, shared, g_rand_int_range(random, 0, 2));
		check = check_bytes(checker, output, answer);
		if (outcome_of(&check) != plain_outcome(output, answer))
			fail_msg("round %d", round);
		seen[outcome_of(&check)]++;
	}
	assert_true(seen[EXACT] > 100 && seen[LOOSE] > 100 && seen[WRONG] > 100);
}

static void test_unreadable_file_is_no_verdict(void **state [[maybe_unused]])
{
	g_autoptr(Checker) checker = moj_lines_checker_new();
	auto_fd int empty = file_of("", 0), folder = open("/", O_RDONLY | O_CLOEXEC);
	g_auto(Check) check = {};

	assert_false(checker->function(checker, empty, folder, &check, NULL));
}

static void test_results(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *result;
		Verdict verdict;
		double score;
	} cases[] = {
		{ "a number is the score", "12.5\n", VERDICT_ACCEPTED, 12.5 },
		{ "the last line that is not blank counts", "WRONG\n-3\r\n \n\n", VERDICT_ACCEPTED, -3 },
		{ "other text scores nothing", "OK 7", VERDICT_ACCEPTED, 0 },
		{ "WRONG is wrong", "5\nWRONG guess", VERDICT_WRONG_ANSWER, 0 },
		{ "no result is the referee's fault", " \n", VERDICT_JUDGE_ERROR, 0 },
	};
	g_autoptr(Checker) checker = moj_result_checker_new(TRUE);

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_auto(Check) check = check_texts(checker, cases[i].result, "");

		if (check.verdict != cases[i].verdict || check.score != cases[i].score)
			fail_msg("%s", cases[i].rule);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_lines),
		cmocka_unit_test(test_offsets_pass_over_layout),
		cmocka_unit_test(test_lines_agree_with_the_plain_rule),
		cmocka_unit_test(test_unreadable_file_is_no_verdict),
		cmocka_unit_test(test_results),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
