/* Addresses of the form HOST:PORT, where an IPv6 host is in brackets. */
#pragma once

#include <glib.h>

/* Returns a listening socket, or -1. *bound is its address in figures, which tells what port 0 became. */
int address_listen(const char *address, char **bound, GError **error);
/* Of an address or a URL, by its text alone. */
gboolean address_is_loopback(const char *address);
