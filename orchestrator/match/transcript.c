#include "match/transcript.h"

#include "box/temp.h"
#include "match/channel.h"
#include "model/error.h"

#include <stdio.h>

#define TRANSCRIPT_MAX ((gint64)256 * 1024 * 1024)

struct Transcript {
	char *path, *folder, *draft_path;
	FILE *draft;
	gint64 size;
	gboolean is_cut;
	char buffer[64 * 1024];
};

static cJSON *entrant_json(const Entrant *entrant)
{
	cJSON *object = cJSON_CreateObject();

	json_add_text(object, "name", entrant->name);
	json_add_text(object, "language", entrant->program->language->id);
	json_add_text(object, "hash", entrant->hash);
	return object;
}

cJSON *transcript_header(const Terms *terms, guint32 seed, const Entrant *referee, const GPtrArray *bots)
{
	cJSON *header = cJSON_CreateObject(), *limits, *list;

	json_add_number(header, "version", TRANSCRIPT_VERSION);
	json_add_number(header, "seed", seed);
	limits = json_add(header, "limits", cJSON_CreateObject());
	json_add_number(limits, "move_ms", terms->move_ms);
	json_add_number(limits, "total_ms", terms->total_ms);
	json_add_number(limits, "startup_ms", terms->startup_ms);
	json_add_number(limits, "match_s", terms->match_s);
	json_add_number(limits, "memory_mb", terms->memory_mb);
	json_add(header, "referee", entrant_json(referee));
	list = json_add(header, "bots", cJSON_CreateArray());
	for (guint i = 0; i < bots->len; i++)
		cJSON_AddItemToArray(list, entrant_json(bots->pdata[i]));
	return header;
}

static void put_json(Transcript *transcript, const cJSON *value)
{
	g_autofree char *text = json_text(value);

	fprintf(transcript->draft, "%s\n", text);
}

Transcript *transcript_new(const char *path, const cJSON *header, GError **error)
{
	g_autoptr(Transcript) transcript = g_new0(Transcript, 1);

	transcript->path = g_strdup(path);
	transcript->folder = temp_folder_new(error);
	if (transcript->folder == NULL)
		return NULL;
	transcript->draft_path = g_build_filename(transcript->folder, "transcript", NULL);
	transcript->draft = fopen(transcript->draft_path, "we");
	if (transcript->draft == NULL) {
		fail_errno(error, "%s", transcript->draft_path);
		return NULL;
	}
	setbuffer(transcript->draft, transcript->buffer, sizeof transcript->buffer);
	put_json(transcript, header);
	return g_steal_pointer(&transcript);
}

void transcript_free(Transcript *transcript)
{
	g_clear_pointer(&transcript->draft, fclose);
	temp_folder_free(transcript->folder);
	g_free(transcript->draft_path);
	g_free(transcript->path);
	g_free(transcript);
}

static gboolean needs_no_escape(Span line)
{
	for (gsize i = 0; i < line.size; i++)
		if (!g_ascii_isprint(line.text[i]) || line.text[i] == '"' || line.text[i] == '\\')
			return FALSE;
	return TRUE;
}

static void put(Transcript *transcript, Span text)
{
	transcript->size += (gint64)fwrite_unlocked(text.text, 1, text.size, transcript->draft);
}

static void put_number(Transcript *transcript, guint64 number)
{
	char digits[20], *end = digits + sizeof digits, *at = end;

	do
		*--at = (char)('0' + number % 10);
	while ((number /= 10) > 0);
	put(transcript, (Span){ at, end - at });
}

static void put_escaped(Transcript *transcript, Span line)
{
	gboolean is_text = g_utf8_validate_len(line.text, line.size, NULL);
	g_autofree char *base64 = is_text ? NULL : g_base64_encode((const guchar *)line.text, line.size);
	g_autoptr(cJSON) string = is_text ? json_string(line.text, (gssize)line.size) : json_string(base64, -1);
	g_autofree char *text = json_text(string);

	put(transcript, span_of(is_text ? "\"line\":" : "\"base64\":"));
	put(transcript, span_of(text));
}

