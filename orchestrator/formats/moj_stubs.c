#include "formats/moj_stubs.h"

/* The kinds of line that a stub is made of: finding the tools, saying that they are missing, and handing over. */
#define STUB_LINE                                                                                                  \
	"^(set -[a-z]+|else|fi|\\}|exit (7|13)|unset _\\w+|echo \"[^\"]*\"( >&2)?|_\\w+=.*|"                       \
	"(if )?\\[\\[ [^;]*\\$\\{?(MOJTOOLS_DIR|_mt|_br)[^;]*(; then)?|"                                           \
	"(source|\\.) \"[^\"]*\"( \"\\$@\")?|exec \"[^\"]*\"( --pkg \".*\")? \"\\$@\")$"

static GStrv code_lines(const char *text)
{
	g_autoptr(GStrvBuilder) code = g_strv_builder_new();
	g_autofree char *copy = g_strdup(text);

	for (char *rest = copy; rest != NULL;) {
		const char *line = g_strstrip(strsep(&rest, "\n"));

		if (*line != '\0' && *line != '#')
			g_strv_builder_add(code, line);
	}
	return g_strv_builder_end(code);
}

static gboolean mentions(char *const *code, const char *word)
{
	for (; *code != NULL; code++)
		if (strstr(*code, word) != NULL)
			return TRUE;
	return FALSE;
}

static gboolean is_stub_for(char *const *code, const char *target)
{
	g_autoptr(GRegex) stub_line = mentions(code, target) ? g_regex_new(STUB_LINE, G_REGEX_RAW, 0, NULL) : NULL;

	for (; stub_line != NULL && *code != NULL; code++)
		if (!g_regex_match(stub_line, *code, 0, NULL))
			return FALSE;
	return stub_line != NULL;
}

ScriptKind moj_script_kind(const char *text)
{
	g_auto(GStrv) code = code_lines(text);

	if (is_stub_for(code, "testlib/checker-bridge.sh") ||
	    ((mentions(code, "checker-bridge:") || mentions(code, "checkers/testlib.h")) &&
	     mentions(code, "scripts/checker.cpp")))
		return SCRIPT_TESTLIB_COMPARE;
	if (is_stub_for(code, "interactive/compare.sh"))
		return SCRIPT_INTERACTIVE_COMPARE;
	if (is_stub_for(code, "interactive/summary-score.sh"))
		return SCRIPT_RANK_SUMMARY;
	if (is_stub_for(code, "interactive/prep.sh") || mentions(code, ".arbitro-cache") ||
	    mentions(code, "interactive/prep:"))
		return SCRIPT_INTERACTIVE_PREP;
	return mentions(code, "interactive/prep.sh") ? SCRIPT_EXTENDED_PREP : SCRIPT_OWN;
}

gboolean moj_script_uses(const char *text, const char *word)
{
	g_auto(GStrv) code = code_lines(text);

	return mentions(code, word);
}
