/* What validation found in a problem. */
#pragma once

#include "report/json.h"

typedef enum { NOTICE_PASS, NOTICE_FAIL, NOTICE_WARN } NoticeStatus;

typedef struct {
	const char *id;
	NoticeStatus status;
	char *detail;
	char *moj_word; /* the value that MOJ's server gets in place of the detail, or NULL */
} Notice;

/* A list of Notice. */
GPtrArray *notices_new(void);
Notice *notices_add(GPtrArray *notices, const char *id, NoticeStatus status, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
/* Passes with no detail, or fails with this one. Returns `passed`. */
gboolean notices_check(GPtrArray *notices, const char *id, gboolean passed, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
guint notices_count(const GPtrArray *notices, NoticeStatus status);
const char *notice_status_word(NoticeStatus status); /* "PASS" */
cJSON *notices_json(const GPtrArray *notices);

/* The first few of a list of texts, and how many more there are. */
char *notices_list(const GPtrArray *texts);
