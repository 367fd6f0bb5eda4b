/* One view of a result, in each form. All are bounded, however large the tests. */
#pragma once

#include "report/view.h"

#include <cJSON.h>

/* MOJ's agent uploads no larger page. */
#define REPORT_PAGE_MAX_BYTES 500000

/* Whole lines. With `colour` they hold our own escape sequences; they never hold anyone else's. */
char *report_terminal(const View *view, gboolean colour);
/* The object of `run --json`; see cagejudge-report(5). json_text() prints it. */
cJSON *report_json(const View *view);
/* A whole page that needs no other file and has no script. */
char *report_html(const View *view);
