/* One test's part of a result's page. */
#pragma once

#include "report/view.h"

/* A line with the name, the verdict, the time against its limit and the memory. */
void html_test_row(GString *page, const TestView *test);
/* The same line, which unfolds to the test's messages and data if it has any. */
void html_test_in_full(GString *page, const TestView *test, gboolean unfolded);

/* Text as it is in a <pre>, with an ellipsis if it goes on. */
void html_block(GString *page, const char *class, Shown shown);
