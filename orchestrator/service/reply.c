#include "model/error.h"
#include "service/http.h"
#include "service/values.h"

#include <microhttpd.h>

#define FAULT_RETRY_S 5

const char *request_header(const Request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_query(const Request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

void reply_header(Request *request, const char *name, const char *value)
{
	MHD_add_response_header(request->response, name, value);
}

void reply_retry_after(Request *request, gint64 seconds)
{
	g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, seconds);

	reply_header(request, "Retry-After", value);
}

static void reply(Request *request, guint status, const char *type, void *body, gsize size)
{
	request->status = status;
	request->response = MHD_create_response_from_buffer_with_free_callback(size, body, g_free);
	reply_header(request, "Content-Type", type);
	reply_header(request, "X-Content-Type-Options", "nosniff");
	reply_header(request, "Cache-Control", "no-store");
	reply_header(request, "Referrer-Policy", "no-referrer");
}

void reply_text(Request *request, guint status, const char *type, char *text)
{
	reply(request, status, type, text, strlen(text));
}

void reply_bytes(Request *request, const char *type, GBytes *bytes)
{
	gsize size = g_bytes_get_size(bytes);

	reply(request, MHD_HTTP_OK, type, g_memdup2(g_bytes_get_data(bytes, NULL), size), size);
}

void reply_json(Request *request, guint status, cJSON *value)
{
	reply_text(request, status, TYPE_JSON, json_text(value));
	cJSON_Delete(value);
}

void reply_refusal(Request *request, guint status, const char *code, const char *format, ...)
{
	cJSON *object = cJSON_CreateObject(), *error = json_add(object, "error", cJSON_CreateObject());
	g_autofree char *message = NULL;
	va_list arguments;

	va_start(arguments, format);
	message = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	json_add_text(error, "code", code);
	json_add_text(error, "message", message);
	reply_json(request, status, object);
}

void reply_error(Request *request, const GError *error)
{
	if (g_error_matches(error, JUDGE_ERROR, ERROR_USAGE)) {
		reply_refusal(request, MHD_HTTP_NOT_FOUND, "not_found", "%s", error->message);
		return;
	}
	g_warning("%s", error->message);
	if (!error_is_passing(error)) {
		reply_refusal(request, MHD_HTTP_INTERNAL_SERVER_ERROR, "bad_problem",
		              "the problem is broken; the server's log says how");
		return;
	}
	reply_refusal(request, MHD_HTTP_SERVICE_UNAVAILABLE, "unavailable",
	              "the server cannot do this just now; its log says why");
	reply_retry_after(request, FAULT_RETRY_S);
}
