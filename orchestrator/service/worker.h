#pragma once

#include "service/broker.h"

/* The ids of the languages that this host has; or those of `wanted`, each of which it must have. */
GPtrArray *worker_languages(GStrv wanted, GError **error);
/* Judges jobs in those languages, `lanes` at a time. Returns only if that is impossible. */
gboolean worker_run(const BrokerOptions *options, const GPtrArray *languages, guint lanes, GError **error);
