/* The problem, the source and the options that several subcommands take. */
#pragma once

#include "judge/ready.h"

#define LANES_MAX 1024

/* Entries for a table of options. Each fills a field of these two, and refuses a bad value. */
extern LoadOptions cli_load_options;
extern JudgeOptions cli_judge_options;

gboolean cli_take_lanes(const char *option, const char *value, gpointer data, GError **error);
gboolean cli_take_time(const char *option, const char *value, gpointer data, GError **error);
gboolean cli_take_root(const char *option, const char *value, gpointer data, GError **error);

/* clang-format off */
#define OPTION_LANES { "lanes", 'j', 0, G_OPTION_ARG_CALLBACK, cli_take_lanes, "Run at most N programs at once", "N" }
#define OPTION_TIME { "time", 't', 0, G_OPTION_ARG_CALLBACK, cli_take_time, "Use this time limit", "SECONDS" }
#define OPTION_ROOT { "root", 0, G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, cli_take_root, \
	"Take compilers and libraries from this tree", "DIR" }
/* clang-format on */

/* problem_load_ready() under those options, saying on standard error what calibration does. */
Problem *cli_load_problem(const char *path, GError **error);
/* submission_load(), for which an unknown language is bad usage. */
Program *cli_load_source(const Problem *problem, const char *path, const char *language, GError **error);

/* Makes the folder that --out names. One that cannot be written is bad usage. */
gboolean cli_make_out(const char *path, GError **error);
