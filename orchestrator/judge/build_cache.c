/* Authors' programs are compiled once for each source, toolchain and command. */
#include "box/tree.h"
#include "config.h"
#include "formats/digest.h"
#include "judge/build_detail.h"
#include "judge/toolchain.h"

#include <fcntl.h>

typedef struct {
	Build *build;
	gboolean called;
	GError *error;
} Filling;

char *build_key(const Build *build, const Step *step, const char *folder, GError **error)
{
	const Language *language = build->language;
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *compiler = toolchain_stamp(language, &language->compile, build->root);
	g_autofree char *runtime = toolchain_stamp(language, &language->run, build->root);

	digest_add_words(digest, (char *[]){ VERSION, language->id, compiler, runtime, NULL });
	digest_add_words(digest, step->command);
	digest_add_words(digest, step->environment);
	digest_add_words(digest, language->programs);
	digest_add_words(digest, build->detail->flags);
	return digest_add_data(digest, &(Data){ .path = (char *)folder }, error) ? digest_finish(digest) : NULL;
}

static char *program_key(const Build *build, GError **error)
{
	g_autofree char *base =
		build_key(build, &build->language->compile,
	                  build->detail->overlay != NULL ? build->detail->overlay : build->folder, error);
	g_autofree char *script = g_strdup(build->detail->compile_script);
	g_autoptr(Digest) digest = digest_new();

	if (base == NULL)
		return NULL;
	digest_add_text(digest, base);
	digest_add_text(digest, build->detail->entry);
	return script == NULL || digest_add_data(digest, &(Data){ .path = script }, error) ? digest_finish(digest)
	                                                                                   : NULL;
}

static gboolean copy_tree(const char *from, const char *to, const char *name, GError **error)
{
	auto_fd int fd = open(to, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	return tree_copy_in(&(Data){ .path = (char *)from }, fd, name, FALSE, error);
}

/* A failure is never kept: its cause may pass. */
static gboolean compile_into(const char *folder, gpointer data)
{
	Filling *filling = data;
	Build *build = filling->build;
	auto_fd int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	filling->called = TRUE;
	return build_compile(build, &filling->error) && build->ok &&
	       copy_tree(build->folder, folder, "files", NULL) &&
	       file_put(fd, "program", build->program, strlen(build->program), NULL) &&
	       file_put(fd, "log", g_bytes_get_data(build->log, NULL), g_bytes_get_size(build->log), NULL);
}

static gboolean restore(Build *build, const char *folder)
{
	g_autofree char *files = g_build_filename(folder, "files", NULL);
	g_autofree char *program_path = g_build_filename(folder, "program", NULL);
	g_autofree char *log_path = g_build_filename(folder, "log", NULL);
	g_autofree char *program = NULL;
	g_autofree char *log = NULL;
	gsize size;

	if (!g_file_get_contents(program_path, &program, NULL, NULL) ||
	    !g_file_get_contents(log_path, &log, &size, NULL) || !copy_tree(files, build->folder, ".", NULL))
		return FALSE;
	g_bytes_unref(build->log);
	build->log = g_bytes_new(log, size);
	build->program = g_steal_pointer(&program);
	build->ok = build->ran = TRUE;
	return TRUE;
}

gboolean build_compile_cached(Build *build, GError **error)
{
	g_autofree char *key = program_key(build, error);
	Filling filling = { .build = build };

	if (key == NULL)
		return FALSE;

	g_autoptr(CacheEntry) entry = cache_obtain(key, TRUE, compile_into, &filling);

	if (filling.error != NULL) {
		g_propagate_error(error, filling.error);
		return FALSE;
	}
	return filling.called || (entry != NULL && restore(build, cache_entry_path(entry))) ||
	       build_compile(build, error);
}
