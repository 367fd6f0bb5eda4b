#include "formats/dockerfile.h"

#include "formats/dockerfile_words.h"
#include "formats/text.h"
#include "model/error.h"

#define BLANKS " \t"
#define VARIABLES_MAX 500
/* What variables expand to, and stages inherit, over the whole file. */
#define EXPANDED_MAX_BYTES ((gsize)16 * 1024 * 1024)

typedef struct {
	GStrv lines;
	guint next; /* the index of the first unread line */
	GStrv base;
	Scope scope;
	GStrv early_arguments; /* those before the first FROM */
	gboolean in_stage;
	char *stage_name;
	GHashTable *stages; /* name to environment */
	GRegex *heredoc;
	gsize expanded;
} Parser;

static void parser_clear(Parser *parser)
{
	g_strfreev(parser->lines);
	g_strfreev(parser->scope.environment);
	g_strfreev(parser->scope.arguments);
	g_strfreev(parser->early_arguments);
	g_free(parser->stage_name);
	g_hash_table_unref(parser->stages);
	g_regex_unref(parser->heredoc);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Parser, parser_clear)

static const char *skip_blanks(const char *text)
{
	return text + strspn(text, BLANKS);
}

static void skip_empty_lines(Parser *parser)
{
	while (parser->lines[parser->next] != NULL &&
	       strchr("#", *skip_blanks(parser->lines[parser->next])) != NULL)
		parser->next++;
}

static char *read_instruction(Parser *parser)
{
	GString *whole = g_string_new(NULL);
	gboolean goes_on = TRUE;

	while (goes_on && (skip_empty_lines(parser), parser->lines[parser->next] != NULL)) {
		const char *line = g_strchomp(parser->lines[parser->next++]);

		goes_on = g_str_has_suffix(line, "\\");
		g_string_append_len(whole, line, (gssize)strlen(line) - (goes_on ? 1 : 0));
	}
	return g_strstrip(g_string_free(whole, FALSE));
}

static gboolean skip_heredocs(Parser *parser, const char *rest, GError **error)
{
	g_autoptr(GMatchInfo) match = NULL;

	for (g_regex_match(parser->heredoc, rest, 0, &match); g_match_info_matches(match);
	     g_match_info_next(match, NULL)) {
		g_autofree char *hyphen = g_match_info_fetch(match, 1);
		g_autofree char *end = g_match_info_fetch(match, 3);
		const char *line;

		do {
			line = parser->lines[parser->next];
			if (line == NULL)
				return fail_with(error, ERROR_PROBLEM, "no line %s ends the here-document", end);
			parser->next++;
		} while (strcmp(line + (*hyphen != '\0' ? strspn(line, "\t") : 0), end) != 0);
	}
	return TRUE;
}

static gboolean spend(Parser *parser, gsize bytes, GError **error)
{
	parser->expanded += bytes;
	return parser->expanded <= EXPANDED_MAX_BYTES ||
	       fail_with(error, ERROR_PROBLEM, "the variables expand to more than the limit of 16 MiB");
}

static char *expand(Parser *parser, const char **at, gboolean one_word, const Scope *scope, GError **error)
{
	g_autofree char *text = dockerfile_expand(at, one_word, scope, error);

	*at = skip_blanks(*at);
	return text != NULL && spend(parser, strlen(text), error) ? g_steal_pointer(&text) : NULL;
}

static gboolean set(GStrv *list, const char *name, const char *value, GError **error)
{
	if (*name == '\0' || strchr(name, '=') != NULL)
		return fail_with(error, ERROR_PROBLEM, "a variable has no proper name");
	*list = g_environ_setenv(*list, name, value, TRUE);
	return g_strv_length(*list) <= VARIABLES_MAX ||
	       fail_with(error, ERROR_PROBLEM, "there are more than the limit of %d variables", VARIABLES_MAX);
}

