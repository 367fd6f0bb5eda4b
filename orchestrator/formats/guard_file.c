#include "formats/guard_file.h"

#include "box/files.h"
#include "box/temp.h"
#include "formats/archive.h"
#include "formats/text.h"
#include "formats/walk.h"
#include "model/error.h"

/* No larger source is built. */
#define SOURCE_BYTES ((gsize)100 * 1024 * 1024)

static const struct {
	const char *key, *words;
} kinds[] = {
	[BAN_CALL] = { "calls", "call of" },
	[BAN_NAME] = { "names", "use of" },
	[BAN_IMPORT] = { "imports", "import of" },
};

static GStrv words_of(GKeyFile *file, const char *group, const char *key)
{
	g_autofree char *value = g_key_file_get_value(file, group, key, NULL);

	return g_regex_split_simple("[ \t]+", value != NULL ? g_strstrip(value) : "", G_REGEX_RAW, 0);
}

static void read_list(GKeyFile *file, const char *key, GStrv *list)
{
	g_strfreev(*list);
	*list = words_of(file, "syntax", key);
}

static gboolean read_dialect(GKeyFile *file, Guard *guard, GError **error)
{
	static const char *const names[] = { FEATURE_NAMES, NULL };
	g_auto(GStrv) features = words_of(file, "syntax", "features");
	Dialect *dialect = &guard->dialect;

	read_list(file, "line_comments", &dialect->line_comments);
	read_list(file, "block_comments", &dialect->block_comments);
	read_list(file, "long_quotes", &dialect->long_quotes);
	read_list(file, "quotes", &dialect->quotes);
	read_list(file, "not_after", &guard->not_after);
	read_list(file, "headers", &guard->headers);
	for (guint i = 0; names[i] != NULL; i++)
		dialect->features |= g_strv_contains((const char *const *)features, names[i]) ? 1U << i : 0;
	for (char **feature = features; *feature != NULL; feature++)
		if (!g_strv_contains(names, *feature))
			return fail_with(error, ERROR_HOST, "features: there is no \"%s\"", *feature);
	return g_strv_length(dialect->block_comments) % 2 == 0 ||
	       fail_with(error, ERROR_HOST, "block_comments: each start needs an end");
}

static gboolean read_bans(GKeyFile *file, Guard *guard, GError **error)
{
	for (BanKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
		g_auto(GStrv) texts = words_of(file, "ban", kinds[kind].key);

		for (char **text = texts; *text != NULL; text++)
			if (!guard_ban(guard, kind, *text))
				return fail_with(error, ERROR_HOST, "%s: \"%s\" must have from 1 to %d tokens",
				                 kinds[kind].key, *text, GUARD_MAX_TOKENS);
	}
	return TRUE;
}

/* Copies the keys in lower case. One that was passed over would let banned code through. */
static gboolean copy_group(GKeyFile *from, const char *group, GKeyFile *to, GError **error)
{
	static const char *const known[] = { "ban calls",
		                             "ban names",
		                             "ban imports",
		                             "syntax line_comments",
		                             "syntax block_comments",
		                             "syntax quotes",
		                             "syntax long_quotes",
		                             "syntax not_after",
		                             "syntax headers",
		                             "syntax features",
		                             NULL };
	g_auto(GStrv) keys = g_key_file_get_keys(from, group, NULL, NULL);

	for (char **key = keys; *key != NULL; key++) {
		g_autofree char *value = g_key_file_get_value(from, group, *key, NULL);
		g_autofree char *section = g_ascii_strdown(group, -1), *name = g_ascii_strdown(*key, -1);
		g_autofree char *both = g_strconcat(section, " ", name, NULL);

		if (!g_strv_contains(known, both))
			return fail_with(error, ERROR_HOST, "[%s] has no key '%s'", group, *key);
		if (*value == '"' && !g_str_has_suffix(name, "quotes"))
			return fail_with(error, ERROR_HOST, "%s: write its words without quotes", *key);
		g_key_file_set_value(to, section, name, value);
	}
	return TRUE;
}

static gboolean read_keys(const char *text, GKeyFile *file, GError **error)
{
	g_autoptr(GKeyFile) written = g_key_file_new();
	g_auto(GStrv) groups = NULL;

	if (!g_key_file_load_from_data(written, text, strlen(text), G_KEY_FILE_KEEP_TRANSLATIONS, error))
		return FALSE;
	groups = g_key_file_get_groups(written, NULL);
	for (char **group = groups; *group != NULL; group++)
		if (!copy_group(written, *group, file, error))
			return FALSE;
	return TRUE;
}

