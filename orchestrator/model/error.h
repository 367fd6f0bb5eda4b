/* The kinds of failure that callers tell apart. */
#pragma once

#include <glib.h>

#define JUDGE_ERROR (judge_error_quark())

typedef enum {
	ERROR_USAGE,         /* the caller's arguments */
	ERROR_PROBLEM,       /* the problem's files */
	ERROR_NO_TESTS,      /* a problem with nothing to run */
	ERROR_NO_TIME_LIMIT, /* a problem that was never calibrated */
	ERROR_NO_LANGUAGE,   /* an unknown language, or a missing toolchain */
	ERROR_CONTENT,       /* files that a submission made or holds are refused */
	ERROR_BUSY,          /* the host's totals are taken for now */
	ERROR_HOST,          /* the cage, the disk or anything else on our side */
} ErrorCode;

GQuark judge_error_quark(void);

/* Both set *error and return FALSE. The second appends the text of errno, and is ERROR_HOST. */
gboolean fail_with(GError **error, ErrorCode code, const char *format, ...) G_GNUC_PRINTF(3, 4);
gboolean fail_errno(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Whether there is an error, and it lies with the host: no problem, submission or caller is to blame. */
gboolean is_host_fault(const GError *error);
