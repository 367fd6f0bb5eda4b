#include "box/files.h"
#include "check/builtin.h"

static int file_of(const char *start, const char *end)
{
	g_autoptr(GBytes) bytes = g_bytes_new(start, end - start);

	return data_open(&(Data){ .bytes = bytes }, NULL);
}

/* The first line names a checker. The halves of the rest are the output and the answer. */
int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	const char *newline = memchr(bytes, '\n', size), *end = bytes + size;
	const char *rest = newline != NULL ? newline + 1 : end, *middle = rest + (end - rest) / 2;
	g_autofree char *line = g_strndup(bytes, rest - bytes);
	g_autoptr(Checker) checker = builtin_checker_parse(line, NULL);
	auto_fd int output = file_of(rest, middle), answer = file_of(middle, end);
	g_auto(Check) check = {};

	if (checker == NULL)
		return 0;
	g_assert_true(checker->function(checker, output, answer, &check, NULL));
	g_assert_true((check.verdict == VERDICT_ACCEPTED) == (check.message == NULL));
	g_assert_true(check.output_offset >= 0 && check.output_offset <= middle - rest);
	g_assert_true(check.answer_offset >= 0 && check.answer_offset <= end - middle);
	return 0;
}
