/* How import, export and their shims end. Each takes the list of losses, or else reports the error. */
#pragma once

#include <glib.h>

int conversion_report(const char *target, GPtrArray *losses, gboolean strict, const GError *error);
/* In mojtools' words, and with its exit codes. */
int conversion_report_shim(const char *verb, const char *source, const char *target, GPtrArray *losses,
                           const GError *error);

/* clang-format off */
#define OPTION_STRICT(flag) { "strict", 0, 0, G_OPTION_ARG_NONE, flag, "Exit with 1 if anything is not carried", NULL }
/* clang-format on */
