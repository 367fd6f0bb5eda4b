#include "author/verify_report.h"

#include "report/json.h"

static void add_row(cJSON *object, const Problem *problem, const Row *row)
{
	const Language *language = row->solution->program->language;
	cJSON *tests;

	json_add_text(object, "name", row->name);
	json_add_text(object, "language", language != NULL ? language->id : NULL);
	json_add_flag(object, "sanitized", row->sanitized);
	json_add_text(object, "status",
	              row->standing == ROW_AS_LABELLED ? "PASS"
	              : row->standing == ROW_FAILED    ? "FAIL"
	                                               : "SKIP");
	json_add_text(object, "verdict",
	              row->standing == ROW_AS_LABELLED || row->standing == ROW_FAILED ? verdict_label(row->verdict)
	                                                                              : NULL);
	json_add_score(object, "score", row->score);
	json_add_score(object, "score_max", row->score_max);
	json_add_text(object, "detail", row->detail);
	json_add_text(object, "warning", row->warning);
	json_add_number(object, "limit_ms", row->limit_s * 1e3);
	json_add_number(object, "runs", row->runs);
	tests = json_add(object, "tests", cJSON_CreateArray());
	for (guint i = 0; i < problem->tests->len; i++) {
		cJSON *test = row->cells[i].verdict != VERDICT_SKIPPED ? json_append_object(tests) : NULL;

		if (test == NULL)
			continue;
		json_add_text(test, "name", ((const Test *)problem->tests->pdata[i])->name);
		json_add_text(test, "verdict", verdict_label(row->cells[i].verdict));
		json_add_number(test, "time_ms", (double)row->cells[i].time_us / 1e3);
	}
}

static cJSON *bound_json(const Problem *problem, const Row *row, const Bound *bound)
{
	cJSON *object = cJSON_CreateObject();

	json_add_text(object, "solution", row->name);
	json_add_text(object, "test", ((const Test *)problem->tests->pdata[bound->test])->name);
	json_add_number(object, "time_ms", (double)bound->time_us / 1e3);
	json_add_number(object, "limit_ms", row->limit_s * 1e3);
	json_add_flag(object, "cut_off", bound->cut_off);
	return object;
}

cJSON *verify_json(const Verification *verification)
{
	const Problem *problem = verification->package != NULL ? verification->package->problem : NULL;
	const Row *slowest = verification->slowest, *fastest = verification->fastest;
	cJSON *object = cJSON_CreateObject(), *rows;

	json_add_text(object, "path", verification->path);
	json_add_flag(object, "ok", verification_failures(verification) == 0);
	json_add_text(object, "error", verification->error != NULL ? verification->error->message : NULL);
	json_add(object, "checks", notices_json(verification->notices));
	rows = json_add(object, "solutions", cJSON_CreateArray());
	if (problem == NULL)
		return object;
	for (guint i = 0; i < verification->rows->len; i++)
		add_row(json_append_object(rows), problem, verification->rows->pdata[i]);
	json_add_text(object, "name", problem->name);
	json_add_number(object, "limit_ms", verification->limit_s * 1e3);
	json_add_flag(object, "inferred", verification->inferred);
	json_add(object, "lower_bound",
	         slowest != NULL ? bound_json(problem, slowest, &slowest->lower) : cJSON_CreateNull());
	json_add(object, "upper_bound",
	         fastest != NULL ? bound_json(problem, fastest, &fastest->upper) : cJSON_CreateNull());
	return object;
}
