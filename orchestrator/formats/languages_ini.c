/* lang.ini, as cagejudge-lang(5) describes it. */
#include "formats/languages.h"
#include "formats/text.h"
#include "model/error.h"

#include <ini.h>

#define LINE_MAX_BYTES (256 * 1024)

typedef enum { TEXT, PATTERN, WORDS, VARIABLES, FLAG, COUNT, SECONDS, MEGABYTES } Kind;

typedef struct {
	const char *section, *name;
	Kind kind;
	glong offset;
} Key;

#define AT(field) G_STRUCT_OFFSET(Language, field)

static const Key keys[] = {
	{ "language", "name", TEXT, AT(name) },
	{ "language", "aliases", WORDS, AT(aliases) },
	{ "language", "extensions", WORDS, AT(extensions) },
	{ "language", "force_extension", FLAG, AT(force_extension) },
	{ "language", "plain_text", FLAG, AT(plain_text) },
	{ "language", "name_pattern", PATTERN, AT(name_pattern) },
	{ "language", "entry", TEXT, AT(entry) },
	{ "language", "entry_pattern", PATTERN, AT(entry_pattern) },
	{ "language", "root", TEXT, AT(root) },
	{ "language", "packages", TEXT, AT(packages) },
	{ "language", "needs", WORDS, AT(needs) },
	{ "language", "overlays", WORDS, AT(overlays) },
	{ "language", "binds", WORDS, AT(binds) },
	{ "language", "supply", TEXT, AT(supply) },
	{ "language", "supply_from", WORDS, AT(supply_from) },
	{ "compile", "flags", WORDS, AT(flags) },
	{ "compile", "sanitize_flags", WORDS, AT(sanitize_flags) },
	{ "compile", "program", WORDS, AT(programs) },
	{ "compile", "program_markers", WORDS, AT(program_markers) },
	{ "compile", "program_mount", TEXT, AT(program_mount) },
	{ "compile", "writable", WORDS, AT(writable) },
	{ "compile", "seconds", SECONDS, AT(compile_limits.time_s) },
	{ "compile", "memory_mb", MEGABYTES, AT(compile_limits.memory_kb) },
	{ "precompile", "when", PATTERN, AT(precompile_when) },
	{ "run", "sanitize_environment", VARIABLES, AT(sanitize_environment) },
	{ "run", "interactive_tools", WORDS, AT(interactive_tools) },
	{ "run", "out_of_memory", TEXT, AT(out_of_memory) },
	{ "run", "drop_first_lines", COUNT, AT(drop_first_lines) },
	{ "run", "drop_last_lines", COUNT, AT(drop_last_lines) },
	{ "run", "drop_carriage_returns", FLAG, AT(drop_carriage_returns) },
};

/* Each of these sections takes every key of a step. */
static const struct {
	const char *section;
	glong offset;
} steps[] = {
	{ "version", AT(version) }, { "compile", AT(compile) }, { "precompile", AT(precompile) }, { "run", AT(run) }
};

static const Key step_keys[] = {
	{ NULL, "command", WORDS, G_STRUCT_OFFSET(Step, command) },
	{ NULL, "environment", VARIABLES, G_STRUCT_OFFSET(Step, environment) },
	{ NULL, "tools", WORDS, G_STRUCT_OFFSET(Step, tools) },
	{ NULL, "precompiled", WORDS, G_STRUCT_OFFSET(Step, precompiled) },
	{ NULL, "folder", TEXT, G_STRUCT_OFFSET(Step, folder) },
	{ NULL, "cwd", TEXT, G_STRUCT_OFFSET(Step, cwd) },
};

typedef struct {
	Language *language;
	GError *error;
} Parser;

static gboolean find_key(const char *section, const char *name, Key *found)
{
	for (size_t i = 0; i < G_N_ELEMENTS(keys); i++)
		if (g_ascii_strcasecmp(section, keys[i].section) == 0 &&
		    g_ascii_strcasecmp(name, keys[i].name) == 0) {
			*found = keys[i];
			return TRUE;
		}
	for (size_t s = 0; s < G_N_ELEMENTS(steps); s++)
		for (size_t i = 0; i < G_N_ELEMENTS(step_keys); i++)
			if (g_ascii_strcasecmp(section, steps[s].section) == 0 &&
			    g_ascii_strcasecmp(name, step_keys[i].name) == 0) {
				*found = step_keys[i];
				found->offset += steps[s].offset;
				return TRUE;
			}
	return FALSE;
}

/* A repeated key or an indented line goes on with the list. */
static gboolean add_words(GStrv *list, const char *value, Kind kind, GError **error)
{
	g_auto(GStrv) words = NULL;
	guint count = *list != NULL ? g_strv_length(*list) : 0;

	if (*value == '\0')
		return TRUE;
	if (!g_shell_parse_argv(value, NULL, &words, error))
		return FALSE;
	for (GStrv word = words; kind == VARIABLES && *word != NULL; word++)
		if (**word == '=' || strchr(*word, '=') == NULL)
			return fail_with(error, ERROR_NO_LANGUAGE, "'%s' is not NAME=value", *word);
	*list = g_renew(char *, *list, count + g_strv_length(words) + 1);
	for (GStrv word = words; *word != NULL; word++)
		(*list)[count++] = g_strdup(*word);
	(*list)[count] = NULL;
	return TRUE;
}

