#include "check/reader.h"

#include "model/error.h"

#include <errno.h>
#include <unistd.h>

/* memcmp() says that two blocks differ but not where, so the last block is walked byte by byte. */
#define BLOCK 256

static void empty_at(Reader *reader, gint64 offset)
{
	reader->start = offset;
	reader->at = reader->end = reader->buffer;
}

void reader_init(Reader *reader, int fd)
{
	reader->fd = fd;
	reader->failure = 0;
	empty_at(reader, 0);
}

gboolean reader_refill(Reader *reader)
{
	gint64 offset = reader_offset(reader);
	ssize_t count = TEMP_FAILURE_RETRY(pread(reader->fd, reader->buffer, sizeof reader->buffer, offset));

	if (count < 0)
		reader->failure = errno;
	if (count <= 0)
		return FALSE;
	empty_at(reader, offset);
	reader->end += count;
	return TRUE;
}

void reader_seek(Reader *reader, gint64 offset)
{
	if (offset >= reader->start && offset - reader->start <= reader->end - reader->buffer)
		reader->at = reader->buffer + (offset - reader->start);
	else
		empty_at(reader, offset);
}

gboolean reader_check(const Reader *reader, const char *what, GError **error)
{
	errno = reader->failure;
	return reader->failure == 0 || fail_errno(error, "cannot read %s", what);
}

gsize reader_count_equal(Reader *one, Reader *other)
{
	gsize left = reader_available(one), right = reader_available(other), size = MIN(left, right), count = 0;

	while (size - count >= BLOCK && memcmp(one->at + count, other->at + count, BLOCK) == 0)
		count += BLOCK;
	while (count < size && one->at[count] == other->at[count])
		count++;
	return count;
}

gboolean reader_skip_equal(Reader *one, Reader *other)
{
	gsize count;

	while ((count = reader_count_equal(one, other)) > 0) {
		one->at += count;
		other->at += count;
	}
	return reader_available(one) == 0 && reader_available(other) == 0;
}

gboolean reader_skip_mark(Reader *reader)
{
	gboolean marked = reader_available(reader) >= 3 && memcmp(reader->at, "\xef\xbb\xbf", 3) == 0;

	reader->at += marked ? 3 : 0;
	return marked;
}

gboolean reader_find(Reader *reader, guint8 byte)
{
	gsize size;

	while ((size = reader_available(reader)) > 0) {
		const guint8 *found = memchr(reader->at, byte, size);

		reader->at = found != NULL ? found : reader->end;
		if (found != NULL)
			return TRUE;
	}
	return FALSE;
}
