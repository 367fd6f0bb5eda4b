#include "cli/conversion.h"

#include "cli/command.h"
#include "cli/mojtools.h"
#include "cli/terminal.h"
#include "report/json.h"

int conversion_report(const char *target, GPtrArray *taken, gboolean strict, const GError *error)
{
	g_autoptr(GPtrArray) losses = taken;

	if (losses == NULL)
		return cli_fail(error);
	if (cli_wants_json()) {
		cJSON *object = cJSON_CreateObject();

		json_add_text(object, "path", target);
		json_add_texts(object, "not_carried", losses);
		cli_print_json(object);
	} else {
		terminal_print(stdout, INK_PLAIN, "Wrote %s.\n", target);
		if (losses->len > 0)
			terminal_print(stdout, INK_YELLOW, "Not carried:\n");
		for (guint i = 0; i < losses->len; i++)
			terminal_print(stdout, INK_PLAIN, "- %s\n", (const char *)losses->pdata[i]);
	}
	return strict && losses->len > 0 ? EXIT_REJECTED : EXIT_WELL;
}

int conversion_report_shim(const char *verb, const char *source, const char *target, GPtrArray *taken,
                           const GError *error)
{
	g_autoptr(GPtrArray) losses = taken;

	if (losses == NULL)
		return shim_fail(error, 1);
	terminal_print(stdout, INK_PLAIN, "%s: %s -> %s", verb, source, target);
	for (guint i = 0; i < losses->len; i++)
		terminal_print(stdout, INK_PLAIN, "%s%s", i == 0 ? "\n  curadoria: not carried: " : " | ",
		               (const char *)losses->pdata[i]);
	putchar('\n');
	return 0;
}
