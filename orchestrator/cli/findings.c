#include "cli/findings.h"

#include "cli/terminal.h"
#include "report/json.h"

#define STATUS_WIDTH 4

static const struct {
	const char *label, *count_key;
	Ink ink;
} statuses[STATUS_COUNT] = {
	[STATUS_PASS] = { "PASS", "passed", INK_GREEN },
	[STATUS_WARN] = { "WARN", "warnings", INK_YELLOW },
	[STATUS_INCONCLUSIVE] = { "INCONCLUSIVE", "inconclusive", INK_YELLOW },
	[STATUS_FAIL] = { "FAIL", "failed", INK_RED },
};

static void finding_free(gpointer pointer)
{
	Finding *finding = pointer;

	g_free(finding->id);
	g_free(finding->title);
	g_free(finding->detail);
	g_free(finding->remedy);
	g_free(finding);
}

GPtrArray *findings_new(void)
{
	return g_ptr_array_new_with_free_func(finding_free);
}

const Finding *findings_add(GPtrArray *findings, const Finding *finding)
{
	Finding *copy = g_new(Finding, 1);

	*copy = (Finding){ g_strdup(finding->id), g_strdup(finding->title), finding->status,
		           g_strdup(finding->detail),
		           finding->status != STATUS_PASS ? g_strdup(finding->remedy) : NULL };
	g_ptr_array_add(findings, copy);
	return copy;
}

guint findings_count(const GPtrArray *findings, Status status)
{
	guint count = 0;

	for (guint i = 0; i < findings->len; i++)
		count += ((const Finding *)findings->pdata[i])->status == status;
	return count;
}

cJSON *findings_json(const GPtrArray *findings)
{
	cJSON *object = cJSON_CreateObject(), *checks = json_add(object, "checks", cJSON_CreateArray());

	for (guint i = 0; i < findings->len; i++) {
		const Finding *finding = findings->pdata[i];
		cJSON *check = json_append_object(checks);

		json_add_text(check, "id", finding->id);
		json_add_text(check, "title", finding->title);
		json_add_text(check, "status", statuses[finding->status].label);
		json_add_text(check, "detail", finding->detail);
		json_add_text(check, "remedy", finding->remedy);
	}
	for (Status status = 0; status < STATUS_COUNT; status++)
		json_add_number(object, statuses[status].count_key, findings_count(findings, status));
	return object;
}

void finding_print(const Finding *finding, int id_width)
{
	int margin = STATUS_WIDTH + id_width + 4;

	terminal_print(stdout, statuses[finding->status].ink, "%s", statuses[finding->status].label);
	terminal_print(stdout, INK_PLAIN, "  %-*s  %s\n", id_width, finding->id, finding->title);
	terminal_print(stdout, finding->status == STATUS_PASS ? INK_DIM : INK_PLAIN, "%*s%s\n", margin, "",
	               finding->detail);
	if (finding->remedy != NULL)
		terminal_print(stdout, INK_BOLD, "%*sRemedy: %s\n", margin, "", finding->remedy);
	fflush(stdout);
}
