#include "formats/text.h"

#include "box/files.h"
#include "model/error.h"

static GBytes *read_bounded(const char *path, GError **error)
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
	g_autoptr(GBytes) bytes = read_bounded(path, &cause);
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
