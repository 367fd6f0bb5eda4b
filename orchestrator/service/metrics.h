/* Figures for Prometheus. They count from the start of the process, and name no user, problem or submission. */
#pragma once

#include "service/service.h"

#include <cJSON.h>

void metrics_count_response(guint status);
void metrics_count_submission(void);
void metrics_count_retry(void);
void metrics_count_result(const cJSON *result, double waited_s, double took_s);

char *metrics_text(Service *service, GError **error);
