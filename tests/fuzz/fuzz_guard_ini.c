/* The input is a language's guard.ini, and then the source that it guards. */
#include "box/files.h"
#include "box/temp.h"
#include "formats/guard_file.h"

#include <fcntl.h>

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autoptr(TempFolder) home = temp_folder_new(NULL);
	g_autofree char *path = g_build_filename(home, "guard.ini", NULL);
	g_autoptr(GError) error = NULL;
	g_autoptr(Guard) guard = NULL;

	g_assert_true(file_put(AT_FDCWD, path, bytes, size, NULL));
	guard = guard_load(&(Language){ .home = home }, &error);
	g_assert_true((guard == NULL) == (error != NULL));
	if (guard != NULL)
		g_array_unref(guard_scan(guard, (Span){ bytes, size }));
	return 0;
}
