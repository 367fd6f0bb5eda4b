/* What a root offers a language. `root` is the problem's choice, or NULL for the language's or the host's. */
#pragma once

#include "model/language.h"

/* A missing toolchain is ERROR_NO_LANGUAGE, and says what to install. No cage is started. */
gboolean toolchain_check(const Language *language, const char *root, GError **error);
/* One line, such as "gcc (Debian 12.2.0-14) 12.2.0"; empty if the language has no way to tell. */
char *toolchain_version(const Language *language, const char *root, GError **error);
