/*
 * What is remembered of one attempt between runs: its build, and each case under a key of all that decides it.
 * It is a file of its own, replaced whole, so an interruption costs only the attempts under way.
 */
#pragma once

#include "classroom/roster.h"

/* How much of a program's output, and of its errors, is kept. */
#define MEMO_EXCERPT_BYTES 1000

/* What is the same for all attempts at a task. */
typedef struct {
	char *build;
	GStrv cases;
} TaskKeys;

TaskKeys *task_keys_new(const Task *task, GError **error);
void task_keys_free(TaskKeys *keys);

typedef struct Memo Memo;

/* The name of the attempt's file. */
char *memo_name(const Attempt *attempt);
/* It starts empty if `path` is NULL, or names no memo of this very source and build. */
Memo *memo_open(const char *path, const TaskKeys *keys, GBytes *source);
void memo_free(Memo *memo);
/* Whether nothing is left to run. */
gboolean memo_is_complete(const Memo *memo);

/* Runs what the memo lacks. What ran before a fault of the judge is kept; the fault never is. */
gboolean memo_complete(Memo *memo, const Problem *problem, const Program *program, GError **error);
gboolean memo_save(const Memo *memo, const char *path, GError **error);
/* The result of a complete memo, under the problem's present penalties. */
Result *memo_result(const Memo *memo, const Problem *problem, const Program *program);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Memo, memo_free)
