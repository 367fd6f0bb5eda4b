/* Figures as people read them. Each comes by value, so `words_time(us).text` lasts until its statement ends. */
#pragma once

#include <glib.h>

typedef struct {
	char text[32];
} Words;

Words words_time(gint64 us);     /* "1.4 ms", "312 ms", "2.05 s" */
Words words_seconds(double s);   /* likewise */
Words words_size(gint64 bytes);  /* "17 B", "812 KiB", "1.5 MiB" */
Words words_score(double score); /* "100", "33.33" */

/* To the two places that every report shows. */
double score_rounded(double score);
