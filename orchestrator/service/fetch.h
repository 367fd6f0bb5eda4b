/* What a worker gets from the server. */
#pragma once

#include "service/broker.h"
#include "service/edition.h"

GBytes *fetch_source(const Broker *broker, gint64 job, GError **error);
/* From memory, else from the user's cache, else from the server. `entry` is the problem's place in the package. */
Edition *fetch_edition(const Broker *broker, const char *problem, const char *digest, const char *entry,
                       GError **error);
