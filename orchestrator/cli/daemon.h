/* What the commands of the service share. */
#pragma once

#include <glib.h>

/* clang-format off */
#define OPTION_DATA(folder) { "data", 0, 0, G_OPTION_ARG_FILENAME, &(folder), "Where the database is", "DIR" }
#define OPTIONS_NATS(broker) \
	{ "nats", 0, 0, G_OPTION_ARG_STRING, &(broker).url, "The NATS server that carries jobs to workers", "URL" }, \
	{ "nats-credentials", 0, 0, G_OPTION_ARG_FILENAME, &(broker).credentials, \
	  "USER:PASSWORD, a token, or a .creds file for it", "FILE" }, \
	{ "nats-ca", 0, 0, G_OPTION_ARG_FILENAME, &(broker).authority, "Use TLS, and trust these certificates", "FILE" }
/* clang-format on */

/* A new string: `given`, or if that is NULL the default. */
char *daemon_data_folder(const char *given);
/* Sends GLib's log to standard error, without repeats, and ignores SIGPIPE. */
void daemon_begin(void);
/* --lanes, or else one for each CPU that this process may use. */
guint daemon_lanes(void);
