/* Test data, as a file or inline. With neither it is absent, and reads as empty. */
#pragma once

#include <glib.h>

typedef struct {
	char *path;
	GBytes *bytes;
} Data;

/* A file or folder that is copied into a working folder, under a relative name ("." for its top). */
typedef struct {
	Data data;
	char *name;
} NamedData;

gboolean data_is_set(const Data *data);
void data_clear(Data *data);

/* Appends to a list of NamedData, which is made if *list is NULL. Returns the new entry. */
NamedData *named_data_add(GPtrArray **list, const char *name, const char *path);
