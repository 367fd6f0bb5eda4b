/*
 * Tells the scripts that mojtools' installers put in a package from an author's own. Their text changed from
 * release to release, so this goes by what a script does and not by its bytes.
 */
#pragma once

#include <glib.h>

typedef enum {
	SCRIPT_OWN,
	SCRIPT_TESTLIB_COMPARE,     /* runs scripts/checker.cpp and no more */
	SCRIPT_INTERACTIVE_COMPARE, /* reads the referee's result and no more */
	SCRIPT_INTERACTIVE_PREP,    /* provides the referee and no more */
	SCRIPT_EXTENDED_PREP,       /* hands over to interactive/prep.sh, and does things of its own */
	SCRIPT_RANK_SUMMARY,
} ScriptKind;

ScriptKind moj_script_kind(const char *text);
/* Whether a line that is no comment holds the word. */
gboolean moj_script_uses(const char *text, const char *word);
