/* Reads a file of any size through one small buffer. It uses offsets, so readers may share a descriptor. */
#pragma once

#include <glib.h>

#define READER_END (-1)
#define READER_BUFFER (64 * 1024)

/* Lives on the stack. A caller may consume the bytes from `at` to `end` itself, by moving `at`. */
typedef struct {
	const guint8 *at, *end;
	gint64 start; /* the offset of buffer[0] */
	int fd;
	int failure; /* errno of a failed read, which looks like the end until reader_check() is asked */
	guint8 buffer[READER_BUFFER];
} Reader;

void reader_init(Reader *reader, int fd);
/* Reads on, once `at` has reached `end`. FALSE at the end of the file. */
gboolean reader_refill(Reader *reader);
/* Costs no read if the offset is still in the buffer. */
void reader_seek(Reader *reader, gint64 offset);
/* Ask before trusting any verdict. `what` is "the output" or "the expected output". */
gboolean reader_check(const Reader *reader, const char *what, GError **error);

/* Moves both past the bytes that they share, at memory speed. TRUE if both then are at their end. */
gboolean reader_skip_equal(Reader *one, Reader *other);
/* How many of the bytes at `at` the two share, as far as their buffers reach. Neither moves. */
gsize reader_count_equal(Reader *one, Reader *other);
/* At the start of a file: moves past UTF-8's byte-order mark, which an editor may have put in an answer. */
gboolean reader_skip_mark(Reader *reader);
/* Moves to the next such byte. FALSE, at the end, if there is none. */
gboolean reader_find(Reader *reader, guint8 byte);

/* How many bytes are at `at`; 0 only at the end of the file. */
static inline gsize reader_available(Reader *reader)
{
	return G_LIKELY(reader->at < reader->end) || reader_refill(reader) ? (gsize)(reader->end - reader->at) : 0;
}

/* The next byte, or READER_END. */
static inline int reader_peek(Reader *reader)
{
	return reader_available(reader) > 0 ? *reader->at : READER_END;
}

static inline int reader_next(Reader *reader)
{
	return reader_available(reader) > 0 ? *reader->at++ : READER_END;
}

static inline gint64 reader_offset(const Reader *reader)
{
	return reader->start + (reader->at - reader->buffer);
}
