/* The files in which MOJ's agent and summary scripts read a result. */
#pragma once

#include "formats/moj_verdict.h"

/* The five lines of TEST-log.timelog. */
char *moj_time_log(const Usage *usage, gint64 real_us);
/* Writes TEST-stderr and TEST-log.*, for a test that ran. */
gboolean moj_write_test_logs(int dir_fd, const TestResult *test, GError **error);
/* Writes log.verdictall, and log.verdictalt if tests were judged by the other limit too. */
gboolean moj_write_verdicts(int dir_fd, const Result *result, GError **error);
