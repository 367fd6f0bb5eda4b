/* Verifications as text, JSON and a page. */
#pragma once

#include "author/verify.h"

#include <cJSON.h>

/* The heading and the matrix, in lines of at most `width` columns. Only `most_rows` are shown, the running first.
 */
void verify_matrix_text(GString *out, const Verification *verification, guint width, guint most_rows,
                        gboolean colour);
/* The margins and all that went wrong. */
void verify_findings_text(GString *out, const Verification *verification, gboolean colour);
cJSON *verify_json(const Verification *verification);
char *verify_html(const GPtrArray *verifications);

/* What the three share. */
char verify_letter(Verdict verdict);
char *verify_limit_words(const Verification *verification);
char *verify_margin_words(const Verification *verification);
/* Where a multiple of the limit lies on the plots' axis, from 0 to 1. */
double verify_axis(double share);
