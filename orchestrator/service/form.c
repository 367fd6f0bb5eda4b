#include "service/form.h"

#include "model/error.h"

#include <nettle/base64.h>

/* A null counts as absent. */
static gboolean read_text(const cJSON *object, const char *key, const char **text, GError **error)
{
	const cJSON *value = member_of(object, key);

	*text = cJSON_GetStringValue(value);
	return *text != NULL || value == NULL || cJSON_IsNull(value) ||
	       fail_with(error, ERROR_USAGE, "\"%s\" must be a string", key);
}

static GBytes *decode(const char *text)
{
	size_t size = BASE64_DECODE_LENGTH(strlen(text));
	g_autofree guint8 *bytes = g_malloc(size + 1);
	struct base64_decode_ctx state;

	base64_decode_init(&state);
	if (!base64_decode_update(&state, &size, bytes, strlen(text), text) || !base64_decode_final(&state))
		return NULL;
	return g_bytes_new_take(g_steal_pointer(&bytes), size);
}

static gboolean read_source(Form *form, GError **error)
{
	const char *code, *encoded;

	if (!read_text(form->json, "code", &code, error) || !read_text(form->json, "code_base64", &encoded, error))
		return FALSE;
	if ((code == NULL) == (encoded == NULL))
		return fail_with(error, ERROR_USAGE, "give either \"code\" or \"code_base64\"");
	form->source = code != NULL ? g_bytes_new(code, strlen(code)) : decode(encoded);
	if (form->source == NULL)
		return fail_with(error, ERROR_USAGE, "\"code_base64\" is not Base64");
	return g_bytes_get_size(form->source) > 0 || fail_with(error, ERROR_USAGE, "the source is empty");
}

gboolean form_parse(const char *text, gsize size, Form *form, GError **error)
{
	const cJSON *wait;

	*form = (Form){ .json = json_parse(text, size, error) };
	if (form->json == NULL || !read_text(form->json, "problem", &form->problem, error) ||
	    !read_text(form->json, "language", &form->language, error) ||
	    !read_text(form->json, "filename", &form->filename, error))
		return FALSE;
	if (form->problem == NULL || (form->language == NULL && form->filename == NULL))
		return fail_with(error, ERROR_USAGE,
		                 "expected an object with \"problem\", \"language\" and \"code\"");
	if (form->filename != NULL && !name_is_plain(form->filename))
		return fail_with(
			error, ERROR_USAGE,
			"\"filename\" must be a short name with no folder, and start with neither '.' nor '-'");
	wait = member_of(form->json, "wait");
	if (wait != NULL && !cJSON_IsNull(wait) && !cJSON_IsBool(wait))
		return fail_with(error, ERROR_USAGE, "\"wait\" must be true or false");
	form->wait = !cJSON_IsFalse(wait);
	return read_source(form, error);
}

void form_clear(Form *form)
{
	g_clear_pointer(&form->json, cJSON_Delete);
	g_clear_pointer(&form->source, g_bytes_unref);
}
