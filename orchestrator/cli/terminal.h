/*
 * Colour and progress. Neither leaves a terminal in a state that needs undoing, so Ctrl-C needs no
 * handler: the process dies of it, the cage ends the runs, and box/temp.h removes the files.
 */
#pragma once

#include <glib.h>
#include <stdio.h>

typedef enum { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW } Ink;

/* Whether it is a terminal, and not a dumb one. */
gboolean terminal_can_redraw(FILE *stream);
/* The same, unless NO_COLOR is set. */
gboolean terminal_has_colour(FILE *stream);
/* Prints text that may be a stranger's: control characters other than newline and tab are made visible. */
void terminal_print(FILE *stream, Ink ink, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* One line on standard error, if that is a terminal. It replaces the last one; terminal_print() clears it. */
void progress_show(const char *format, ...) G_GNUC_PRINTF(1, 2);
void progress_clear(void);
