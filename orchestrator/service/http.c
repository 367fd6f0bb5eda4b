#include "service/http.h"

#include "box/files.h"
#include "formats/text.h"
#include "model/error.h"
#include "service/address.h"
#include "service/clients.h"
#include "service/metrics.h"
#include "service/values.h"

#include <microhttpd.h>
#include <sys/resource.h>

#define BEARER "Bearer "
/* A client that sends a refused body without asking first reads our answer only once it is through. */
#define DRAIN_MAX_BYTES ((gint64)64 * 1024 * 1024)
#define THREAD_STACK_BYTES ((size_t)2 * 1024 * 1024)
#define SPARE_DESCRIPTORS 400

static const Route *all_routes;

static gboolean matches(const char *pattern, const char *path, char **segment)
{
	const char *star = strchr(pattern, '*');
	gsize before = star != NULL ? (gsize)(star - pattern) : 0, length;

	if (star == NULL || strncmp(pattern, path, before) != 0)
		return star == NULL && g_str_equal(pattern, path);
	length = strcspn(path + before, "/");
	if (length == 0 || !g_str_equal(star + 1, path + before + length))
		return FALSE;
	g_free(*segment);
	*segment = g_strndup(path + before, length);
	return TRUE;
}

static gboolean find_route(Request *request, const char *method, const char *path)
{
	const Route *other = NULL;

	for (const Route *route = all_routes; route->path != NULL; route++) {
		if (!matches(route->path, path, &request->segment))
			continue;
		if (g_str_equal(route->method, g_str_equal(method, "HEAD") ? "GET" : method)) {
			request->route = route;
			return TRUE;
		}
		other = route;
	}
	if (other == NULL) {
		reply_refusal(request, MHD_HTTP_NOT_FOUND, "not_found", "there is no such path; see /openapi.json");
		return FALSE;
	}
	reply_refusal(request, MHD_HTTP_METHOD_NOT_ALLOWED, "bad_method", "this path takes %s", other->method);
	reply_header(request, "Allow", other->method);
	return FALSE;
}

static gboolean authorise(Request *request)
{
	const char *header = request_header(request, "Authorization");
	g_autoptr(GError) error = NULL;

	if (header != NULL && g_ascii_strncasecmp(header, BEARER, strlen(BEARER)) == 0 &&
	    !token_identify(request->service->database, header + strlen(BEARER), &request->caller, &error)) {
		reply_error(request, error);
	} else if (request->caller.user_id == 0) {
		reply_refusal(request, MHD_HTTP_UNAUTHORIZED, "bad_token",
		              "the token is missing, wrong or revoked");
		reply_header(request, "WWW-Authenticate", "Bearer");
	} else if (request->route->access == FOR_ADMINS && !request->caller.admin) {
		reply_refusal(request, MHD_HTTP_FORBIDDEN, "forbidden", "this needs an admin's token");
	}
	return request->response == NULL;
}

static gboolean check_size(Request *request, gint64 size)
{
	int most_kb = request->service->settings.max_body_kb;

	if (size > (gint64)(request->route->access == FOR_ANYONE ? 0 : most_kb) * 1024)
		reply_refusal(request, MHD_HTTP_CONTENT_TOO_LARGE, "too_large", "a body may have at most %d KiB",
		              most_kb);
	return request->response == NULL;
}

static Client *client_of(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
}

static enum MHD_Result respond(Request *request)
{
	client_set(client_of(request->connection), CLIENT_SERVED);
	if (request->response == NULL)
		request->route->handler(request);
	metrics_count_response(request->status);
	return MHD_queue_response(request->connection, request->status, request->response);
}

static enum MHD_Result on_headers(Request *request, const char *method, const char *path)
{
	gint64 size = count_parse(request_header(request, "Content-Length"));

	client_set(client_of(request->connection), CLIENT_SENDING);
	if (find_route(request, method, path) && (request->route->access == FOR_ANYONE || authorise(request)) &&
	    check_size(request, size))
		return MHD_YES;
	return size > DRAIN_MAX_BYTES || request_header(request, "Expect") != NULL ? respond(request) : MHD_YES;
}

