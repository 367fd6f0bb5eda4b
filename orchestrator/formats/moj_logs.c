#include "formats/moj_logs.h"

#include "box/files.h"

G_GNUC_PRINTF(5, 6)
static gboolean put_log(int dir_fd, const TestResult *test, const char *suffix, GError **error, const char *format,
                        ...)
{
	g_autofree char *name = g_strconcat(test->test->name, "-log.", suffix, NULL);
	g_autofree char *text = NULL;
	va_list arguments;

	va_start(arguments, format);
	text = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return file_put(dir_fd, name, text, strlen(text), error);
}

char *moj_time_log(const Usage *usage, gint64 real_us)
{
	return g_strdup_printf(
		"real %.3f\nuser %.3f\nsys %.3f\nres %" G_GINT64_FORMAT "\ncpu %" G_GINT64_FORMAT "%%\n",
		(double)real_us / 1e6, (double)MAX(usage->cpu_us - usage->system_us, 0) / 1e6,
		(double)usage->system_us / 1e6, usage->memory_kb, 100 * usage->cpu_us / MAX(usage->wall_us, 1));
}

static gboolean put_times(int dir_fd, const TestResult *test, GError **error)
{
	const Usage *usage = &test->usage;
	gboolean by_cpu = test->limits.clock == TIMED_BY_CPU;
	double charged_s = (double)test->time_us / 1e6;
	g_autofree char *times = moj_time_log(usage, by_cpu ? usage->wall_us : test->time_us);

	if (by_cpu && !put_log(dir_fd, test, "exectime", error, "%.3f\n", charged_s))
		return FALSE;
	if (by_cpu && usage->ending == ENDED_BY_WALL && !put_log(dir_fd, test, "wallkill", error, "1\n"))
		return FALSE;
	return put_log(dir_fd, test, "timelog", error, "%s", times);
}

gboolean moj_write_test_logs(int dir_fd, const TestResult *test, GError **error)
{
	g_autofree char *errors_name = g_strconcat(test->test->name, "-stderr", NULL);
	const char *message = test->check.message;
	gsize size = 0;
	const void *errors = test->errors.bytes != NULL ? g_bytes_get_data(test->errors.bytes, &size) : NULL;

	return file_put(dir_fd, errors_name, errors, size, error) && put_times(dir_fd, test, error) &&
	       put_log(dir_fd, test, "verdict", error, "%s\n", moj_code(test)->code) &&
	       put_log(dir_fd, test, "compare", error, "%s%s", message != NULL ? message : "",
	               message == NULL || g_str_has_suffix(message, "\n") ? "" : "\n");
}

/* The agent reads the subscript as text, so it is quoted only where bash would act on it. */
static void append_verdict(GString *text, const char *array, const char *name, const MojCode *code)
{
	g_autofree char *quoted = strpbrk(name, "$`\\'\"[]<>~*@!{}\n") != NULL ? g_shell_quote(name) : NULL;

	g_string_append_printf(text, "%s[%s]=%s\n", array, quoted != NULL ? quoted : name, code->code);
}

gboolean moj_write_verdicts(int dir_fd, const Result *result, GError **error)
{
	g_autoptr(GString) all = g_string_new(NULL);
	g_autoptr(GString) other = g_string_new(NULL);

	for (guint i = 0; i < result->tests->len; i++) {
		const TestResult *test = result_test(result, i);

		if (test->verdict != VERDICT_SKIPPED)
			append_verdict(all, "VERDICT", test->test->name, moj_code(test));
		if (test->other_verdict != VERDICT_SKIPPED)
			append_verdict(other, "VERDICTALT", test->test->name,
			               moj_code_as(test, test->other_verdict));
	}
	return file_put(dir_fd, "log.verdictall", all->str, all->len, error) &&
	       (other->len == 0 || file_put(dir_fd, "log.verdictalt", other->str, other->len, error));
}
