/* A worker's handling of one message from the queue. */
#pragma once

#include "service/broker.h"

/* Judges the job, and acknowledges the message once the server has stored the result. FALSE asks for a rest. */
gboolean task_run(const Broker *broker, natsMsg *ticket);
/* Tells the broker and the server that the running tasks are alive, and how far. Call it several times a second. */
void tasks_beat(const Broker *broker);
