/* The body of a request to judge. */
#pragma once

#include "service/values.h"

typedef struct {
	cJSON *json;
	const char *problem, *language, *filename; /* one of the last two may be NULL */
	GBytes *source;
	gboolean wait;
} Form;

/* An error's message is for the client. */
gboolean form_parse(const char *text, gsize size, Form *form, GError **error);
void form_clear(Form *form);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Form, form_clear)
