/* What validation found in a problem. */
#pragma once

#include <glib.h>

typedef enum { FINDING_PASS, FINDING_FAIL, FINDING_WARN } FindingStatus;

typedef struct {
	const char *id;
	FindingStatus status;
	char *detail;
	char *moj_word; /* the value that MOJ's server gets in place of the detail, or NULL */
} Finding;

/* A list of Finding. */
GPtrArray *findings_new(void);
Finding *findings_add(GPtrArray *findings, const char *id, FindingStatus status, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
/* Passes with no detail, or fails with this one. Returns `passed`. */
gboolean findings_check(GPtrArray *findings, const char *id, gboolean passed, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
guint findings_count(const GPtrArray *findings, FindingStatus status);

/* The first few of a list of texts, and how many more there are. */
char *findings_list(const GPtrArray *texts);
