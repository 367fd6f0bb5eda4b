/* compile-filter PROFILE OUTPUT: turns a profile of cage-seccomp(5) into the BPF program that the cage loads. */
#include "box/files.h"
#include "filters/constants.h"
#include "formats/text.h"
#include "model/error.h"

#include <errno.h>
#include <seccomp.h>

#define ARGUMENTS 6

typedef struct {
	scmp_filter_ctx filter;
	uint32_t action;
	char **calls; /* ends at "if" or NULL */
	struct scmp_arg_cmp conditions[ARGUMENTS];
} Rule;

static gboolean is_word(char **words, const char *word)
{
	return g_strcmp0(*words, word) == 0;
}

static gboolean add_rule(const Rule *rule, guint conditions, GError **error)
{
	for (char **call = rule->calls; *call != NULL && !is_word(call, "if"); call++) {
		int number = seccomp_syscall_resolve_name(*call), status;

		if (number == __NR_SCMP_ERROR)
			return fail_with(error, ERROR_PROBLEM, "no system call is named '%s'", *call);
		if (number < 0) /* this architecture lacks it */
			continue;
		status = seccomp_rule_add_array(rule->filter, rule->action, number, conditions, rule->conditions);
		if (status < 0)
			return fail_with(error, ERROR_PROBLEM, "%s: %s", *call, g_strerror(-status));
	}
	return TRUE;
}

/* `words` is at an "if" or "and", or at the end. A list of values makes a rule for each. */
static gboolean add_conditions(Rule *rule, guint count, char **words, GError **error)
{
	guint64 argument, value, bits = 0;
	enum scmp_compare comparison;
	char **rest;

	if (*words == NULL)
		return add_rule(rule, count, error);
	if (count == ARGUMENTS || g_strv_length(words) < 4 ||
	    !g_ascii_string_to_unsigned(words[1], 10, 0, ARGUMENTS - 1, &argument, NULL))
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
		rule->conditions[count] =
			(struct scmp_arg_cmp){ argument, comparison,
			                       comparison == SCMP_CMP_MASKED_EQ ? bits : value, 0 };
		if (!add_conditions(rule, count + 1, rest, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean add_line(scmp_filter_ctx filter, char **words, GError **error)
{
	Rule rule = { .filter = filter, .action = SCMP_ACT_ALLOW, .calls = words + 1 };
	guint64 code;

	if (is_word(words, "ignore")) {
		rule.action = SCMP_ACT_ERRNO(0);
	} else if (is_word(words, "fail") && words[1] != NULL) {
		if (!constant_parse(*rule.calls++, &code, error))
			return FALSE;
		rule.action = SCMP_ACT_ERRNO(code);
	} else if (!is_word(words, "allow")) {
		return fail_with(error, ERROR_PROBLEM,
		                 "expected allow, ignore, fail ERRNO, or in a profile include FILE");
	}
	while (*words != NULL && !is_word(words, "if"))
		words++;
	return add_conditions(&rule, 0, words, error);
}

static gboolean add_file(scmp_filter_ctx filter, const char *path, gboolean may_include, GError **error)
{
	g_autofree char *text = text_read(path, error), *folder = g_path_get_dirname(path);
	g_auto(GStrv) lines = text != NULL ? g_strsplit(text, "\n", -1) : NULL;

	for (guint i = 0; lines != NULL && lines[i] != NULL; i++) {
		g_auto(GStrv) words = NULL;
		g_autofree char *included = NULL;

		*strchrnul(lines[i], '#') = '\0';
		if (*g_strstrip(lines[i]) == '\0')
			continue;
		words = g_regex_split_simple("\\s+", lines[i], G_REGEX_RAW, 0);
		if (may_include && is_word(words, "include") && g_strv_length(words) == 2)
			included = g_build_filename(folder, words[1], NULL);
		if (included != NULL ? !add_file(filter, included, FALSE, error)
		                     : !add_line(filter, words, error)) {
			g_prefix_error(error, "%s:%u: ", path, i + 1);
			return FALSE;
		}
	}
	return lines != NULL;
}

static gboolean compile(scmp_filter_ctx filter, const char *profile, const char *output, GError **error)
{
	auto_fd int fd = memory_file_new(error);
	g_autoptr(GBytes) code = NULL;

	/* A binary tree of calls is the quickest for the kernel to load, as it tries every number once. */
	if (filter == NULL || seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) < 0 ||
	    seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2) < 0)
		return fail_with(error, ERROR_HOST, "libseccomp cannot start a filter");
	if (fd < 0 || !add_file(filter, profile, TRUE, error))
		return FALSE;
	if (seccomp_export_bpf(filter, fd) < 0)
		return fail_with(error, ERROR_PROBLEM, "%s: libseccomp cannot compile it", profile);
	code = file_read(fd, 0, G_MAXSIZE, error);
	return code != NULL && file_publish(output, g_bytes_get_data(code, NULL), g_bytes_get_size(code), error);
}

int main(int argc, char **argv)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
	g_autoptr(GError) error = NULL;

	if (argc != 3)
		fail_with(&error, ERROR_USAGE, "usage: compile-filter PROFILE OUTPUT");
	else
		compile(filter, argv[1], argv[2], &error);
	seccomp_release(filter);
	if (error != NULL)
		g_printerr("%s\n", error->message);
	return error != NULL ? 2 : 0;
}
