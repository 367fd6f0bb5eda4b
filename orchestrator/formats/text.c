#include "formats/text.h"

#include "box/files.h"
#include "model/error.h"

#define NO_BREAK_SPACE "\xc2\xa0"
#define PROBE_BYTES 4096

GBytes *text_read_bytes(const char *path, GError **error)
{
	auto_fd int fd = data_open(&(Data){ .path = (char *)path }, error);

	if (fd < 0)
		return NULL;
	if ((gsize)file_size(fd) > TEXT_MAX_BYTES) {
		fail_with(error, ERROR_PROBLEM, "%s: larger than %zu MiB", path, TEXT_MAX_BYTES >> 20);
		return NULL;
	}
	return file_read(fd, 0, TEXT_MAX_BYTES, error);
}

char *text_make_plain(char *text)
{
	const char *at = text + (g_str_has_prefix(text, TEXT_UTF8_MARK) ? strlen(TEXT_UTF8_MARK) : 0);
	gboolean ends_in_cr = strchr(at, '\n') == NULL;
	char *end = text;

	for (; *at != '\0'; at++) {
		while (*at == '\n' && end > text && end[-1] == '\r')
			end--;
		*end++ = *at == '\r' && ends_in_cr ? '\n' : *at;
	}
	while (end > text && end[-1] == '\r')
		end--;
	*end = '\0';
	return text;
}

char *text_read(const char *path, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autoptr(GBytes) bytes = text_read_bytes(path, &cause);
	const char *raw;
	gsize size;

	if (bytes == NULL) {
		fail_with(error, ERROR_PROBLEM, "%s", cause->message);
		return NULL;
	}
	raw = g_bytes_get_data(bytes, &size);
	if (size > 0 && memchr(raw, '\0', size) != NULL) {
		fail_with(error, ERROR_PROBLEM, "%s: holds NUL bytes, as UTF-16 does; save it as UTF-8", path);
		return NULL;
	}
	return text_make_plain(g_strndup(size > 0 ? raw : "", size));
}

char *text_read_settings(const char *path, GError **error)
{
	char *text = text_read(path, error), *end = text;

	if (text == NULL)
		return NULL;
	for (const char *at = text; *at != '\0'; at++, end++) {
		gboolean is_space = strncmp(at, NO_BREAK_SPACE, strlen(NO_BREAK_SPACE)) == 0;

		*end = is_space ? ' ' : *at;
		at += is_space;
	}
	*end = '\0';
	return text;
}

const char *text_mark_of(int fd)
{
	char start[4] = "";

	if (fd < 0 || pread(fd, start, sizeof start - 1, 0) < 0)
		return NULL;
	if (g_str_has_prefix(start, "\xff\xfe") || g_str_has_prefix(start, "\xfe\xff"))
		return "UTF-16";
	return g_str_equal(start, TEXT_UTF8_MARK) ? "UTF-8" : NULL;
}

const char *text_mark(const Data *data)
{
	auto_fd int fd = data_open(data, NULL);

	return text_mark_of(fd);
}

gboolean text_has_crlf(const Data *data)
{
	auto_fd int fd = data_open(data, NULL);
	char start[PROBE_BYTES + 1] = "";
	const char *end = fd >= 0 && pread(fd, start, PROBE_BYTES, 0) > 0 ? strchr(start, '\n') : NULL;

	return end != NULL && end > start && end[-1] == '\r';
}

static gboolean refuse_mark(const Test *test, const Data *data, const char *mark, GError **error)
{
	return fail_with(error, ERROR_PROBLEM,
	                 "%s starts with the byte-order mark of %s, which fails right solutions; save it as UTF-8 "
	                 "without one",
	                 data->path != NULL ? data->path : test->name, mark);
}

gboolean text_vet_test(const Test *test, const Checker *checker, GError **error)
{
	const char *input = text_mark(&test->input), *answer = text_mark(&test->answer);
	gboolean built_in = checker != NULL && checker->function != NULL;

	if (input != NULL)
		return refuse_mark(test, &test->input, input, error);
	if (answer != NULL && !(built_in && g_str_equal(answer, "UTF-8")))
		return refuse_mark(test, &test->answer, answer, error);
	return TRUE;
}
