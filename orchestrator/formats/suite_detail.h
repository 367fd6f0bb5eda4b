/* What the parts of the suite loader share. */
#pragma once

#include "check/node.h"
#include "formats/suite.h"

#define SUITE_MAX_POINTS 1e12

typedef struct {
	Problem *problem;
	GHashTable *groups;   /* id to Group */
	GHashTable *checkers; /* a checker's JSON to the Checker, or to NULL if it is faulty */
	Test defaults;
	guint first_case; /* the index of the first test that is not the sample */
} Suite;

/* suite_cases.c */
void suite_read_defaults(Suite *suite, const Node *defaults);
void suite_read_sample(Suite *suite, const Node *record);
void suite_read_cases(Suite *suite, const Node *cases);

/* suite_groups.c. The last two need a suite without faults. */
void suite_read_groups(Suite *suite, const Node *groups);
void suite_check_groups(const Suite *suite, const Node *groups);
void suite_share_points(const Suite *suite, const Node *groups, const Node *cases);
void suite_order_cases(const Suite *suite);

/* An object's "id", or the fallback. NULL after noting a fault. */
const char *suite_read_id(const Node *object, const char *fallback, GHashTable *taken);
