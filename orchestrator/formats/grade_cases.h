/* The test_cases of grade.yaml. Faults are noted in the file. */
#pragma once

#include "formats/grade.h"

/* Adds a test that has the limits and the exit rule of `model`. */
void grade_read_case(Task *task, const Yml *entry, const Test *model);

/* A scalar as it is written, so that NULL is a word. NULL where nothing is. */
const char *grade_text(const Yml *value);
const char *grade_text_at(const Yml *map, const char *key);
/* The same, and its absence is a fault. */
const char *grade_required_text(const Yml *map, const char *key);
/* How many items a list has. Anything else but nothing is a fault. */
guint grade_count(const Yml *list);
/* The value of a key even where that is empty, or NULL. */
const Yml *grade_member(const Yml *map, const char *key);
/* Whether an item of a list is a map with none but these keys. If not, that is a fault. */
gboolean grade_is_entry(const Yml *item, const char *keys);
