#include "formats/languages.h"
#include "service/form.h"
#include "service/job.h"
#include "service/package.h"
#include "service/routes.h"
#include "service/submissions.h"

#include <microhttpd.h>

#define WAIT_MAX_S 300
#define KEY_MAX_BYTES 200
#define LIST_DEFAULT 100
#define LIST_MAX 1000
#define BUSY_RETRY_S 5

/* Returns `absent` if there is no such parameter. Refuses the request, and returns -1, if it is out of range. */
static gint64 number_in_query(Request *request, const char *name, gint64 absent, gint64 most)
{
	const char *text = request_query(request, name);
	gint64 number = text != NULL ? count_parse(text) : absent;

	if (number >= 0 && number <= most)
		return number;
	reply_refusal(request, MHD_HTTP_BAD_REQUEST, "bad_request",
	              "%s must be a whole number from 0 to %" G_GINT64_FORMAT, name, most);
	return -1;
}

static gboolean verdict_in_query(Request *request, const char **verdict)
{
	*verdict = request_query(request, "verdict");
	if (*verdict != NULL && verdict_of_label(*verdict) == VERDICT_COUNT)
		reply_refusal(request, MHD_HTTP_BAD_REQUEST, "bad_request",
		              "verdict must be a label, such as Judge Error");
	return request->response == NULL;
}

static void reply_submission(Request *request, gint64 id, double wait_s, guint unfinished_status)
{
	g_autoptr(GError) error = NULL;
	gboolean done = FALSE;
	char *text = submission_describe(request->service, &request->caller, id, wait_s, &done, &error);

	if (text != NULL)
		reply_text(request, done ? MHD_HTTP_OK : unfinished_status, TYPE_JSON, text);
	else
		reply_error(request, error);
}

static const Language *choose_language(const Service *service, const Problem *problem, const Form *form)
{
	g_autoptr(GPtrArray) offered = offered_languages(service, problem);
	const Language *known = form->language != NULL ? language_find(form->language, NULL) : NULL;

	for (guint i = 0; i < offered->len; i++) {
		const Language *language = offered->pdata[i];

		if (form->language != NULL
		            ? language == known || g_ascii_strcasecmp(form->language, language->id) == 0
		            : language_extension_of(language, form->filename) != NULL)
			return language;
	}
	return NULL;
}

static void refuse_language(Request *request, const Problem *problem)
{
	g_autoptr(GPtrArray) offered = offered_languages(request->service, problem);
	g_autoptr(GString) ids = g_string_new(NULL);

	for (guint i = 0; i < offered->len; i++)
		g_string_append_printf(ids, "%s%s", i > 0 ? ", " : "", ((const Language *)offered->pdata[i])->id);
	reply_refusal(request, MHD_HTTP_BAD_REQUEST, "language_not_allowed",
	              "the language must be one of those that this problem takes here: %s", ids->str);
}

static void reply_admission(Request *request, const Admission *admission, gboolean wait)
{
	const Settings *settings = &request->service->settings;
	g_autofree char *location = g_strdup_printf("/api/submissions/%" G_GINT64_FORMAT, admission->id);

	switch (admission->answer) {
	case ADMITTED:
	case REPEATED:
		reply_submission(request, admission->id, wait ? WAIT_MAX_S : 0, MHD_HTTP_ACCEPTED);
		if (!wait && request->status == MHD_HTTP_OK)
			request->status = MHD_HTTP_ACCEPTED;
		reply_header(request, "Location", location);
		break;
	case KEY_IN_USE:
		reply_refusal(request, MHD_HTTP_CONFLICT, "key_in_use",
		              "this Idempotency-Key came with another submission");
		break;
	case RATE_LIMITED:
		reply_refusal(request, MHD_HTTP_TOO_MANY_REQUESTS, "rate_limited",
		              "at most %d submissions in %d s; try again in %" G_GINT64_FORMAT " s", settings->rate,
		              settings->rate_window_s, admission->retry_after_s);
		reply_retry_after(request, admission->retry_after_s);
		break;
	case QUEUE_FULL:
		reply_refusal(request, MHD_HTTP_SERVICE_UNAVAILABLE, "busy",
		              "the queue is full; try again shortly");
		reply_retry_after(request, BUSY_RETRY_S);
		break;
	}
}

