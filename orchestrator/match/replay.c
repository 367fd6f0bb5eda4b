#include "match/replay.h"

#include "box/files.h"
#include "match/relay.h"
#include "match/transcript.h"
#include "model/error.h"

typedef struct {
	const char *path;
	const char *at, *end;
	guint line; /* the last that was read */
} Source;

static gboolean next_record(Source *source, Record *record, GError **error)
{
	Span text = span_of("");

	while (span_trim(text).size == 0) {
		const char *newline;

		if (source->at == source->end)
			return fail_with(error, ERROR_PROBLEM, "%s: the file ends before the result", source->path);
		newline = memchr(source->at, '\n', source->end - source->at);
		text = (Span){ source->at, (newline != NULL ? newline + 1 : source->end) - source->at };
		source->at += text.size;
		source->line++;
	}
	if (record_parse(text, record, error))
		return TRUE;
	g_prefix_error(error, "%s:%u: ", source->path, source->line);
	return FALSE;
}

static void compare(Relay *relay, Span recorded, guint line, Replay *replay)
{
	g_autoptr(GError) fault = NULL;
	Span found;

	if (!relay_hear_referee(relay, &found, &fault)) {
		replay->fault = g_strdup(fault->message);
	} else if (found.size != recorded.size || memcmp(found.text, recorded.text, found.size) != 0) {
		replay->found = g_utf8_make_valid(found.text, (gssize)found.size);
	} else {
		replay->compared++;
		return;
	}
	replay->line = line;
	replay->recorded = g_utf8_make_valid(recorded.text, (gssize)recorded.size);
}

static gboolean follow(Source *source, Relay *relay, Replay *replay, GError **error)
{
	while (replay->line == 0) {
		g_auto(Record) record = {};
		Span line;

		if (!next_record(source, &record, error))
			return FALSE;
		if (record.kind == RECORD_HEADER)
			return fail_with(error, ERROR_PROBLEM, "%s:%u: a second header", source->path,
			                 source->line);
		replay->is_cut = record.kind == RECORD_CUT;
		if (record.line == NULL)
			break;
		line.text = g_bytes_get_data(record.line, &line.size);
		if (record.kind == RECORD_TO_REFEREE)
			channel_send(&relay->referee->channel, line);
		else
			compare(relay, line, source->line, replay);
	}
	return TRUE;
}

static GMappedFile *map(const char *path, GError **error)
{
	auto_fd int fd = data_open(&(Data){ .path = (char *)path }, error);

	return fd >= 0 ? g_mapped_file_new_from_fd(fd, FALSE, error) : NULL;
}

gboolean replay_check(const char *path, const Entrant *referee, Replay *replay, GError **error)
{
	g_autoptr(GMappedFile) file = map(path, error);
	g_autoptr(GPtrArray) no_bots = g_ptr_array_new();
	g_autoptr(Relay) relay = NULL;
	g_auto(Record) header = {};
	Source source = { .path = path };

	if (file == NULL)
		return FALSE;
	if (g_mapped_file_get_length(file) > 0) {
		source.at = g_mapped_file_get_contents(file);
		source.end = source.at + g_mapped_file_get_length(file);
	}
	if (!next_record(&source, &header, error))
		return FALSE;
	if (header.kind != RECORD_HEADER)
		return fail_with(error, ERROR_PROBLEM, "%s: not a transcript: it starts with no header", path);
	relay = relay_start(&header.terms, referee, no_bots, -1, error);
	return relay != NULL && follow(&source, relay, replay, error);
}

void replay_clear(Replay *replay)
{
	g_free(replay->recorded);
	g_free(replay->found);
	g_free(replay->fault);
}
