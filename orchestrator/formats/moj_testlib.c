#include "formats/moj.h"

#include "config.h"
#include "formats/languages.h"
#include "formats/text.h"
#include "model/error.h"

#define HOST_HEADER DATA_DIR "/mojtools/testlib/testlib.h"

static char *find_header(const char *source)
{
	g_autofree char *folder =
		g_file_test(source, G_FILE_TEST_IS_DIR) ? g_strdup(source) : g_path_get_dirname(source);
	g_autofree char *beside = g_build_filename(folder, "testlib.h", NULL);
	const char *places[] = { beside, g_getenv("TESTLIB_H"), HOST_HEADER, "/usr/local/include/testlib.h",
		                 "/usr/include/testlib.h" };

	for (size_t i = 0; i < G_N_ELEMENTS(places); i++)
		if (places[i] != NULL && g_file_test(places[i], G_FILE_TEST_IS_REGULAR))
			return g_strdup(places[i]);
	return NULL;
}

static gboolean includes_header(const char *source)
{
	g_autofree char *text = text_read(source, NULL);

	return text != NULL && g_regex_match_simple("^[ \t]*#[ \t]*include[ \t]*[<\"]testlib\\.h[>\"]", text,
	                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

gboolean moj_include_testlib(Program *program, GError **error)
{
	const char *source = program->source.path;
	g_autofree char *header = source != NULL ? find_header(source) : NULL;

	if (header != NULL)
		named_data_add(&program->included, "testlib.h", header);
	else if (source != NULL && includes_header(source))
		return fail_with(error, ERROR_PROBLEM,
		                 "%s needs testlib.h: copy that file, from mojtools/testlib or "
		                 "github.com/MikeMirzayanov/testlib, "
		                 "beside it or to " HOST_HEADER,
		                 source);
	return TRUE;
}

Program *moj_testlib_program(const char *path, GError **error)
{
	const Language *cpp = language_find("cpp", error);
	g_autoptr(Program) program = cpp != NULL ? program_new(path, cpp) : NULL;

	if (program == NULL || !moj_include_testlib(program, error))
		return NULL;
	program->flags = g_strsplit(
		"-O2 -static -std=gnu++17 -I. -include cassert -include cstring -include cstdint", " ", -1);
	return g_steal_pointer(&program);
}