/* A plain line passes through neither cJSON nor printf(), which would be much of the cost of a move. */
void transcript_add(Transcript *transcript, gint64 time_us, gboolean from_referee, Span line)
{
	if (transcript == NULL || transcript->is_cut)
		return;
	transcript->is_cut = transcript->size >= TRANSCRIPT_MAX;
	if (transcript->is_cut) {
		put(transcript, span_of("{\"cut\":true}\n"));
		return;
	}
	put(transcript, span_of("{\"time_us\":"));
	put_number(transcript, (guint64)time_us);
	put(transcript, span_of(from_referee ? ",\"from\":\"referee\"," : ",\"from\":\"judge\","));
	if (needs_no_escape(line)) {
		put(transcript, span_of("\"line\":\""));
		put(transcript, line);
		put(transcript, span_of("\""));
	} else {
		put_escaped(transcript, line);
	}
	put(transcript, span_of("}\n"));
}

gboolean transcript_publish(Transcript *transcript, const cJSON *result, GError **error)
{
	g_autoptr(GMappedFile) whole = NULL;

	put_json(transcript, result);
	if (fflush(transcript->draft) != 0 || ferror(transcript->draft))
		return fail_errno(error, "cannot write %s", transcript->draft_path);
	whole = g_mapped_file_new(transcript->draft_path, FALSE, error);
	return whole != NULL && file_publish(transcript->path, g_mapped_file_get_contents(whole),
	                                     g_mapped_file_get_length(whole), error);
}

static const cJSON *member(const cJSON *object, const char *key)
{
	return cJSON_GetObjectItemCaseSensitive(object, key);
}

static gboolean parse_header(const cJSON *json, Record *record, GError **error)
{
	double match_s = cJSON_GetNumberValue(member(member(json, "limits"), "match_s"));

	if (cJSON_GetNumberValue(member(json, "version")) != TRANSCRIPT_VERSION)
		return fail_with(error, ERROR_PROBLEM, "not a transcript of version %d", TRANSCRIPT_VERSION);
	if (!(match_s >= 1 && match_s <= MATCH_S_MAX))
		return fail_with(error, ERROR_PROBLEM, "limits.match_s is missing or out of range");
	record->kind = RECORD_HEADER;
	record->terms.match_s = (int)match_s;
	return TRUE;
}

static gboolean parse_line(const cJSON *json, Record *record, GError **error)
{
	const char *from = cJSON_GetStringValue(member(json, "from"));
	const char *line = cJSON_GetStringValue(member(json, "line"));
	const char *base64 = cJSON_GetStringValue(member(json, "base64"));
	gsize size = line != NULL ? strlen(line) : 0;
	void *bytes;

	record->kind = g_strcmp0(from, "referee") == 0 ? RECORD_FROM_REFEREE : RECORD_TO_REFEREE;
	if ((record->kind == RECORD_TO_REFEREE && g_strcmp0(from, "judge") != 0) ||
	    (line == NULL) == (base64 == NULL))
		return fail_with(error, ERROR_PROBLEM, "not a line of a transcript");
	bytes = line != NULL ? (void *)g_strdup(line) : g_base64_decode(base64, &size);
	record->line = g_bytes_new_take(bytes, size);
	return memchr(bytes, '\n', size) == NULL || fail_with(error, ERROR_PROBLEM, "the text holds a line break");
}

gboolean record_parse(Span text, Record *record, GError **error)
{
	g_autoptr(cJSON) json = json_parse(text.text, text.size, NULL);

	if (!cJSON_IsObject(json))
		return fail_with(error, ERROR_PROBLEM, "not a JSON object");
	if (member(json, "version") != NULL)
		return parse_header(json, record, error);
	if (member(json, "cut") == NULL && member(json, "seats") == NULL)
		return parse_line(json, record, error);
	record->kind = member(json, "cut") != NULL ? RECORD_CUT : RECORD_RESULT;
	return TRUE;
}

void record_clear(Record *record)
{
	g_clear_pointer(&record->line, g_bytes_unref);
}
