#include "box/files.h"
#include "check/moj.h"

static Verdict verdict_of(const Checker *checker, int output_fd, int answer_fd)
{
	g_auto(Check) check = {};

	g_assert_true(checker->function(checker, output_fd, answer_fd, &check, NULL));
	g_assert_true(check.output_offset <= file_size(output_fd) && check.answer_offset <= file_size(answer_fd));
	return check.verdict;
}

/* The two halves of the input are the output and the answer. */
int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
	g_autoptr(GBytes) front = g_bytes_new(bytes, size / 2),
			  back = g_bytes_new(bytes + size / 2, size - size / 2);
	auto_fd int one = data_open(&(Data){ .bytes = front }, NULL),
		    other = data_open(&(Data){ .bytes = back }, NULL);
	g_autoptr(Checker) lines = moj_lines_checker_new(), result = moj_result_checker_new(TRUE);

	g_assert_true(verdict_of(lines, one, one) == VERDICT_ACCEPTED);
	if (memchr(bytes, 0xef, size) == NULL)
		g_assert_true(verdict_of(lines, one, other) == verdict_of(lines, other, one));
	verdict_of(result, one, other);
	return 0;
}
