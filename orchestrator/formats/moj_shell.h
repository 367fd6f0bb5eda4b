/* A conf or tl file that needs bash. */
#pragma once

#include "formats/moj_settings.h"

/* Sources `text` in a cage, and returns the variables that it left. The rest is as for moj_settings_load(). */
MojSettings *moj_shell_evaluate(const char *path, const char *text, const char *package, const char *language,
                                GError **error);
