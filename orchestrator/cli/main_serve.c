#include "box/files.h"
#include "cli/command.h"
#include "cli/daemon.h"
#include "cli/inputs.h"
#include "service/dispatch.h"
#include "service/queue.h"
#include "service/routes.h"

#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>

#define LOCK_TRIES 20

static Service service = { .settings = { .rate = 10,
	                                 .rate_window_s = 60,
	                                 .max_queue = 10000,
	                                 .max_body_kb = 1024,
	                                 .max_deliveries = 5,
	                                 .lease_s = 30,
	                                 .timeout_s = 30 } };
static Listening listening = { .address = "127.0.0.1:8080" };
static BrokerOptions broker;
static char *data;

static const struct {
	const char *option, *unit, *about;
	int *value, least, most;
} numbers[] = {
	{ "rate", "N", "Submissions per user and window (10); 0 for no limit", &service.settings.rate, 0, 1000000 },
	{ "rate-window", "SECONDS", "That window (60)", &service.settings.rate_window_s, 1, 31536000 },
	{ "max-queue", "N", "Unfinished submissions (10000)", &service.settings.max_queue, 1, 1000000 },
	{ "max-body", "KIB", "The size of a request (1024)", &service.settings.max_body_kb, 1, 65536 },
	{ "max-deliveries", "N", "Tries to judge a submission (5)", &service.settings.max_deliveries, 1, 1000 },
	{ "lease", "SECONDS", "How long a worker may be silent (30)", &service.settings.lease_s, 2, 3600 },
	{ "timeout", "SECONDS", "Time for a client to send its request (30)", &service.settings.timeout_s, 1,
	  3600 },
};

static GStrv parse(int argc, char **argv)
{
	const GOptionEntry named[] = {
		OPTION_DATA(data),
		{ "listen", 0, 0, G_OPTION_ARG_STRING, &listening.address, "Where to listen (127.0.0.1:8080)",
		  "HOST:PORT" },
		{ "tls-cert", 0, 0, G_OPTION_ARG_FILENAME, &listening.certificate, "Serve HTTPS with this chain",
		  "FILE" },
		{ "tls-key", 0, 0, G_OPTION_ARG_FILENAME, &listening.key, "Its private key", "FILE" },
		OPTION_LANES,
		OPTIONS_NATS(broker),
	};
	GOptionEntry entries[G_N_ELEMENTS(named) + G_N_ELEMENTS(numbers) + 1] = {};
	const Syntax syntax = {
		.name = "serve",
		.operands = "PROBLEMS_DIR",
		.least = 1,
		.most = 1,
		.about = "Judges submissions to the problems in a folder, over HTTP, here or on workers.",
		.example = "cagejudge token add ada >ada.token\ncagejudge serve problems",
		.options = entries,
	};

	memcpy(entries, named, sizeof named);
	for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
		entries[G_N_ELEMENTS(named) + i] = (GOptionEntry){
			numbers[i].option, 0, 0, G_OPTION_ARG_INT, numbers[i].value, numbers[i].about,
			numbers[i].unit
		};
	return cli_parse(&syntax, argc, argv);
}

static gboolean check_options(GError **error)
{
	for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
		if (*numbers[i].value < numbers[i].least || *numbers[i].value > numbers[i].most)
			return fail_with(error, ERROR_USAGE, "--%s takes %d to %d", numbers[i].option,
			                 numbers[i].least, numbers[i].most);
	if ((listening.certificate == NULL) != (listening.key == NULL))
		return fail_with(error, ERROR_USAGE, "--tls-cert and --tls-key go together");
	return TRUE;
}

/* Held until the process ends. A server that was just killed may take a moment to let go. */
static gboolean lock_folder(const char *folder, GError **error)
{
	int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	for (int i = 0; fd >= 0 && i < LOCK_TRIES; i++, g_usleep(G_USEC_PER_SEC / LOCK_TRIES))
		if (flock(fd, LOCK_EX | LOCK_NB) == 0)
			return TRUE;
	return fd < 0 ? fail_errno(error, "%s", folder)
	              : fail_with(error, ERROR_USAGE, "another cagejudge serve uses %s; give each its own --data",
	                          folder);
}

/* A problem's checker may read beside it, and workers are sent what it may read. */
static gboolean check_apart(const char *folder, const char *problems, GError **error)
{
	g_autofree char *inner = realpath(folder, NULL), *outer = realpath(problems, NULL);

	return inner == NULL || outer == NULL || !path_is_within(inner, outer) ||
	       fail_with(error, ERROR_USAGE,
	                 "the data in %s lies among the problems; give --data a folder outside %s", folder,
	                 problems);
}

static gboolean serve(const char *problems, GError **error)
{
	char *folder = daemon_data_folder(data);
	g_autofree char *url = NULL;
	gboolean loopback;

	service.package_folder = broker.url != NULL ? folder : NULL;
	service.broker_down = broker.url != NULL;
	service.board = board_new(broker.url != NULL ? service.settings.lease_s : 0);
	if ((service.catalog = catalog_new(problems, error)) == NULL ||
	    (service.database = database_open(folder, error)) == NULL || !check_apart(folder, problems, error) ||
	    !lock_folder(folder, error) || (broker.url == NULL && !lanes_warm(daemon_lanes(), error)) ||
	    (url = http_start(&service, &listening, routes, &loopback, error)) == NULL)
		return FALSE;
	g_message("listening on %s, with its data in %s", url, folder);
	if (!loopback && listening.key == NULL)
		g_warning("tokens cross the network unencrypted; see --tls-cert");
	if (broker.url != NULL)
		return dispatch_run(&service, &broker, error);
	queue_run_here(&service, daemon_lanes());
}

int main(int argc, char **argv)
{
	g_auto(GStrv) operands = parse(argc, argv);
	g_autoptr(GError) error = NULL;

	daemon_begin();
	if (check_options(&error))
		serve(operands[0], &error);
	return cli_finish(cli_fail(error));
}
