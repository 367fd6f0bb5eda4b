/* The first part of a build: the program's files, under names that every tool takes. */
#include "box/root.h"
#include "box/tree.h"
#include "formats/archive.h"
#include "formats/text.h"
#include "formats/walk.h"
#include "judge/build_detail.h"
#include "judge/toolchain.h"
#include "model/error.h"

#include <fcntl.h>
#include <stdio.h>

#define SOURCE_MAX_KB ((gint64)100 * 1024)
#define SOURCE_MAX_FILES 2000
/* Compilers add suffixes, and a name has 255 bytes at most. */
#define STEM_MAX_BYTES 160
/* Patterns and clean-ups look at this much of a file. */
#define TEXT_MOST ((gsize)4 * 1024 * 1024)

static char *read_start(const Data *data, gsize *size)
{
	g_autoptr(GBytes) bytes = data_read(data, TEXT_MOST, NULL);

	*size = bytes != NULL ? g_bytes_get_size(bytes) : 0;
	return *size > 0 ? g_memdup2(g_bytes_get_data(bytes, NULL), *size + 1) : g_strdup("");
}

gboolean build_file_matches(const Build *build, const char *name, const char *pattern)
{
	g_autofree char *path = g_build_filename(build->folder, name, NULL);
	gsize size;
	g_autofree char *text = read_start(&(Data){ .path = path }, &size);

	return g_regex_match_simple(pattern, text, G_REGEX_RAW, 0);
}

/* The name that the text declares, such as a public class's. The least indented wins, unless `stem` is one. */
static char *declared_stem(const Data *source, const char *pattern, const char *stem)
{
	gsize size;
	g_autofree char *text = read_start(source, &size);
	g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
	g_autoptr(GMatchInfo) match = NULL;
	g_autofree char *best = g_strdup(stem);
	size_t best_indent = G_MAXSIZE;

	for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match); g_match_info_next(match, NULL)) {
		g_autofree char *whole = g_match_info_fetch(match, 0);
		g_autofree char *name = g_match_info_fetch(match, 1);
		size_t indent = strspn(whole, " \t");

		if (name == NULL || *name == '\0' || strchr(name, '/') != NULL || strlen(name) > STEM_MAX_BYTES)
			continue;
		if (strcmp(name, stem) == 0)
			return g_steal_pointer(&name);
		if (indent < best_indent) {
			best_indent = indent;
			g_free(best);
			best = g_steal_pointer(&name);
		}
	}
	return g_steal_pointer(&best);
}

static char *safe_stem(const char *name, size_t length)
{
	g_autofree char *cut = g_strndup(name, MIN(length, STEM_MAX_BYTES));
	g_autofree char *stem = g_utf8_make_valid(cut, -1);

	if (strlen(stem) > STEM_MAX_BYTES + 8)
		g_strlcpy(stem, "main", sizeof "main");
	for (char *at = stem; *at != '\0'; at++)
		if ((guchar)*at < 0x80 && !g_ascii_isalnum(*at) && strchr(at == stem ? "_+" : "._+-", *at) == NULL)
			*at = '_';
	/* Neither the source nor the program named after it may become binfile.sh. */
	return g_strconcat(*stem == '\0' || g_str_has_prefix(stem, "binfile") ? "_" : "", stem, NULL);
}

static char *lone_name(const Build *build, const Program *program)
{
	const Language *language = build->language;
	const char *name = program->name != NULL ? program->name : "main";

	if (language != NULL && language->entry != NULL)
		return g_strdup(language->entry);
	if (language == NULL || language->extensions == NULL)
		return safe_stem(name, strlen(name));

	const char *extension = language_extension_of(language, name);
	const char *dot = strrchr(name, '.');
	g_autofree char *stem = safe_stem(name, dot != NULL ? (size_t)(dot - name) : strlen(name));
	g_autofree char *declared = language->name_pattern != NULL && build->detail->compile_script == NULL
	                                    ? declared_stem(&program->source, language->name_pattern, stem)
	                                    : NULL;

	if (extension == NULL || language->force_extension)
		extension = language->extensions[0];
	return g_strconcat(declared != NULL ? declared : stem, extension, NULL);
}

