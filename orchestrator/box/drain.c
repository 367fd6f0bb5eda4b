#include "box/drain.h"

#include "box/files.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>

/* What a new pipe holds. */
#define CHUNK (64 * 1024)
/* The most that Linux grants an ordinary account by default. */
#define GROWN_PIPE (1024 * 1024)
#define CUT_NOTE "\n[... %" G_GINT64_FORMAT " bytes cut ...]\n"
#define CUT_NOTE_ROOM 64

gboolean drain_overflowed(const Drain *drain)
{
	return !drain->cuts && drain->size > drain->cap;
}

static void cut_middle(GString *text, gint64 head, gint64 tail)
{
	g_string_erase(text, head, (gssize)text->len - head - tail);
}

static gboolean keep(Drain *drain, const char *bytes, gint64 count, GError **error)
{
	gint64 wanted = drain->cuts ? count : MIN(count, drain->cap - drain->size);

	drain->size += count;
	if (drain->destination >= 0)
		return file_write_all(drain->destination, bytes, wanted, error);
	if (drain->text == NULL)
		drain->text = g_string_sized_new(wanted);
	g_string_append_len(drain->text, bytes, wanted);
	if (drain->cuts && (gint64)drain->text->len > 4 * drain->cap)
		cut_middle(drain->text, drain->cap / 2, drain->cap / 2);
	return TRUE;
}

static gboolean drain_chunks(Drain *drain, guint most, GError **error)
{
	char chunk[CHUNK];
	ssize_t count = CHUNK;

	for (guint i = 0; i < most && count == CHUNK && drain->pipe >= 0; i++) {
		count = read(drain->pipe, chunk, CHUNK);
		if (count < 0)
			return errno == EAGAIN || fail_errno(error, "cannot read a run's output");
		/* A larger pipe means fewer stalls of the run. If it is denied, the small one works too. */
		if (count >= CHUNK / 2 && !drain->grown) {
			drain->grown = TRUE;
			fcntl(drain->pipe, F_SETPIPE_SZ, GROWN_PIPE);
		}
		if (count > 0 && !keep(drain, chunk, count, error))
			return FALSE;
		if (count == 0 || drain_overflowed(drain))
			drain->pipe = -1;
	}
	return TRUE;
}

gboolean drain_some(Drain *drain, GError **error)
{
	return drain_chunks(drain, GROWN_PIPE / CHUNK, error);
}

/* A short read does not show that a pipe is empty: the run may have put it in packet mode. */
gboolean drain_rest(Drain *drain, GError **error)
{
	for (gint64 before = -1; drain->pipe >= 0 && drain->size > before;) {
		before = drain->size;
		if (!drain_some(drain, error))
			return FALSE;
	}
	drain->pipe = -1;
	return TRUE;
}

GBytes *drain_bytes(Drain *drain)
{
	if (drain->bytes != NULL)
		return drain->bytes;
	if (drain->text == NULL)
		drain->text = g_string_new(NULL);
	if (drain->cuts && drain->size > drain->cap) {
		gint64 half = (drain->cap - CUT_NOTE_ROOM) / 2;
		g_autofree char *note = g_strdup_printf(CUT_NOTE, drain->size - 2 * half);

		cut_middle(drain->text, half, half);
		g_string_insert(drain->text, half, note);
	}
	drain->bytes = g_string_free_to_bytes(g_steal_pointer(&drain->text));
	return drain->bytes;
}

void drain_clear(Drain *drain)
{
	if (drain->text != NULL)
		g_string_free(g_steal_pointer(&drain->text), TRUE);
	g_clear_pointer(&drain->bytes, g_bytes_unref);
}
