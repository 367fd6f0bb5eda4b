/*
 * probe MARK VERB [ARGUMENT...]
 *
 * What the stress suite runs, caged and bare. A verb aims only at the canaries that its arguments name, and
 * stops by itself, so it is harmless where a layer is missing. MARK lets the suite find its processes.
 */
#pragma once

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define KIB 1024L
#define MIB (1024 * KIB)

/* Each takes the arguments after the verb. */
typedef void Verb(char **arguments);

Verb probe_read, probe_scribble, probe_fill, probe_plant;                            /* files.c */
Verb probe_copy, probe_hold, probe_flood, probe_forge;                               /* streams.c */
Verb probe_connect, probe_pry, probe_canary, probe_store, probe_fetch;               /* neighbours.c */
Verb probe_multiply, probe_hog, probe_linger, probe_detach, probe_widen, probe_work; /* resources.c */
Verb probe_calls, probe_foreign, probe_crash;                                        /* calls.c */

/* An argument as a number, cut to `most`. */
long amount(const char *text, long most);
bool is(const char *text, const char *word);
/* Forks a child whose life is bounded too. */
pid_t fork_bounded(void);
/* Says "ready", and returns when the suite closes standard input. */
void stand_by(void);
void print_file(const char *path);
void put(int fd, const void *bytes, size_t size);
