#pragma once

#include <cJSON.h>
#include <glib.h>

/* A finished submission, as the API gives it, in the words that `cagejudge run` prints. */
char *retell_submission(const cJSON *submission, gboolean colour);
