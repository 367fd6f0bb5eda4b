#include "formats/text.h"

#include "box/files.h"
#include "model/error.h"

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

char *text_read(const char *path, GError **error)
{
	g_autoptr(GError) cause = NULL;
	g_autoptr(GBytes) bytes = text_read_bytes(path, &cause);
	const char *raw;
	char *text, *end;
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
	text = end = g_malloc(size + 1);
	for (gsize i = size >= 3 && memcmp(raw, "\xef\xbb\xbf", 3) == 0 ? 3 : 0; i < size; i++)
		if (raw[i] != '\r' || (i + 1 < size && raw[i + 1] != '\n'))
			*end++ = raw[i];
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
	return g_str_equal(start, "\xef\xbb\xbf") ? "UTF-8" : NULL;
}

const char *text_mark(const Data *data)
{
	auto_fd int fd = data_open(data, NULL);

	return text_mark_of(fd);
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
