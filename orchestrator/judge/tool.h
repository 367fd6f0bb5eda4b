/* An author's programs: checkers, referees and graders. */
#pragma once

#include "judge/judging.h"

/* The most of a tool's words that is kept. */
#define TOOL_MESSAGE_MAX ((gsize)16 * 1024)

/* Builds it in the problem's root, or else on the host. One that does not compile is ERROR_PROBLEM. */
Build *tool_build(const Problem *problem, const Program *program, GError **error);
/* Fills judging->tools with all that the problem needs for the submission's language. */
gboolean tools_build(Judging *judging, GError **error);
/* What runs a tool, without arguments. */
Spec *tool_spec(const Judging *judging, const Program *program, const Limits *limits);

/* The start of what a tool wrote, as text. NULL for nothing. */
char *tool_text(GBytes *bytes);
/* "the checker was ended by exit code 9", and its last words. */
char *tool_failure(const char *role, Box *box);
/* A decimal number, with nothing but white space around it. */
gboolean tool_parse_number(const char *text, double *number);
