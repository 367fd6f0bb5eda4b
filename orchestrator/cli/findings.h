/* What `stress` and `doctor` report: a list of checks, each with its outcome. */
#pragma once

#include <cJSON.h>
#include <glib.h>

typedef enum { STATUS_PASS, STATUS_WARN, STATUS_INCONCLUSIVE, STATUS_FAIL, STATUS_COUNT } Status;

typedef struct {
	char *id, *title;
	Status status;
	char *detail;
	char *remedy; /* NULL where it passed */
} Finding;

GPtrArray *findings_new(void);
/* Copies the texts. */
const Finding *findings_add(GPtrArray *findings, const Finding *finding);
guint findings_count(const GPtrArray *findings, Status status);
/* An object with `checks`, and the count of each status. */
cJSON *findings_json(const GPtrArray *findings);
/* On standard output, with the id padded to `id_width`. */
void finding_print(const Finding *finding, int id_width);
