/* What the host's /proc says of a probe. Nothing here takes the probe's word. */
#pragma once

#include "run.h"

typedef struct {
	char *device, *source, *point; /* source is the folder within the device */
	char *options;                 /* with a comma on both sides of each */
	char *type;
	gboolean propagates;
} Mount;

/* The pids of those that have this among their arguments. */
GArray *processes_marked(const char *mark);
/* The pid of the probe's first process. */
pid_t pid_of(const Run *run);
/* Its processes and their threads. */
guint count_tasks(const Run *run);
/* A line of /proc/PID/status, such as "Uid:"; empty if there is none. */
char *status_of(pid_t pid, const char *key);
pid_t parent_of(pid_t pid);
/* Tells a process from a later one with its pid. NULL once it has died. */
char *birth_of(pid_t pid);
gboolean has_terminal(pid_t pid);
/* Its cgroup's folder: for a controller of v1, or its only one on v2. */
char *cgroup_of(pid_t pid, const char *controller);

GPtrArray *mounts_of(pid_t pid);
/* The last mount at that point, or NULL. */
const Mount *mount_at(const GPtrArray *mounts, const char *point);
gboolean mount_is_harmless(const Mount *mount); /* ro, nosuid and nodev */
