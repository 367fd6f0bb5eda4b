#include "service/routes.h"

#include "config.h"
#include "report/page.h"
#include "service/metrics.h"
#include "service/values.h"

#include <microhttpd.h>

#define TYPE_HTML "text/html; charset=utf-8"

static void reply_file(Request *request, const char *name, const char *type, const char *preamble)
{
	g_autofree char *path = g_build_filename(DATA_DIR, "service", name, NULL);
	g_autofree char *text = NULL;
	g_autoptr(GError) error = NULL;

	if (g_file_get_contents(path, &text, NULL, &error))
		reply_text(request, MHD_HTTP_OK, type, g_strconcat(preamble, text, NULL));
	else
		reply_error(request, error);
}

static void get_page(Request *request)
{
	reply_file(request, "index.html", TYPE_HTML, "");
	reply_header(
		request, "Content-Security-Policy",
		"default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; frame-src 'self'; "
		"img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'");
}

/* The page puts a statement into this empty document, where an author's HTML can neither run nor load anything. */
static void get_frame(Request *request)
{
	reply_text(request, MHD_HTTP_OK, TYPE_HTML, g_strdup("<!DOCTYPE html>\n<title>Statement</title>\n"));
	reply_header(request, "Content-Security-Policy",
	             "sandbox allow-same-origin; default-src 'none'; style-src 'unsafe-inline'; img-src data:; "
	             "base-uri 'none'; form-action 'none'; frame-ancestors 'self'");
}

static void get_script(Request *request)
{
	reply_file(request, "page.js", "text/javascript; charset=utf-8", "");
}

static void get_style(Request *request)
{
	reply_file(request, "page.css", "text/css; charset=utf-8", page_style);
}

static void get_openapi(Request *request)
{
	reply_file(request, "openapi.json", TYPE_JSON, "");
}

static void get_health(Request *request)
{
	Service *service = request->service;
	gboolean stores = database_is_well(service->database), queues = !g_atomic_int_get(&service->broker_down);
	cJSON *health = cJSON_CreateObject();

	json_add_text(health, "status", stores && queues ? "ok" : "failing");
	json_add_text(health, "database", stores ? "ok" : "failing");
	json_add_text(health, "queue", queues ? "ok" : "failing");
	reply_json(request, stores && queues ? MHD_HTTP_OK : MHD_HTTP_SERVICE_UNAVAILABLE, health);
}

static void get_metrics(Request *request)
{
	g_autoptr(GError) error = NULL;
	char *text = metrics_text(request->service, &error);

	if (text != NULL)
		reply_text(request, MHD_HTTP_OK, "text/plain; version=0.0.4; charset=utf-8", text);
	else
		reply_error(request, error);
}

static void get_me(Request *request)
{
	cJSON *me = cJSON_CreateObject();

	json_add_text(me, "user", request->caller.name);
	json_add_text(me, "role", request->caller.admin ? "admin" : "user");
	reply_json(request, MHD_HTTP_OK, me);
}

const Route routes[] = {
	{ "GET", "/api/submissions/*", FOR_USERS, get_submission },
	{ "GET", "/api/submissions/*/source", FOR_USERS, get_source },
	{ "GET", "/api/submissions", FOR_USERS, get_submissions },
	{ "POST", "/api/judge", FOR_USERS, post_judge },
	{ "GET", "/api/me", FOR_USERS, get_me },
	{ "GET", "/api/problems", FOR_USERS, get_problems },
	{ "GET", "/api/problems/*", FOR_USERS, get_problem },
	{ "POST", "/api/problems/*/rejudge", FOR_ADMINS, post_rejudge_problem },
	{ "POST", "/api/submissions/*/rejudge", FOR_ADMINS, post_rejudge_submission },
	{ "GET", "/health", FOR_ANYONE, get_health },
	{ "GET", "/metrics", FOR_ANYONE, get_metrics },
	{ "GET", "/openapi.json", FOR_ANYONE, get_openapi },
	{ "GET", "/", FOR_ANYONE, get_page },
	{ "GET", "/frame", FOR_ANYONE, get_frame },
	{ "GET", "/page.js", FOR_ANYONE, get_script },
	{ "GET", "/page.css", FOR_ANYONE, get_style },
	{ 0 },
};