static Guard *load(const Language *language, gboolean with_bans, GError **error)
{
	g_autofree char *path = language != NULL && language->home != NULL
	                                ? g_build_filename(language->home, "guard.ini", NULL)
	                                : NULL;
	g_autoptr(GKeyFile) file = g_key_file_new();
	g_autoptr(Guard) guard = guard_new();
	g_autofree char *text = NULL;

	if (path == NULL || !g_file_test(path, G_FILE_TEST_EXISTS))
		return g_steal_pointer(&guard);
	text = text_read_settings(path, error);
	if (text == NULL)
		return NULL;
	if (read_keys(text, file, error) && read_dialect(file, guard, error) &&
	    (!with_bans || read_bans(file, guard, error)))
		return g_steal_pointer(&guard);
	g_prefix_error(error, "%s: ", path);
	return NULL;
}

Guard *guard_load(const Language *language, GError **error)
{
	return load(language, TRUE, error);
}

Guard *guard_load_dialect(const Language *language, GError **error)
{
	return load(language, FALSE, error);
}

static gboolean inspect_file(const Guard *guard, const Data *source, const char *name, GPtrArray *findings,
                             GError **error)
{
	auto_fd int fd = data_open(source, error);
	g_autoptr(GBytes) text = NULL;
	g_autoptr(GArray) found = NULL;

	if (fd >= 0 && (gsize)file_size(fd) > SOURCE_BYTES)
		return fail_with(error, ERROR_CONTENT, "%s is too large", name);
	text = fd >= 0 ? file_read(fd, 0, SOURCE_BYTES, error) : NULL;
	if (text == NULL)
		return FALSE;
	found = guard_scan(guard, (Span){ g_bytes_get_data(text, NULL), g_bytes_get_size(text) });
	for (guint i = 0; i < found->len && findings->len < GUARD_MAX_FINDINGS; i++) {
		const Finding *finding = &g_array_index(found, Finding, i);

		g_ptr_array_add(findings, g_strdup_printf("%s:%zu:%zu: %s %s", name, finding->line, finding->column,
		                                          kinds[finding->kind].words, finding->rule));
	}
	return TRUE;
}

static gboolean holds_code(const Guard *guard, const Language *language, const char *name)
{
	const char *extension = strrchr(name, '.');

	return language_extension_of(language, name) != NULL ||
	       (extension != NULL && g_strv_contains((const char *const *)guard->headers, extension));
}

static gboolean inspect_folder(const Guard *guard, const Language *language, const char *folder,
                               GPtrArray *findings, GError **error)
{
	g_autoptr(GPtrArray) names = walk_files(folder, error);

	for (guint i = 0; names != NULL && i < names->len; i++) {
		g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);

		if (holds_code(guard, language, names->pdata[i]) &&
		    !inspect_file(guard, &(Data){ .path = path }, names->pdata[i], findings, error))
			return FALSE;
	}
	return names != NULL;
}

static gboolean inspect_source(const Guard *guard, const Program *program, GPtrArray *findings, GError **error)
{
	const Data *source = &program->source;
	g_autoptr(TempFolder) folder = NULL;

	if (source->path != NULL && g_file_test(source->path, G_FILE_TEST_IS_DIR))
		return inspect_folder(guard, program->language, source->path, findings, error);
	if (!archive_recognise(source))
		return inspect_file(guard, source, program->name != NULL ? program->name : "source", findings,
		                    error);
	folder = temp_folder_new(error);
	return folder != NULL && archive_unpack(source, folder, &archive_submission_limits, error) &&
	       inspect_folder(guard, program->language, folder, findings, error);
}

gboolean guard_inspect(const Program *program, GPtrArray *findings, GError **error)
{
	g_autoptr(Guard) guard = guard_load(program->language, error);
	g_autoptr(GError) cause = NULL;

	if (guard == NULL)
		return FALSE;
	/* The build refuses such content too, and says why. */
	if (guard->bans->len == 0 || inspect_source(guard, program, findings, &cause) ||
	    g_error_matches(cause, JUDGE_ERROR, ERROR_CONTENT))
		return TRUE;
	g_propagate_error(error, g_steal_pointer(&cause));
	return FALSE;
}