static enum MHD_Result on_request(void *service, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version [[maybe_unused]], const char *piece,
                                  size_t *size, void **state)
{
	Request *request = *state;

	if (request == NULL) {
		*state = request = g_new(Request, 1);
		*request = (Request){ .service = service, .connection = connection, .body = g_string_new(NULL) };
		return on_headers(request, method, path);
	}
	if (*size == 0)
		return respond(request);
	if (request->response == NULL && check_size(request, (gint64)(request->body->len + *size)))
		g_string_append_len(request->body, piece, (gssize)*size);
	*size = 0;
	return MHD_YES;
}

static void on_completed(void *data [[maybe_unused]], struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode how [[maybe_unused]])
{
	g_autofree Request *request = g_steal_pointer(state);

	client_set(client_of(connection), CLIENT_IDLE);
	if (request == NULL)
		return;
	if (request->response != NULL)
		MHD_destroy_response(request->response);
	g_string_free(request->body, TRUE);
	g_free(request->segment);
}

static void on_connection(void *data [[maybe_unused]], struct MHD_Connection *connection, void **client,
                          enum MHD_ConnectionNotificationCode event)
{
	if (event == MHD_CONNECTION_NOTIFY_STARTED)
		*client = client_new(
			MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
	else
		client_free(*client);
}

/* Clients must never take the descriptors that judging needs. */
static guint connection_limit(void)
{
	struct rlimit files = {};

	getrlimit(RLIMIT_NOFILE, &files);
	files.rlim_cur = files.rlim_max;
	setrlimit(RLIMIT_NOFILE, &files);
	return (guint)MIN(HTTP_MAX_CONNECTIONS, MAX(files.rlim_cur, 2 * SPARE_DESCRIPTORS) - SPARE_DESCRIPTORS);
}

static gboolean start_daemon(Service *service, int fd, char *certificate, char *key, GError **error)
{
	const struct MHD_OptionItem tls[] = {
		{ MHD_OPTION_HTTPS_MEM_CERT, 0, certificate },
		{ MHD_OPTION_HTTPS_MEM_KEY, 0, key },
		{ MHD_OPTION_HTTPS_PRIORITIES, 0, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1" },
		{ MHD_OPTION_END, 0, NULL },
	};
	guint most = connection_limit();
	unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_POLL_INTERNAL_THREAD | MHD_USE_ITC;

	clients_start(service->settings.timeout_s, most, key == NULL);
	/* The library's own timeout is for a client that does not read its response. */
	if (MHD_start_daemon(flags | (key != NULL ? MHD_USE_TLS : 0), 0, NULL, NULL, on_request, service,
	                     MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_LIMIT, most,
	                     MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)service->settings.timeout_s + 5,
	                     MHD_OPTION_THREAD_STACK_SIZE, THREAD_STACK_BYTES, MHD_OPTION_NOTIFY_COMPLETED,
	                     on_completed, NULL, MHD_OPTION_NOTIFY_CONNECTION, on_connection, NULL,
	                     MHD_OPTION_ARRAY, key != NULL ? tls : &tls[G_N_ELEMENTS(tls) - 1],
	                     MHD_OPTION_END) != NULL)
		return TRUE;
	if (key != NULL)
		return fail_with(error, ERROR_USAGE,
		                 "cannot serve TLS: the certificate and its key must match, and be PEM");
	return fail_errno(error, "cannot start the HTTP server");
}

char *http_start(Service *service, const Listening *listening, const Route *routes, gboolean *loopback,
                 GError **error)
{
	g_autofree char *certificate = NULL, *key = NULL, *address = NULL;
	int fd;

	if (listening->key != NULL && ((certificate = text_read(listening->certificate, error)) == NULL ||
	                               (key = text_read(listening->key, error)) == NULL))
		return NULL;
	all_routes = routes;
	fd = address_listen(listening->address, &address, error);
	if (fd < 0 || !start_daemon(service, fd, certificate, key, error))
		return NULL;
	*loopback = address_is_loopback(address);
	return g_strconcat(key != NULL ? "https://" : "http://", address, NULL);
}
