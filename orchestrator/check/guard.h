/* Finds banned calls in source code, by token. It is a rule of a problem and no defence: a macro gets past it. */
#pragma once

#include "check/lexer.h"

#define GUARD_MAX_FINDINGS 50
#define GUARD_MAX_TOKENS 30

typedef enum {
	BAN_CALL,   /* tokens before "(", and not after one of Guard.not_after */
	BAN_NAME,   /* tokens anywhere in the code */
	BAN_IMPORT, /* a module after "import" or "from", or as a string given to those or to require() */
} BanKind;

typedef struct {
	Dialect dialect;
	GStrv not_after; /* such as "." and "def" */
	GStrv headers;   /* extensions of files that hold code, beside the language's own */
	GPtrArray *bans;
} Guard;

typedef struct {
	BanKind kind;
	const char *rule;   /* as it was given to guard_ban(); the guard owns it */
	gsize line, column; /* from 1; the column counts characters */
} Finding;

/* It knows no comments and no strings, and bans nothing. Fill the dialect before the first ban. */
Guard *guard_new(void);
void guard_free(Guard *guard);
/* FALSE if the text holds no token, or too many. */
gboolean guard_ban(Guard *guard, BanKind kind, const char *text);

/* The first Findings, in order. No source is an error. */
GArray *guard_scan(const Guard *guard, Span source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Guard, guard_free)
