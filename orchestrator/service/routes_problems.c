#include "formats/languages.h"
#include "formats/moj_about.h"
#include "judge/toolchain.h"
#include "service/routes.h"
#include "service/submissions.h"
#include "service/values.h"

#include <microhttpd.h>

/* Many users read at once, and none needs to see an edit sooner. */
#define TRUST_S 2

static void offer(GPtrArray *offered, const Problem *problem, const Language *language)
{
	if (problem->languages == NULL || g_strv_contains((const char *const *)problem->languages, language->id))
		g_ptr_array_add(offered, (gpointer)language);
}

GPtrArray *offered_languages(const Service *service, const Problem *problem)
{
	const GPtrArray *known = languages_all(NULL);
	GPtrArray *offered = g_ptr_array_new();

	for (guint i = 0; i < problem->own_languages->len; i++)
		offer(offered, problem, problem->own_languages->pdata[i]);
	for (guint i = 0; known != NULL && i < known->len; i++) {
		const Rules *rules = problem_rules(problem, known->pdata[i]);

		/* What workers have is not known here, and a package's own scripts need not use the usual tools. */
		if (service->package_folder != NULL ||
		    (rules->compile_script != NULL && rules->run_script != NULL) ||
		    toolchain_check(known->pdata[i], rules->root, NULL))
			offer(offered, problem, known->pdata[i]);
	}
	return offered;
}

static void add_summary(cJSON *object, const char *name, const Problem *problem, GHashTable *solved)
{
	g_autofree char *title =
		g_str_equal(problem->format, "moj") ? moj_title(problem->directory) : g_strdup(problem->title);

	json_add_text(object, "name", name);
	json_add_text(object, "title", title != NULL ? title : name);
	json_add_flag(object, "solved", g_hash_table_contains(solved, name));
}

void get_problems(Request *request)
{
	Catalog *catalog = request->service->catalog;
	g_autoptr(GError) error = NULL;
	g_autoptr(GHashTable) solved = submissions_solved(request->service, &request->caller, &error);
	g_autoptr(GPtrArray) names = solved != NULL ? catalog_names(catalog, &error) : NULL;
	cJSON *object, *list;

	if (names == NULL) {
		reply_error(request, error);
		return;
	}
	object = cJSON_CreateObject();
	list = json_add(object, "problems", cJSON_CreateArray());
	for (guint i = 0; i < names->len; i++) {
		g_autoptr(Edition) edition = catalog_find(catalog, names->pdata[i], TRUST_S, NULL);

		if (edition != NULL)
			add_summary(json_append_object(list), names->pdata[i], edition->problem, solved);
	}
	reply_json(request, MHD_HTTP_OK, object);
}

static void add_languages(cJSON *object, const Service *service, const Problem *problem)
{
	g_autoptr(GPtrArray) offered = offered_languages(service, problem);
	cJSON *list = json_add(object, "languages", cJSON_CreateArray());

	for (guint i = 0; i < offered->len; i++) {
		const Language *language = offered->pdata[i];
		cJSON *entry = json_append_object(list), *extensions;

		json_add_text(entry, "id", language->id);
		json_add_text(entry, "name", language->name != NULL ? language->name : language->id);
		extensions = json_add(entry, "extensions", cJSON_CreateArray());
		for (GStrv extension = language->extensions; extension != NULL && *extension != NULL; extension++)
			cJSON_AddItemToArray(extensions, json_string(*extension, -1));
	}
}

void get_problem(Request *request)
{
	Service *service = request->service;
	g_autoptr(GError) error = NULL;
	g_autoptr(Edition) edition = catalog_find(service->catalog, request->segment, TRUST_S, &error);
	g_autoptr(GHashTable) solved =
		edition != NULL ? submissions_solved(service, &request->caller, &error) : NULL;
	g_autofree char *statement = NULL;
	cJSON *object;

	if (solved == NULL) {
		reply_error(request, error);
		return;
	}
	object = cJSON_CreateObject();
	statement = catalog_statement(service->catalog, request->segment, edition);
	add_summary(object, request->segment, edition->problem, solved);
	add_languages(object, service, edition->problem);
	json_add_text(object, "statement_html", statement);
	reply_json(request, MHD_HTTP_OK, object);
}