/* All of the pairs are expanded before any is set. */
static gboolean read_pairs(Parser *parser, const char *rest, gboolean is_argument, GError **error)
{
	g_autoptr(GPtrArray) pairs = g_ptr_array_new_with_free_func(g_free);

	while (*rest != '\0') {
		char *pair = expand(parser, &rest, TRUE, &parser->scope, error);

		if (pair == NULL)
			return FALSE;
		g_ptr_array_add(pairs, pair);
	}
	for (guint i = 0; i < pairs->len; i++) {
		g_auto(GStrv) pair = g_strsplit(pairs->pdata[i], "=", 2);
		const char *name = pair[0] != NULL ? pair[0] : "", *value = pair[0] != NULL ? pair[1] : NULL;

		if (value == NULL && !is_argument)
			return fail_with(error, ERROR_PROBLEM, "%s has no value; write NAME=value", name);
		if (value == NULL)
			value = g_environ_getenv(parser->early_arguments, name);
		if (value != NULL &&
		    !set(is_argument ? &parser->scope.arguments : &parser->scope.environment, name, value, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean read_env(Parser *parser, const char *rest, GError **error)
{
	if (rest[strcspn(rest, "=" BLANKS)] == '=')
		return read_pairs(parser, rest, FALSE, error);

	g_autofree char *name = expand(parser, &rest, TRUE, &parser->scope, error);

	if (name == NULL)
		return FALSE;
	if (*rest == '\0')
		return fail_with(error, ERROR_PROBLEM, "ENV %s has no value; write NAME=value", name);

	g_autofree char *value = expand(parser, &rest, FALSE, &parser->scope, error);

	return value != NULL && set(&parser->scope.environment, name, value, error);
}

static void end_stage(Parser *parser)
{
	if (!parser->in_stage)
		parser->early_arguments = g_steal_pointer(&parser->scope.arguments);
	if (parser->stage_name != NULL)
		g_hash_table_insert(parser->stages, g_steal_pointer(&parser->stage_name),
		                    g_steal_pointer(&parser->scope.environment));
	g_clear_pointer(&parser->scope.environment, g_strfreev);
	g_clear_pointer(&parser->scope.arguments, g_strfreev);
	parser->in_stage = TRUE;
}

/* FROM [--flag...] IMAGE [AS NAME] */
static gboolean read_from(Parser *parser, const char *rest, GError **error)
{
	end_stage(parser);
	while (g_str_has_prefix(rest, "--"))
		rest = skip_blanks(rest + strcspn(rest, BLANKS));

	g_autofree char *image =
		expand(parser, &rest, TRUE, &(Scope){ .arguments = parser->early_arguments }, error);

	if (image == NULL)
		return FALSE;

	g_autofree char *name = g_ascii_strdown(image, -1);
	GStrv inherited = g_hash_table_lookup(parser->stages, name);

	parser->scope.environment = g_strdupv(inherited != NULL ? inherited : parser->base);
	if (g_ascii_strncasecmp(rest, "as", 2) == 0)
		parser->stage_name = g_ascii_strdown(skip_blanks(rest + 2), -1);
	for (GStrv variable = inherited; variable != NULL && *variable != NULL; variable++)
		if (!spend(parser, strlen(*variable) + sizeof *variable, error))
			return FALSE;
	return TRUE;
}

static gboolean follow(Parser *parser, const char *instruction, GError **error)
{
	size_t length = strcspn(instruction, BLANKS);
	g_autofree char *name = g_ascii_strup(instruction, (gssize)length);
	const char *rest = skip_blanks(instruction + length);

	if (strcmp(name, "ENV") == 0)
		return read_env(parser, rest, error);
	if (strcmp(name, "ARG") == 0)
		return read_pairs(parser, rest, TRUE, error);
	if (strcmp(name, "FROM") == 0)
		return read_from(parser, rest, error);
	return !g_strv_contains((const char *[]){ "RUN", "COPY", "ADD", "ONBUILD", NULL }, name) ||
	       skip_heredocs(parser, rest, error);
}

/* Directives are the comments of the form "# name=value" that open the file. */
static gboolean check_directives(GStrv lines, const char *path, GError **error)
{
	g_autoptr(GRegex) directive = g_regex_new("^\\s*#\\s*\\w+\\s*=", G_REGEX_RAW, 0, NULL);
	g_autoptr(GRegex) escape =
		g_regex_new("^\\s*#\\s*escape\\s*=\\s*+(?!\\\\\\s*$)", G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);

	for (guint i = 0; lines[i] != NULL && g_regex_match(directive, lines[i], 0, NULL); i++)
		if (g_regex_match(escape, lines[i], 0, NULL))
			return fail_with(error, ERROR_PROBLEM, "%s:%u: the escape character must be \\", path,
			                 i + 1);
	return TRUE;
}

GStrv dockerfile_parse(const char *text, const char *path, GStrv base, GError **error)
{
	if (strlen(text) > DOCKERFILE_MAX_BYTES) {
		fail_with(error, ERROR_PROBLEM, "%s: a Dockerfile may have 1 MiB at most", path);
		return NULL;
	}

	g_auto(Parser) parser = {
		.lines = g_strsplit(text, "\n", -1),
		.base = base,
		.scope.environment = g_strdupv(base),
		.stages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev),
		/* A word such as <<EOF or <<-"EOF", outside quotes. */
		.heredoc = g_regex_new("(?:'[^']*+'|\"[^\"]*+\")(*SKIP)(*F)|(?<!\\S)\\d*+<<(-?)([\"']?)([A-Za-z_]["
		                       "\\w.-]*+)\\2(?!\\S)",
		                       G_REGEX_RAW, 0, NULL),
	};

	if (!check_directives(parser.lines, path, error))
		return NULL;
	for (skip_empty_lines(&parser); parser.lines[parser.next] != NULL; skip_empty_lines(&parser)) {
		guint line = parser.next + 1;
		g_autofree char *instruction = read_instruction(&parser);

		if (!follow(&parser, instruction, error)) {
			g_prefix_error(error, "%s:%u: ", path, line);
			return NULL;
		}
	}
	return g_steal_pointer(&parser.scope.environment);
}

GStrv dockerfile_read(const char *path, GStrv base, GError **error)
{
	g_autofree char *text = text_read_settings(path, error);

	return text != NULL ? dockerfile_parse(text, path, base, error) : NULL;
}
