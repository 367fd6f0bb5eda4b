/*
 * What the server and its workers share of NATS; see cagejudge-worker(1). JetStream's work queue carries only the
 * ids of jobs. All else goes by calls to the server, in pieces that fit the broker's payload limit.
 */
#pragma once

#include <glib.h>
#include <nats/nats.h>

#define STREAM "CAGEJUDGE"
#define SUBJECT_JOBS "cagejudge.jobs." /* and a route, which also names its consumer */
#define SUBJECT_CALL "cagejudge.call." /* and one of the verbs below */

/* Arguments and answers are headers. Any answer may be Error instead. */
#define CALL_PING "ping"       /* answers nothing */
#define CALL_BEAT "beat"       /* Job, Done, Total; is not answered */
#define CALL_START "start"     /* Job; answers Turn, and for "go" JSON with the job's particulars */
#define CALL_SOURCE "source"   /* Job, Offset; answers Size and a piece */
#define CALL_PACKAGE "package" /* Problem, Digest, Offset; answers Size and a piece */
#define CALL_FINISH "finish"   /* Job, Digest, Size, Offset and a piece of the outcome; answers Turn to the last */

#define CALL_TIMEOUT_S 5
/* Rises when servers and workers of different builds would misunderstand each other. */
#define CALL_VERSION "1"

typedef struct {
	char *url;         /* several are parted by commas */
	char *credentials; /* files; each may be NULL */
	char *authority;
} BrokerOptions;

typedef struct {
	natsConnection *connection;
	jsCtx *jetstream;
} Broker;

/* Waits while no server answers, and reconnects for ever. Refused credentials are ERROR_USAGE. */
gboolean broker_connect(Broker *broker, const BrokerOptions *options, GError **error);
/* FALSE once the broker has shut us out for good. */
gboolean broker_is_open(const Broker *broker, GError **error);
/* Turns a failure into ERROR_HOST. */
gboolean broker_check(natsStatus status, const char *doing, GError **error);
gsize broker_piece_size(const Broker *broker);

natsMsg *message_new(const char *subject, const void *bytes, gsize size);
void message_set(natsMsg *message, const char *header, const char *value);
void message_set_count(natsMsg *message, const char *header, gint64 value);
/* NULL, or -1, for a header that is absent. The first is for words that need no unescaping. */
const char *message_get(natsMsg *message, const char *header);
char *message_text(natsMsg *message, const char *header);
gint64 message_count(natsMsg *message, const char *header);

/* Takes the call, and returns the server's answer. */
natsMsg *broker_call(const Broker *broker, natsMsg *call, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(natsMsg, natsMsg_Destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(jsConsumerInfo, jsConsumerInfo_Destroy)
