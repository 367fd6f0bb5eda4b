/* A name that is taken stays beneath the folder. */
#include "unpack/unpack.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	g_autofree char *name = g_strndup(size > 0 ? (const char *)data : "", size);
	g_autofree char *path = NULL;

	if (entry_name_clean(name, size % 2 == 0, &path) != NULL || *path == '\0')
		return 0;

	g_autofree char *meant = g_strconcat("/top/", path, NULL);
	g_autofree char *resolved = g_canonicalize_filename(path, "/top");

	g_assert(strcmp(meant, resolved) == 0);
	return 0;
}
