#include "check/search.h"

#include "model/error.h"

typedef struct {
	Pattern *wanted, *disallowed;
	gint64 most_characters;
} Search;

static void search_free(gpointer pointer)
{
	Search *search = pointer;

	g_clear_pointer(&search->wanted, pattern_free);
	g_clear_pointer(&search->disallowed, pattern_free);
	g_free(search);
}

/* U+3001 and U+3002. */
static gboolean starts_with_ideographic_stop(const char *text, gsize size)
{
	return size >= 3 && (memcmp(text, "\xe3\x80\x81", 3) == 0 || memcmp(text, "\xe3\x80\x82", 3) == 0);
}

static gint64 count_characters(Span output)
{
	static const char uncounted[] = "0123456789\n,.:;";
	gint64 count = 0;

	for (gsize i = 0; i < output.size; i++)
		count += (output.text[i] & 0xc0) != 0x80 &&
		         memchr(uncounted, output.text[i], sizeof uncounted - 1) == NULL &&
		         !starts_with_ideographic_stop(output.text + i, output.size - i);
	return count;
}

/* NULL if nothing is wrong. */
static char *find_fault(const Search *search, Matcher *matcher, Span output)
{
	gint64 count = search->most_characters > 0 ? count_characters(output) : 0;

	if (count > search->most_characters)
		return g_strdup_printf("the output has %" G_GINT64_FORMAT
		                       " counted characters, and the most is %" G_GINT64_FORMAT,
		                       count, search->most_characters);
	if (search->disallowed != NULL && matcher_match(matcher, search->disallowed, output))
		return g_strdup("the output holds what it must not");
	if (search->wanted != NULL && !matcher_match(matcher, search->wanted, output))
		return g_strdup("the pattern is not found in the output");
	return NULL;
}

static gboolean check_output(const Checker *checker, int output_fd, int answer_fd [[maybe_unused]], Check *check,
                             GError **error)
{
	g_autoptr(GMappedFile) file = g_mapped_file_new_from_fd(output_fd, FALSE, error);

	if (file == NULL)
		return FALSE;

	Span output = { g_mapped_file_get_contents(file), g_mapped_file_get_length(file) };
	g_autoptr(Matcher) matcher = matcher_new((gint64)output.size);

	check->message = find_fault(checker->settings, matcher, output);
	check->verdict = check->message == NULL ? VERDICT_ACCEPTED : VERDICT_WRONG_ANSWER;
	return matcher_failure(matcher) == NULL || fail_with(error, ERROR_PROBLEM, "%s", matcher_failure(matcher));
}

Checker *search_checker_new(Pattern *wanted, Pattern *disallowed, gint64 most_characters)
{
	Search search = { wanted, disallowed, most_characters };
	Checker *checker = checker_new(check_output, g_memdup2(&search, sizeof search), search_free);

	checker->needs_answer = FALSE;
	return checker;
}
