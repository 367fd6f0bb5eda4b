/* What a calibration leaves in a MOJ package for the agent to upload: .calib-sols.json and .calib-reports. */
#pragma once

#include "author/calibration.h"

typedef struct {
	cJSON *rows;
	GHashTable *pages; /* file name to HTML */
} Record;

Record *record_new(void);
void record_free(Record *record);
void record_add(Record *record, const Trial *trial, double overrun_s);
/* A reader finds the old record or the new one, never a part. */
gboolean record_publish(const Record *record, const char *package, GError **error);
