/* Small problems, judged by the installed cagejudge as a user would have it done. Programs are in bash. */
#pragma once

#include "check.h"

typedef struct {
	char *printed; /* standard output and standard error */
	cJSON *json;   /* NULL if that was not asked for, or does not parse */
	char *verdict; /* empty if there is none */
	char *kept;    /* the folder of reports and logs */
} Judged;

/* A MOJ package beneath `parent`. Test N holds the number N, and expects `answer`. */
char *test_package(const char *parent, guint tests, const char *answer);
/* Puts a script at scripts/NAME. */
void put_script(const char *package, const char *name, const char *text);
void put_referee(const char *package, const char *text);
char *put_source(const char *text);

/* More options follow, up to a NULL. */
Judged judge(const char *package, const char *text, ...) G_GNUC_NULL_TERMINATED;
/* Whether any of its reports and logs holds the text. */
gboolean judged_shows(const Judged *judged, const char *text);
