/* The frame and the style that all our pages share; page_style.c lists the classes. */
#pragma once

#include "model/verdict.h"

/* Everything up to the content. The page may load nothing and run no script. `style` is more CSS, or NULL. */
GString *page_begin(const char *title, const char *style);
/* Closes the page, and returns its text. */
char *page_end(GString *page);

/* Appends `format` as it is, and each argument escaped. */
void page_printf(GString *page, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* The class that sets --tone, the colour of badges and bars, for an element and all inside it. */
const char *page_tone(Verdict verdict);
void page_badge(GString *page, Verdict verdict);
/* A bar that is full when `share` is 1. */
void page_bar(GString *page, double share);

extern const char page_style[];
