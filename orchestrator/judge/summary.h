/* An author's summary.sh, which may rewrite a result's verdict and score. */
#pragma once

#include "model/result.h"

/* `logs` is a folder with MOJ's files for each test. A result that is a judge error stays as it is. */
gboolean summary_apply(Result *result, const char *logs, gboolean run_all, GError **error);
