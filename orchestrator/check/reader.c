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

static gsize count_equal(const guint8 *one, const guint8 *other, gsize size)
{
	gsize count = 0;

	while (size - count >= BLOCK && memcmp(one + count, other + count, BLOCK) == 0)
		count += BLOCK;
	while (count < size && one[count] == other[count])
		count++;
	return count;
}

gboolean reader_skip_equal(Reader *one, Reader *other)
{
	for (;;) {
		gsize left = reader_available(one), right = reader_available(other);
		gsize size = MIN(left, right), count = count_equal(one->at, other->at, size);

		one->at += count;
		other->at += count;
		if (count < size || size == 0)
			return left == 0 && right == 0;
	}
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
