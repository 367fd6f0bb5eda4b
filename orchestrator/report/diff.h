/* Lines up the shown parts of an output and of the expected one. */
#pragma once

#include "report/view.h"

#define DIFF_MAX_LINES 400

typedef struct {
	const char *text; /* NULL where this side has no such line */
	gsize size;       /* without the newline */
	gint64 number, offset;
	gsize from, to; /* the bytes that differ from the other side's */
} DiffLine;

typedef struct {
	DiffLine answer, output;
	gboolean same;
} DiffRow;

typedef struct {
	GArray *rows;  /* DiffRow; they point into the excerpts */
	gboolean more; /* a file goes on after the last row */
} Diff;

Diff diff_new(const Excerpt *answer, const Excerpt *output);
void diff_clear(Diff *diff);
const DiffRow *diff_row(const Diff *diff, guint index);
/* The first row that differs at or after a byte of the output, or NULL. A checker may forgive earlier ones. */
const DiffRow *diff_first(const Diff *diff, gint64 output_offset);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Diff, diff_clear)
