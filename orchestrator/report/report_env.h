/* report.env: KEY=value lines that bash can source, each one line whatever its value holds. */
#pragma once

#include "formats/moj_logs.h"
#include "report/work_folder.h"

/* `result` is NULL after a failure that left none. */
GString *report_env_text(const WorkJob *job, const Result *result, const MojVerdict *verdict);
/* From key to value. A line that is no plain assignment is left out; nothing is executed. */
GHashTable *report_env_parse(const char *text);
