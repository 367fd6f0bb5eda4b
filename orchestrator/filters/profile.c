#include "filters/profile.h"

#include "filters/constants.h"
#include "formats/text.h"
#include "model/error.h"

/* Each rule takes an instruction at least, and the kernel takes no more of those. */
#define RULES_MAX 4096
/* The kernel returns no larger error. */
#define ERRNO_MAX 4095

typedef struct {
	GArray *rules;
	CallRule rule;
	char **calls; /* ends at "if" or NULL */
	guint expansions;
} Line;

static gboolean is_word(char **words, const char *word)
{
	return g_strcmp0(*words, word) == 0;
}

static gboolean add_rules(Line *line, guint conditions, GError **error)
{
	line->rule.count = conditions;
	for (char **call = line->calls; *call != NULL && !is_word(call, "if"); call++) {
		line->rule.call = seccomp_syscall_resolve_name(*call);
		if (line->rule.call == __NR_SCMP_ERROR)
			return fail_with(error, ERROR_PROBLEM, "no system call is named '%s'", *call);
		if (line->rules->len >= RULES_MAX || ++line->expansions > RULES_MAX)
			return fail_with(error, ERROR_PROBLEM, "a profile has %d rules at most", RULES_MAX);
		if (line->rule.call >= 0) /* or else this architecture lacks it */
			g_array_append_val(line->rules, line->rule);
	}
	return TRUE;
}

/* `words` is at an "if" or "and", or at the end. A list of values makes a rule for each. */
static gboolean add_conditions(Line *line, guint count, char **words, GError **error)
{
	guint64 argument, value, bits = 0;
	enum scmp_compare comparison;
	char **rest;

	if (*words == NULL)
		return add_rules(line, count, error);
	if (count == CALL_ARGUMENTS || g_strv_length(words) < 4 ||
	    !g_ascii_string_to_unsigned(words[1], 10, 0, CALL_ARGUMENTS - 1, &argument, NULL))
		return fail_with(error, ERROR_PROBLEM,
		                 "a condition is an argument from 0 to 5, a test, and values");
	if (!g_strv_contains((const char *[]){ "=", "!=", ">", "lacks", NULL }, words[2]))
		return fail_with(error, ERROR_PROBLEM, "'%s' is not one of =, !=, > and lacks", words[2]);
	comparison = *words[2] == '='   ? SCMP_CMP_EQ
	             : *words[2] == '!' ? SCMP_CMP_NE
	             : *words[2] == '>' ? SCMP_CMP_GT
	                                : SCMP_CMP_MASKED_EQ;
	for (rest = words + 4; *rest != NULL && !is_word(rest, "and"); rest++)
		if (comparison == SCMP_CMP_NE || comparison == SCMP_CMP_GT)
			return fail_with(error, ERROR_PROBLEM, "%s takes one value", words[2]);
	for (char **word = words + 3; word < rest; word++) {
		if (!constant_parse(*word, &value, error))
			return FALSE;
		bits |= value;
		if (comparison == SCMP_CMP_MASKED_EQ && word + 1 < rest)
			continue;
		line->rule.conditions[count] =
			(struct scmp_arg_cmp){ argument, comparison,
			                       comparison == SCMP_CMP_MASKED_EQ ? bits : value, 0 };
		if (!add_conditions(line, count + 1, rest, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean add_line(GArray *rules, char **words, GError **error)
{
	Line line = { .rules = rules, .rule.action = SCMP_ACT_ALLOW, .calls = words + 1 };
	guint64 code;

	if (is_word(words, "ignore")) {
		line.rule.action = SCMP_ACT_ERRNO(0);
	} else if (is_word(words, "fail") && words[1] != NULL) {
		if (!constant_parse(*line.calls++, &code, error))
			return FALSE;
		if (code == 0 || code > ERRNO_MAX)
			return fail_with(error, ERROR_PROBLEM, "'%s' is not an error's number", words[1]);
		line.rule.action = SCMP_ACT_ERRNO(code);
	} else if (!is_word(words, "allow")) {
		return fail_with(error, ERROR_PROBLEM,
		                 "expected allow, ignore, fail ERRNO, or in a profile include FILE");
	}
	if (*line.calls == NULL || is_word(line.calls, "if"))
		return fail_with(error, ERROR_PROBLEM, "the rule names no system call");
	while (*words != NULL && !is_word(words, "if"))
		words++;
	return add_conditions(&line, 0, words, error);
}

static gboolean include(GArray *rules, const char *folder, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(folder, name, NULL), *text = text_read_settings(path, error);
	g_autoptr(GArray) more = text != NULL ? profile_parse(text, path, NULL, error) : NULL;

	if (more != NULL)
		g_array_append_vals(rules, more->data, more->len);
	return more != NULL;
}

GArray *profile_parse(const char *text, const char *name, const char *folder, GError **error)
{
	g_autoptr(GArray) rules = g_array_new(FALSE, FALSE, sizeof(CallRule));
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (guint i = 0; lines[i] != NULL; i++) {
		g_auto(GStrv) words = NULL;

		*strchrnul(lines[i], '#') = '\0';
		if (*g_strstrip(lines[i]) == '\0')
			continue;
		words = g_regex_split_simple("\\s+", lines[i], G_REGEX_RAW, 0);
		if (folder != NULL && is_word(words, "include") && g_strv_length(words) == 2
		            ? !include(rules, folder, words[1], error)
		            : !add_line(rules, words, error)) {
			g_prefix_error(error, "%s:%u: ", name, i + 1);
			return NULL;
		}
	}
	return g_steal_pointer(&rules);
}

GArray *profile_read(const char *path, GError **error)
{
	g_autofree char *text = text_read_settings(path, error), *folder = g_path_get_dirname(path);

	return text != NULL ? profile_parse(text, path, folder, error) : NULL;
}
