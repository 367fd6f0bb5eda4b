/* Reading the host's settings, without privilege. */
#pragma once

#include <glib.h>

/* A small file's text without the white space around it, or NULL if it cannot be read. */
char *host_read(const char *format, ...) G_GNUC_PRINTF(1, 2);
/* What follows `key` on the line that starts with it, without the white space around it; NULL for none. */
char *host_field(const char *text, const char *key);
/* A figure of /proc/meminfo, such as "MemTotal:"; 0 if it is not there. */
guint64 host_memory_kb(const char *key);
gboolean host_has_cgroup_v2(void);
/* The folder of a process's cgroup: for that controller on v1, and its only one on v2. NULL for none. */
char *host_cgroup(GPid pid, const char *controller);
/* The first of a path and its parents that somebody but root could change, or NULL. */
char *host_untrusted_part(const char *path);