static gboolean copy_in(const Build *build, const Data *data, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(build->folder, name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);
	auto_fd int folder = open(build->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (folder < 0 || g_mkdir_with_parents(parent, 0755) != 0)
		return fail_errno(error, "%s", parent);
	return tree_copy_in(data, folder, name, FALSE, error);
}

static gboolean copy_included(const Build *build, const GPtrArray *included, GError **error)
{
	for (guint i = 0; included != NULL && i < included->len; i++) {
		const NamedData *file = included->pdata[i];

		if (!copy_in(build, &file->data, file->name, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean make_plain(const char *path, GError **error)
{
	gsize size;
	g_autofree char *text = read_start(&(Data){ .path = (char *)path }, &size);

	if (size == TEXT_MOST || strlen(text) != size ||
	    (strchr(text, '\r') == NULL && !g_str_has_prefix(text, TEXT_UTF8_MARK)))
		return TRUE;
	text_make_plain(text);
	return unlink(path) == 0 ? file_put(AT_FDCWD, path, text, strlen(text), error)
	                         : fail_errno(error, "%s", path);
}

/* A few compilers read UTF-16, and the rest complain of something else. */
static gboolean fit_encoding(Build *build, const char *name, GError **error)
{
	g_autofree char *path = g_build_filename(build->folder, name, NULL);
	gboolean is_wide = g_strcmp0(text_mark(&(Data){ .path = path }), "UTF-16") == 0;

	if (build->language->plain_text)
		return is_wide ? fail_with(error, ERROR_CONTENT, "%s is saved as UTF-16; save it as UTF-8", name)
		               : make_plain(path, error);
	if (is_wide)
		build_note(build, "%s is saved as UTF-16, which few compilers read; save it as UTF-8", name);
	return TRUE;
}

gboolean build_list_sources(Build *build, GError **error)
{
	const Language *language = build->language;
	g_autoptr(GPtrArray) files = walk_files(build->folder, error);
	GPtrArray *sources = build->detail->sources;

	if (files == NULL)
		return FALSE;
	g_ptr_array_set_size(sources, 0);
	for (guint i = 0; i < files->len; i++)
		if (language == NULL || language->extensions == NULL ||
		    language_extension_of(language, files->pdata[i]) != NULL)
			g_ptr_array_add(sources, g_strdup(files->pdata[i]));
	return TRUE;
}

static const char *source_called_main(const GPtrArray *sources)
{
	for (guint i = 0; i < sources->len; i++) {
		g_autofree char *name = g_path_get_basename(sources->pdata[i]);

		if (g_ascii_strncasecmp(name, "main.", strlen("main.")) == 0 || g_str_has_prefix(name, "__main__."))
			return sources->pdata[i];
	}
	return NULL;
}

static const char *guess_entry(const Build *build, const char *lone)
{
	const GPtrArray *sources = build->detail->sources;
	const char *pattern = build->language != NULL ? build->language->entry_pattern : NULL;

	if (sources->len <= 1)
		return sources->len == 1 ? sources->pdata[0] : lone;
	/* This may be an included driver, which calls the submission. */
	if (source_called_main(sources) != NULL)
		return source_called_main(sources);
	if (lone != NULL && (pattern == NULL || build_file_matches(build, lone, pattern)))
		return lone;
	for (guint i = 0; pattern != NULL && i < sources->len; i++)
		if (build_file_matches(build, sources->pdata[i], pattern))
			return sources->pdata[i];
	return lone != NULL || pattern == NULL ? lone : sources->pdata[0];
}

static gboolean choose_entry(Build *build, const Program *program, const char *lone, GError **error)
{
	const Language *language = build->language;
	const char *entry = program->entry != NULL ? program->entry : language != NULL ? language->entry : NULL;
	/* A compiler that is told its files by its own means needs no entry. */
	gboolean optional = build->detail->compile_script != NULL ||
	                    (language != NULL && language->overlays != NULL &&
	                     (language->program_mount != NULL || language->entry == NULL));

	if (entry == NULL && language == NULL && lone == NULL && root_has(build->folder, "run"))
		entry = "run";
	if (entry == NULL)
		entry = guess_entry(build, lone);
	build->detail->entry = g_strconcat(entry != NULL && (*entry == '-' || *entry == '@') ? "./" : "",
	                                   entry != NULL ? entry : "main", NULL);
	if (optional || (entry != NULL && root_has(build->folder, entry)))
		return TRUE;
	if (entry != NULL)
		return fail_with(error, ERROR_CONTENT, "the main file, %s, is missing", entry);
	if (build->detail->sources->len == 0 && language != NULL && language->extensions != NULL)
		return fail_with(error, ERROR_CONTENT, "there is no %s source among the files: no name ends in %s",
		                 language->name, language->extensions[0]);
	if (build->detail->sources->len == 0)
		return fail_with(error, ERROR_CONTENT, "there is no %s source among the files",
		                 language != NULL ? language->name : "runnable");
	return fail_with(error, ERROR_CONTENT,
	                 "there are several sources: call the one that starts the program main");
}

static gboolean check_source(const Data *source, const BuildOptions *options, GError **error)
{
	gint64 most_kb = options->source_kb > 0 ? options->source_kb : SOURCE_MAX_KB;
	TreeSize size = {};
	gboolean is_folder = source->path != NULL && g_file_test(source->path, G_FILE_TEST_IS_DIR);
	auto_fd int fd = is_folder ? -1 : data_open(source, error);

	/* Copying follows links. An author's may lead elsewhere in the package; a stranger's could fetch the
	 * answers. */
	if (is_folder && !options->cache && !walk_check_contained(source->path, error))
		return FALSE;
	if (is_folder ? !tree_measure(source, &size, error) : fd < 0)
		return FALSE;
	if (!is_folder)
		size.bytes = file_size(fd);
	if (size.bytes > most_kb * 1024)
		return fail_with(error, ERROR_CONTENT, "the source is over the limit of %" G_GINT64_FORMAT " KiB",
		                 most_kb);
	if (size.files > SOURCE_MAX_FILES)
		return fail_with(error, ERROR_CONTENT, "the source is over the limit of %d files",
		                 SOURCE_MAX_FILES);
	return TRUE;
}

static gboolean copy_supply(const Build *build, GError **error)
{
	const Language *language = build->language;

	if (language == NULL || language->supply == NULL)
		return TRUE;

	g_autofree char *path = toolchain_supply(language, error);

	return path != NULL && copy_in(build, &(Data){ .path = path }, language->supply, error);
}

static gboolean copy_archive(const Build *build, const Program *program, GError **error)
{
	g_autoptr(TempFolder) folder = temp_folder_new(error);

	if (folder == NULL || !archive_unpack(&program->source, folder, &archive_submission_limits, error))
		return FALSE;

	g_autofree char *inner =
		archive_unwrap(folder, program->entry != NULL ? program->entry : build->language->entry);

	return copy_in(build, &(Data){ .path = inner }, ".", error);
}

static gboolean lacks_extension(const Program *program)
{
	const Language *language = program->language;

	if (!program->needs_extension || program->name == NULL || language == NULL ||
	    language->extensions == NULL || language->force_extension)
		return FALSE;

	g_autofree char *lower = g_ascii_strdown(program->name, -1);

	return language_extension_of(language, program->name) == NULL &&
	       language_extension_of(language, lower) == NULL;
}

/* Sets *lone to the name that a single source was given. */
static gboolean copy_source(const Build *build, const Program *program, char **lone, GError **error)
{
	const Data *source = &program->source;
	const Language *language = build->language;

	if (source->path != NULL && g_file_test(source->path, G_FILE_TEST_IS_DIR))
		return copy_in(build, source, ".", error);
	if (language != NULL && archive_recognise(source))
		return copy_archive(build, program, error);
	if (language != NULL && language->overlays != NULL && language->entry == NULL)
		return fail_with(error, ERROR_CONTENT, "%s takes only archives, since it has no entry point",
		                 language->name);
	if (language != NULL && lacks_extension(program))
		return fail_with(error, ERROR_CONTENT, "the name of a %s source must end in %s", language->name,
		                 language->extensions[0]);
	*lone = lone_name(build, program);
	return copy_in(build, source, *lone, error);
}

gboolean build_place_sources(Build *build, const Program *program, const Rules *rules, const BuildOptions *options,
                             GError **error)
{
	g_autofree char *lone = NULL;

	if (!check_source(&program->source, options, error) || !copy_source(build, program, &lone, error) ||
	    !copy_included(build, program->included, error) || !copy_included(build, rules->included, error) ||
	    !copy_supply(build, error) || !build_list_sources(build, error))
		return FALSE;
	for (guint i = 0; build->language != NULL && i < build->detail->sources->len; i++)
		if (!fit_encoding(build, build->detail->sources->pdata[i], error))
			return FALSE;
	return choose_entry(build, program, lone, error);
}

gboolean folder_replace(const char *folder, const Box *box, const char *path, GError **error)
{
	g_autoptr(GPtrArray) old = folder_list(AT_FDCWD, folder, error);
	/* Inside the folder, so that renaming never crosses file systems. */
	g_autofree char *staging = g_build_filename(folder, ".new-XXXXXX", NULL);

	if (old == NULL)
		return FALSE;
	if (g_mkdtemp(staging) == NULL)
		return fail_errno(error, "%s", staging);

	g_autofree char *fresh = g_build_filename(staging, "files", NULL);
	gboolean ok = box_copy_out(box, path, fresh, error);

	for (guint i = 0; ok && i < old->len; i++) {
		g_autofree char *stale = g_build_filename(folder, old->pdata[i], NULL);

		folder_remove(stale);
	}
	ok = ok && folder_move_contents(fresh, folder, error);
	folder_remove(staging);
	return ok;
}
