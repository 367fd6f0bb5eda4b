/* What a root offers a language. `root` is the problem's choice, or NULL for the language's or the host's. */
#pragma once

#include "box/spec.h"
#include "model/language.h"

#include <sys/stat.h>

/* A missing toolchain is ERROR_NO_LANGUAGE, and says what to install. No cage is started. */
gboolean toolchain_check(const Language *language, const char *root, GError **error);
/* One line, such as "gcc (Debian 12.2.0-14) 12.2.0"; empty if the language has no way to tell. */
char *toolchain_version(const Language *language, const char *root, GError **error);

/* The root that is meant, or NULL for the host's. An image's language keeps its own. */
const char *toolchain_root(const Language *language, const char *root);

/* The step's {tool}, or else its command's first word. If the root lacks that, it is ERROR_NO_LANGUAGE. */
const char *toolchain_tool(const Language *language, const Step *step, const char *root, GError **error);
/* A text that changes when the step's tool is replaced. */
char *toolchain_stamp(const Language *language, const Step *step, const char *root);
/* The host's copy of Language.supply. */
char *toolchain_supply(const Language *language, GError **error);
/* Those of the language's binds that the policy grants, as a list of paths. */
GPtrArray *toolchain_binds(const Language *language, const char *root, GError **error);
/* A run on the root with those binds. */
Spec *toolchain_spec(const char *root, const GPtrArray *binds);
