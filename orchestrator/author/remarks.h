/* What validation found in a problem. */
#pragma once

#include <glib.h>

typedef enum { REMARK_PASS, REMARK_FAIL, REMARK_WARN } RemarkStatus;

typedef struct {
	const char *id;
	RemarkStatus status;
	char *detail;
	char *moj_word; /* the value that MOJ's server gets in place of the detail, or NULL */
} Remark;

/* A list of Remark. */
GPtrArray *remarks_new(void);
Remark *remarks_add(GPtrArray *remarks, const char *id, RemarkStatus status, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
/* Passes with no detail, or fails with this one. Returns `passed`. */
gboolean remarks_check(GPtrArray *remarks, const char *id, gboolean passed, const char *format, ...)
	G_GNUC_PRINTF(4, 5);
guint remarks_count(const GPtrArray *remarks, RemarkStatus status);

/* The first few of a list of texts, and how many more there are. */
char *remarks_list(const GPtrArray *texts);
