#include "formats/dockerfile_words.h"

#include "model/error.h"

#define NESTING_MAX 32

typedef struct {
	const char *at;
	const Scope *scope;
	guint depth;
} Lexer;

static gboolean read_until(Lexer *lexer, const char *stops, GString *out, GError **error);

static const char *read_value(Lexer *lexer)
{
	const char *start = lexer->at;

	while (g_ascii_isalnum(*lexer->at) || *lexer->at == '_')
		lexer->at++;

	g_autofree char *name = g_strndup(start, lexer->at - start);
	const char *value = g_environ_getenv(lexer->scope->environment, name);

	if (value == NULL)
		value = g_environ_getenv(lexer->scope->arguments, name);
	return value != NULL ? value : "";
}

/* After "${". */
static gboolean read_braces(Lexer *lexer, GString *out, GError **error)
{
	const char *start = lexer->at, *value = read_value(lexer);
	g_autoptr(GString) word = g_string_new(NULL);
	char form = lexer->at[0] == ':' ? lexer->at[1] : '\0';

	if (*lexer->at != '\0' && (lexer->at == start || (*lexer->at != '}' && form != '-' && form != '+')))
		return fail_with(error, ERROR_PROBLEM,
		                 "only ${NAME}, ${NAME:-word} and ${NAME:+word} are understood");
	if (form != '\0') {
		lexer->at += 2;
		if (++lexer->depth > NESTING_MAX)
			return fail_with(error, ERROR_PROBLEM, "braces nest deeper than %d levels", NESTING_MAX);
		if (!read_until(lexer, "}", word, error))
			return FALSE;
		lexer->depth--;
	}
	if (*lexer->at != '}')
		return fail_with(error, ERROR_PROBLEM, "a brace is not closed");
	lexer->at++;
	g_string_append(out, form == (*value == '\0' ? '-' : '+') ? word->str : value);
	return TRUE;
}

static gboolean read_variable(Lexer *lexer, GString *out, GError **error)
{
	lexer->at++;
	if (*lexer->at == '{') {
		lexer->at++;
		return read_braces(lexer, out, error);
	}
	g_string_append(out, g_ascii_isalnum(*lexer->at) || *lexer->at == '_' ? read_value(lexer) : "$");
	return TRUE;
}

static gboolean check_size(const GString *out, GError **error)
{
	return out->len <= DOCKERFILE_VALUE_MAX_BYTES ||
	       fail_with(error, ERROR_PROBLEM, "a value is over the limit of %d KiB",
	                 DOCKERFILE_VALUE_MAX_BYTES / 1024);
}

static gboolean read_quoted(Lexer *lexer, GString *out, GError **error)
{
	char quote = *lexer->at++;

	while (*lexer->at != quote) {
		if (*lexer->at == '\0')
			return fail_with(error, ERROR_PROBLEM, "a quote (%c) is not closed", quote);
		if (quote == '"' && *lexer->at == '$') {
			if (!read_variable(lexer, out, error) || !check_size(out, error))
				return FALSE;
			continue;
		}
		if (quote == '"' && *lexer->at == '\\' && lexer->at[1] != '\0' &&
		    strchr("\"$\\", lexer->at[1]) != NULL)
			lexer->at++;
		g_string_append_c(out, *lexer->at++);
	}
	lexer->at++;
	return TRUE;
}

static gboolean read_piece(Lexer *lexer, GString *out, GError **error)
{
	if (*lexer->at == '\'' || *lexer->at == '"')
		return read_quoted(lexer, out, error);
	if (*lexer->at == '$')
		return read_variable(lexer, out, error);
	if (*lexer->at == '\\' && lexer->at[1] != '\0')
		lexer->at++;
	g_string_append_c(out, *lexer->at++);
	return TRUE;
}

static gboolean read_until(Lexer *lexer, const char *stops, GString *out, GError **error)
{
	while (*lexer->at != '\0' && strchr(stops, *lexer->at) == NULL)
		if (!read_piece(lexer, out, error) || !check_size(out, error))
			return FALSE;
	return TRUE;
}

char *dockerfile_expand(const char **at, gboolean one_word, const Scope *scope, GError **error)
{
	Lexer lexer = { *at, scope, 0 };
	g_autoptr(GString) out = g_string_new(NULL);

	if (!read_until(&lexer, one_word ? " \t" : "", out, error))
		return NULL;
	*at = lexer.at;
	return g_string_free(g_steal_pointer(&out), FALSE);
}
