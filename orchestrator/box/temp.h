#pragma once

#include "box/files.h"

/*
 * A new folder that runs can be shown, inside one that is private to this process. Whatever is
 * left there goes when the process exits or is interrupted.
 */
char *temp_folder_new(GError **error);
/* Removes the folder and frees its name. */
void temp_folder_free(char *path);

typedef char TempFolder;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TempFolder, temp_folder_free)
