/* HTTP, with a thread for each connection, so that a handler may block. It knows nothing of judging. */
#pragma once

#include "service/service.h"
#include "service/tokens.h"

#define HTTP_MAX_CONNECTIONS 2000

typedef struct Request Request;
typedef void (*Handler)(Request *request);

typedef enum { FOR_ANYONE, FOR_USERS, FOR_ADMINS } Access;

typedef struct {
	const char *method;
	const char *path; /* with at most one star, which stands for a whole segment */
	Access access;
	Handler handler;
} Route;

struct Request {
	Service *service;
	Caller caller;
	char *segment; /* what the star stood for */
	GString *body;

	const Route *route;
	struct MHD_Connection *connection;
	struct MHD_Response *response;
	guint status;
};

typedef struct {
	const char *address;           /* HOST:PORT */
	const char *certificate, *key; /* files; NULL for plain HTTP */
} Listening;

/* Serves until the process ends, and returns the URL. `routes` ends with an empty row. */
char *http_start(Service *service, const Listening *listening, const Route *routes, gboolean *loopback,
                 GError **error);

/* NULL if it is absent. */
const char *request_header(const Request *request, const char *name);
const char *request_query(const Request *request, const char *name);

/* A handler calls one of these, and may then add headers. The first two take their value. */
void reply_text(Request *request, guint status, const char *type, char *text);
void reply_json(Request *request, guint status, cJSON *value);
void reply_bytes(Request *request, const char *type, GBytes *bytes);
void reply_refusal(Request *request, guint status, const char *code, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* ERROR_USAGE is "not found". Of any other error, the cause goes only to the log. */
void reply_error(Request *request, const GError *error);

void reply_header(Request *request, const char *name, const char *value);
void reply_retry_after(Request *request, gint64 seconds);

#define TYPE_JSON "application/json"
