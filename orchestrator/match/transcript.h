/* The record of a match, as JSON Lines; see cagejudge-match(1). */
#pragma once

#include "check/tokens.h"
#include "match/entrant.h"
#include "match/terms.h"
#include "report/json.h"

#define TRANSCRIPT_VERSION 1

typedef struct Transcript Transcript;

/* All that decides a match. It is the first line of the transcript. */
cJSON *transcript_header(const Terms *terms, guint32 seed, const Entrant *referee, const GPtrArray *bots);

/* Nothing appears at `path` before transcript_publish(). */
Transcript *transcript_new(const char *path, const cJSON *header, GError **error);
void transcript_free(Transcript *transcript);
/* `transcript` may be NULL. */
void transcript_add(Transcript *transcript, gint64 time_us, gboolean from_referee, Span line);
gboolean transcript_publish(Transcript *transcript, const cJSON *result, GError **error);

typedef enum { RECORD_HEADER, RECORD_TO_REFEREE, RECORD_FROM_REFEREE, RECORD_CUT, RECORD_RESULT } RecordKind;

typedef struct {
	RecordKind kind;
	GBytes *line; /* to or from the referee */
	Terms terms;  /* of a header, as far as a referee is held to them */
} Record;

/* Reads one line of a transcript. An error is ERROR_PROBLEM. */
gboolean record_parse(Span text, Record *record, GError **error);
void record_clear(Record *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Transcript, transcript_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Record, record_clear)
