#include "judge/banner.h"

#include "box/files.h"
#include "check/reader.h"

gboolean banner_exists(const Language *language)
{
	return language != NULL &&
	       (language->drop_first_lines > 0 || language->drop_last_lines > 0 || language->drop_carriage_returns);
}

/* Moves past up to `most` lines, and returns how many there were. The last needs no newline. */
static gint64 skip_lines(Reader *reader, gint64 most)
{
	gint64 count = 0;

	for (; count < most && reader_available(reader) > 0; count++)
		if (reader_find(reader, '\n'))
			reader_next(reader);
	return count;
}

static gint64 end_of_kept_lines(Reader *reader, guint dropped)
{
	gint64 lines = skip_lines(reader, G_MAXINT64);

	reader_seek(reader, 0);
	skip_lines(reader, lines - dropped);
	return reader_offset(reader);
}

gboolean banner_remove(const Language *language, int from, int to, GError **error)
{
	g_autofree guint8 *kept = g_malloc(READER_BUFFER);
	Reader reader;
	gint64 end;

	reader_init(&reader, from);
	end = end_of_kept_lines(&reader, language->drop_last_lines);
	reader_seek(&reader, 0);
	skip_lines(&reader, language->drop_first_lines);
	while (reader_offset(&reader) < end && reader_available(&reader) > 0) {
		gsize count = 0;

		for (; reader.at < reader.end && reader_offset(&reader) < end; reader.at++)
			if (*reader.at != '\r' || !language->drop_carriage_returns)
				kept[count++] = *reader.at;
		if (!file_write_all(to, kept, count, error))
			return FALSE;
	}
	return reader_check(&reader, "the output", error);
}
