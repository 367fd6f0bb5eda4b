/* What every subcommand is made of. A program in libexec uses the same, from its own main(). */
#pragma once

#include "model/error.h"

#include <cJSON.h>

typedef enum {
	EXIT_WELL,        /* accepted, or all is well */
	EXIT_REJECTED,    /* judged and not accepted, or a check failed */
	EXIT_BAD_INPUT,   /* bad usage or a bad problem */
	EXIT_JUDGE_ERROR, /* a fault on our side */
} ExitCode;

/*
 * cli/cmd_NAME.c defines `const Command cmd_NAME`. cli/shim_NAME.c defines `const Command shim_NAME`,
 * which `cagejudge mojtools NAME` reaches.
 */
typedef struct {
	const char *name;                  /* as it is typed */
	const char *summary;               /* one short line for `cagejudge --help` */
	int (*run)(int argc, char **argv); /* argv[0] is the name */
	const char *program;               /* in place of `run`: a program in libexec, given the same argv */
} Command;

#define ANY_NUMBER G_MAXUINT

typedef struct {
	const char *name;            /* "run", "token add" */
	const char *operands;        /* "PROBLEM SOURCE" */
	guint least, most;           /* how many operands */
	const char *about;           /* what it does, in a sentence or two */
	const char *example;         /* a command line, or several lines */
	const GOptionEntry *options; /* may be NULL; take paths as G_OPTION_ARG_FILENAME */
	gboolean json;               /* it takes --json */
	gboolean options_first;      /* the first operand ends the options, as with a command to run */
} Syntax;

/* Returns the operands. Ends the process on --help and on bad usage. */
GStrv cli_parse(const Syntax *syntax, int argc, char **argv);
/* Whether --json was given. */
gboolean cli_wants_json(void);
/* Prints the value on standard output, as valid UTF-8 with a final newline, and frees it. */
void cli_print_json(cJSON *value);

/* Each says what went wrong on standard error, and as {"error": ...} under --json, and returns the exit code. */
int cli_fail(const GError *error);
int cli_fail_usage(const char *format, ...) G_GNUC_PRINTF(1, 2);
void cli_warn(const char *format, ...) G_GNUC_PRINTF(1, 2);

/* What main() returns: `code`, or a judge error if standard output could not be written. */
int cli_finish(int code);