static void admit(Request *request, const Form *form, const char *key, const Problem *problem,
                  const Language *language)
{
	const char *extension = language->extensions != NULL ? language->extensions[0] : NULL;
	g_autofree char *filename = g_strconcat("main", extension, NULL);
	gboolean own = g_ptr_array_find(problem->own_languages, language, NULL);
	Submission submission = { .problem = form->problem,
		                  .language = language->id,
		                  .filename = form->filename != NULL ? form->filename : filename,
		                  .route = own ? ROUTE_ANY : language->id,
		                  .key = key,
		                  .source = form->source };
	g_autoptr(GError) error = NULL;
	Admission admission;

	if (submission_add(request->service, &request->caller, &submission, &admission, &error))
		reply_admission(request, &admission, form->wait);
	else
		reply_error(request, error);
}

void post_judge(Request *request)
{
	Service *service = request->service;
	const char *key = request_header(request, "Idempotency-Key");
	g_auto(Form) form = {};
	g_autoptr(Edition) edition = NULL;
	g_autoptr(GError) error = NULL;
	const Language *language;

	if (key != NULL && !text_is_plain(key, KEY_MAX_BYTES))
		reply_refusal(request, MHD_HTTP_BAD_REQUEST, "bad_request",
		              "an Idempotency-Key is 1 to %d bytes of text", KEY_MAX_BYTES);
	else if (!form_parse(request->body->str, request->body->len, &form, &error))
		reply_refusal(request, MHD_HTTP_BAD_REQUEST, "bad_request", "%s", error->message);
	else if ((edition = catalog_find(service->catalog, form.problem, 0, &error)) == NULL ||
	         !package_seal(edition, service->package_folder, &error))
		reply_error(request, error);
	else if ((language = choose_language(service, edition->problem, &form)) == NULL)
		refuse_language(request, edition->problem);
	else
		admit(request, &form, key, edition->problem, language);
}

void get_submission(Request *request)
{
	gint64 wait_s = number_in_query(request, "wait", 0, WAIT_MAX_S);

	if (wait_s >= 0)
		reply_submission(request, count_parse(request->segment), (double)wait_s, MHD_HTTP_OK);
}

void get_source(Request *request)
{
	g_autoptr(GError) error = NULL;
	g_autoptr(GBytes) source =
		submission_source(request->service, &request->caller, count_parse(request->segment), &error);

	if (source != NULL)
		reply_bytes(request, "application/octet-stream", source);
	else
		reply_error(request, error);
}

void get_submissions(Request *request)
{
	Choice choice = { .problem = request_query(request, "problem"), .user = request_query(request, "user") };
	g_autoptr(GError) error = NULL;
	cJSON *list, *object;

	if ((choice.before = number_in_query(request, "before", 0, G_MAXINT64)) < 0 ||
	    (choice.limit = number_in_query(request, "limit", LIST_DEFAULT, LIST_MAX)) < 0 ||
	    !verdict_in_query(request, &choice.verdict))
		return;
	list = submissions_list(request->service, &request->caller, &choice, &error);
	if (list == NULL) {
		reply_error(request, error);
		return;
	}
	object = cJSON_CreateObject();
	json_add(object, "submissions", list);
	reply_json(request, MHD_HTTP_OK, object);
}

static void rejudge(Request *request, const Choice *choice)
{
	g_autoptr(GError) error = NULL;
	gint64 count = submissions_rejudge(request->service, choice, &error);
	cJSON *object;

	if (count < 0) {
		reply_error(request, error);
	} else if (count == 0 && choice->problem == NULL) {
		reply_refusal(request, MHD_HTTP_NOT_FOUND, "not_found", "there is no such submission");
	} else {
		object = cJSON_CreateObject();
		json_add_number(object, "queued", (double)count);
		reply_json(request, MHD_HTTP_ACCEPTED, object);
	}
}

void post_rejudge_submission(Request *request)
{
	rejudge(request, &(Choice){ .id = count_parse(request->segment) });
}

/* A problem that does not load would turn every result into a judge error. */
void post_rejudge_problem(Request *request)
{
	Choice choice = { .problem = request->segment };
	g_autoptr(GError) error = NULL;
	g_autoptr(Edition) edition = catalog_find(request->service->catalog, choice.problem, 0, &error);

	if (edition == NULL)
		reply_error(request, error);
	else if (verdict_in_query(request, &choice.verdict))
		rejudge(request, &choice);
}