static gboolean set_text(char **text, const char *value, Kind kind, GError **error)
{
	if (*text != NULL)
		return fail_with(error, ERROR_NO_LANGUAGE,
		                 "it is set twice, or this line is indented and so goes on with it");
	*text = g_strdup(value);
	if (kind == PATTERN) {
		g_autoptr(GRegex) regex = g_regex_new(value, G_REGEX_RAW, 0, error);

		return regex != NULL;
	}
	return TRUE;
}

static gboolean set_number(gpointer field, const char *value, Kind kind, GError **error)
{
	guint64 number = 0;

	if (!g_ascii_string_to_unsigned(value, 10, 0, 1000000, &number, error))
		return FALSE;
	if (kind == SECONDS)
		*(double *)field = (double)number;
	else if (kind == MEGABYTES)
		*(gint64 *)field = (gint64)number * 1024;
	else
		*(guint *)field = (guint)number;
	return TRUE;
}

static gboolean set_field(gpointer field, const char *value, Kind kind, GError **error)
{
	switch (kind) {
	case TEXT:
	case PATTERN:
		return set_text(field, value, kind, error);
	case WORDS:
	case VARIABLES:
		return add_words(field, value, kind, error);
	case FLAG:
		*(gboolean *)field = g_ascii_strcasecmp(value, "yes") == 0;
		return *(gboolean *)field || g_ascii_strcasecmp(value, "no") == 0 ||
		       fail_with(error, ERROR_NO_LANGUAGE, "write yes or no");
	default:
		return set_number(field, value, kind, error);
	}
}

static int on_key(void *data, const char *section, const char *name, const char *value)
{
	Parser *parser = data;
	Key key;

	if (parser->error != NULL)
		return FALSE;
	if (!find_key(section, name, &key))
		return fail_with(&parser->error, ERROR_NO_LANGUAGE, "[%s] has no key '%s'", section, name);
	if (set_field(G_STRUCT_MEMBER_P(parser->language, key.offset), value, key.kind, &parser->error))
		return TRUE;
	g_prefix_error(&parser->error, "%s: ", name);
	return FALSE;
}

static const char *what_is_lacking(const Language *language)
{
	if (language->run.command == NULL)
		return "[run] needs a command";
	if (language->program_mount != NULL && language->programs == NULL)
		return "program_mount needs a program";
	if (language->overlays == NULL && (language->program_mount != NULL || language->writable != NULL))
		return "program_mount and writable need overlays";
	if (language->overlays != NULL && language->run.folder == NULL)
		return "overlays need a folder in [run]";
	if (language->overlays != NULL && language->compile.command != NULL && language->program_mount == NULL)
		return "with overlays, [compile] needs a program_mount";
	if ((language->supply == NULL) != (language->supply_from == NULL))
		return "supply and supply_from go together";
	for (GStrv extension = language->extensions; extension != NULL && *extension != NULL; extension++)
		if (**extension != '.' || strchr(*extension, '/') != NULL)
			return "an extension is written with its dot, as in .c";
	return NULL;
}

/* inih would take the rest of such a line for another. */
static gboolean has_long_line(const char *text)
{
	for (const char *end; *text != '\0'; text = end + (*end != '\0'))
		if ((end = strchrnul(text, '\n')) - text > LINE_MAX_BYTES)
			return TRUE;
	return FALSE;
}

Language *language_parse(const char *id, const char *text, const char *path, GError **error)
{
	g_autoptr(Language) language = language_new(id);
	Parser parser = { language, NULL };

	if (has_long_line(text)) {
		fail_with(error, ERROR_NO_LANGUAGE, "%s: a line is over the limit of %d KiB", path,
		          LINE_MAX_BYTES >> 10);
		return NULL;
	}
	/* Commands hold semicolons, and may be long. */
	ini_allow_inline_comments = false;
	ini_max_line = LINE_MAX_BYTES + sizeof "\r\n";
	int line = ini_parse_string(text, on_key, &parser);
	g_autoptr(GError) cause = parser.error;

	if (line != 0) {
		fail_with(error, ERROR_NO_LANGUAGE, "%s:%d: %s; see cagejudge-lang(5)", path, line,
		          cause != NULL ? cause->message : "expected [section] or key = value");
		return NULL;
	}
	if (what_is_lacking(language) != NULL) {
		fail_with(error, ERROR_NO_LANGUAGE, "%s: %s; see cagejudge-lang(5)", path,
		          what_is_lacking(language));
		return NULL;
	}
	if (language->name == NULL)
		language->name = g_strdup(id);
	return g_steal_pointer(&language);
}

Language *language_load(const char *folder, GError **error)
{
	g_autofree char *id = g_path_get_basename(folder);
	g_autofree char *path = g_build_filename(folder, "lang.ini", NULL);
	g_autofree char *text = text_read_settings(path, error);
	Language *language = text != NULL ? language_parse(id, text, path, error) : NULL;

	if (language == NULL)
		return NULL;
	language->home = g_canonicalize_filename(folder, NULL);
	if (language->root != NULL) {
		g_autofree char *written = language->root;

		language->root = g_canonicalize_filename(written, language->home);
	}
	return language;
}
