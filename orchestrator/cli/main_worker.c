#include "cli/command.h"
#include "cli/daemon.h"
#include "cli/inputs.h"
#include "service/worker.h"

static void announce(const GPtrArray *languages)
{
	g_autoptr(GString) ids = g_string_new(NULL);

	for (guint i = 0; i < languages->len; i++)
		g_string_append_printf(ids, " %s", (const char *)languages->pdata[i]);
	g_message("judging %u at a time, in%s", daemon_lanes(), ids->str);
}

int main(int argc, char **argv)
{
	BrokerOptions broker = {};
	g_auto(GStrv) wanted = NULL;
	const GOptionEntry entries[] = {
		OPTIONS_NATS(broker),
		{ "lang", 'l', 0, G_OPTION_ARG_STRING_ARRAY, &wanted, "Take only this language; may be repeated",
		  "ID" },
		OPTION_LANES,
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "worker",
		.operands = "--nats URL",
		.about = "Judges the jobs of a 'cagejudge serve --nats', in the languages that this host has.",
		.example = "cagejudge worker --nats tls://queue.example.org:4222 --nats-credentials worker.secret",
		.options = entries,
	};
	g_autoptr(GPtrArray) languages = NULL;
	g_autoptr(GError) error = NULL;

	g_strfreev(cli_parse(&syntax, argc, argv));
	if (broker.url == NULL)
		return cli_fail_usage("worker needs --nats URL");
	daemon_begin();
	languages = worker_languages(wanted, &error);
	if (languages != NULL) {
		announce(languages);
		worker_run(&broker, languages, daemon_lanes(), &error);
	}
	return cli_finish(cli_fail(error));
}
