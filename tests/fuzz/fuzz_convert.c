/* A statement in loose Markdown, which needs no pandoc. */
#include "author/convert.h"
#include "box/files.h"
#include "box/temp.h"

#include <fcntl.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autoptr(TempFolder) package = temp_folder_new(NULL);
	g_autofree char *path = g_build_filename(package, "enunciado.md", NULL), *markdown = NULL;
	g_autoptr(GError) error = NULL;

	g_assert_true(file_put(AT_FDCWD, path, bytes, size, NULL));
	markdown = convert_statement(package, path, &error);
	g_assert_true((markdown == NULL) == (error != NULL));
	if (markdown != NULL) {
		g_assert_true(*markdown == '%' && g_utf8_validate(markdown, -1, NULL));
		g_free(latex_leftovers(markdown));
	}
	return 0;
}
