/*
 * Deadlines for whole requests. libmicrohttpd times only silence, so a client that sends a byte now and then could
 * keep its connection for ever.
 */
#pragma once

#include <glib.h>

typedef struct Client Client;

/* With `plain`, a client that is late is told so; under TLS it is only cut off. */
void clients_start(int timeout_s, guint most, gboolean plain);

/* Near the most, this ends the connection that has taken longest to send a request. */
Client *client_new(int fd);
void client_free(Client *client);

typedef enum {
	CLIENT_SENDING, /* the clock runs */
	CLIENT_SERVED,  /* it has stopped */
	CLIENT_IDLE,    /* it starts again, for the next request */
} ClientState;

void client_set(Client *client, ClientState state);
