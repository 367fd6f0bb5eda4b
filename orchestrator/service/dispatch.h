/* The server's side of judging on workers. */
#pragma once

#include "service/broker.h"
#include "service/service.h"

/* Keeps JetStream supplied with the database's jobs. Returns only if that is impossible. */
gboolean dispatch_run(Service *service, const BrokerOptions *options, GError **error);
/* Answers the workers' calls from now on. Fails if another server does. */
gboolean calls_serve(Service *service, const Broker *broker, GError **error);
