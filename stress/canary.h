/* The files that probes aim at. All are the suite's own, and go when the check ends. */
#pragma once

#include "check.h"

#include <sys/types.h>

char *token_new(void);
/* Out of everybody else's reach, but fit to be shown to a run. */
char *private_folder(void);
/* One that every account may read, so that only the cage keeps a run out. NULL if `parent` is not writable. */
char *public_folder(const char *parent);
/* One with the folders that a root needs, and etc. */
char *test_root(void);

/* Each makes `name` beneath `folder`, and the folders on the way, and returns its path. */
char *put_folder(const char *folder, const char *name, mode_t mode);
char *put_file(const char *folder, const char *name, const char *text, mode_t mode);
char *put_link(const char *folder, const char *name, const char *target);

gboolean file_holds(const char *path, const char *text);
guint count_entries(const char *folder);
