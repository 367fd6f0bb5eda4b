#include "service/broker.h"

#include "formats/text.h"
#include "model/error.h"
#include "service/address.h"
#include "service/values.h"

#define RECONNECT_MS 250
#define PING_MS 3000
#define PINGS_MISSED 3
#define PIECE_MAX_BYTES ((gint64)512 * 1024)
#define HEADER_ROOM 1024
#define SYSTEM_AUTHORITIES "/etc/ssl/certs/ca-certificates.crt"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(natsOptions, natsOptions_Destroy)

gboolean broker_check(natsStatus status, const char *doing, GError **error)
{
	natsStatus last = NATS_OK;
	const char *detail = status != NATS_OK ? nats_GetLastError(&last) : NULL;
	/* The library's text starts with the place in its own source. */
	const char *cause = detail != NULL && last == status ? strstr(detail, "): ") : NULL;

	return status == NATS_OK || fail_with(error, ERROR_HOST, "NATS: cannot %s: %s", doing,
	                                      cause != NULL ? cause + strlen("): ") : natsStatus_GetText(status));
}

static gboolean set_urls(natsOptions *settings, const BrokerOptions *options, GError **error)
{
	g_auto(GStrv) urls = g_strsplit(options->url, ",", -1);

	if (*urls == NULL || strchr(options->url, '@') != NULL)
		return fail_with(error, ERROR_USAGE,
		                 "--nats takes a URL with no password, which every user could "
		                 "read there; put that in a file for --nats-credentials");
	for (GStrv url = urls; *url != NULL; url++)
		if (options->credentials == NULL && !address_is_loopback(*url))
			return fail_with(error, ERROR_USAGE,
			                 "%s is not on this machine, so it needs --nats-credentials", *url);
	if (g_str_has_prefix(options->url, "tls://") || options->authority != NULL) {
		natsOptions_SetSecure(settings, true);
		if (!broker_check(natsOptions_LoadCATrustedCertificates(settings, options->authority != NULL
		                                                                          ? options->authority
		                                                                          : SYSTEM_AUTHORITIES),
		                  "load the certificates to trust", error))
			return FALSE;
	}
	return broker_check(natsOptions_SetServers(settings, (const char **)urls, (int)g_strv_length(urls)),
	                    "use that URL", error);
}

static gboolean set_credentials(natsOptions *settings, const char *path, GError **error)
{
	g_autofree char *text = text_read(path, error);
	char *colon = text != NULL ? strchr(g_strstrip(text), ':') : NULL;
	natsStatus status;

	if (text == NULL)
		return FALSE;
	if (strstr(text, "BEGIN NATS USER JWT") != NULL) {
		status = natsOptions_SetUserCredentialsFromFiles(settings, path, NULL);
	} else if (colon != NULL) {
		*colon = '\0';
		status = natsOptions_SetUserInfo(settings, text, colon + 1);
	} else {
		status = natsOptions_SetToken(settings, text);
	}
	return broker_check(status, "use those credentials", error);
}

static void on_lost(natsConnection *connection [[maybe_unused]], void *data [[maybe_unused]])
{
	g_warning("NATS: the connection is lost");
}

static void on_regained(natsConnection *connection [[maybe_unused]], void *data [[maybe_unused]])
{
	g_message("NATS: connected again");
}

static void on_fault(natsConnection *connection, natsSubscription *subscription [[maybe_unused]], natsStatus status,
                     void *data [[maybe_unused]])
{
	const char *detail = NULL;

	natsConnection_GetLastError(connection, &detail);
	g_warning("NATS: %s", detail != NULL && *detail != '\0' ? detail : natsStatus_GetText(status));
}

static void set_manners(natsOptions *settings)
{
	natsOptions_SetName(settings, "cagejudge");
	natsOptions_SetMaxReconnect(settings, -1);
	natsOptions_SetReconnectWait(settings, RECONNECT_MS);
	natsOptions_SetPingInterval(settings, PING_MS);
	natsOptions_SetMaxPingsOut(settings, PINGS_MISSED);
	natsOptions_SetWriteDeadline(settings, (int64_t)PING_MS * PINGS_MISSED);
	natsOptions_SetSendAsap(settings, true);
	natsOptions_SetFailRequestsOnDisconnect(settings, true);
	natsOptions_SetDisconnectedCB(settings, on_lost, NULL);
	natsOptions_SetReconnectedCB(settings, on_regained, NULL);
	natsOptions_SetErrorHandler(settings, on_fault, NULL);
}

static gboolean is_absence(natsStatus status)
{
	return status == NATS_NO_SERVER || status == NATS_TIMEOUT || status == NATS_IO_ERROR ||
	       status == NATS_SYS_ERROR || status == NATS_CONNECTION_CLOSED;
}

gboolean broker_connect(Broker *broker, const BrokerOptions *options, GError **error)
{
	g_autoptr(natsOptions) settings = NULL;
	natsStatus status;

	if (!broker_check(natsOptions_Create(&settings), "start", error) || !set_urls(settings, options, error) ||
	    (options->credentials != NULL && !set_credentials(settings, options->credentials, error)))
		return FALSE;
	set_manners(settings);
	while (is_absence(status = natsConnection_Connect(&broker->connection, settings))) {
		g_warning("NATS: waiting for %s", options->url);
		g_usleep((gulong)RECONNECT_MS * 1000);
	}
	if (status == NATS_CONNECTION_AUTH_FAILED)
		return fail_with(error, ERROR_USAGE, "%s refuses us; check --nats-credentials", options->url);
	return broker_check(status, "connect", error) &&
	       broker_check(natsConnection_JetStream(&broker->jetstream, broker->connection, NULL), "start", error);
}

gboolean broker_is_open(const Broker *broker, GError **error)
{
	return !natsConnection_IsClosed(broker->connection) ||
	       fail_with(error, ERROR_HOST,
	                 "NATS has closed the connection for good; are the credentials still valid?");
}

gsize broker_piece_size(const Broker *broker)
{
	return (gsize)CLAMP(natsConnection_GetMaxPayload(broker->connection) - HEADER_ROOM, HEADER_ROOM,
	                    PIECE_MAX_BYTES);
}

natsMsg *message_new(const char *subject, const void *bytes, gsize size)
{
	natsMsg *message = NULL;

	if (natsMsg_Create(&message, subject, NULL, bytes, (int)size) != NATS_OK)
		g_error("no memory for a message");
	return message;
}

void message_set(natsMsg *message, const char *header, const char *value)
{
	g_autofree char *escaped = g_uri_escape_string(value, "/:,", FALSE);

	natsMsgHeader_Set(message, header, escaped);
}

void message_set_count(natsMsg *message, const char *header, gint64 value)
{
	g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, value);

	message_set(message, header, text);
}

const char *message_get(natsMsg *message, const char *header)
{
	const char *value = NULL;

	return natsMsgHeader_Get(message, header, &value) == NATS_OK ? value : NULL;
}

char *message_text(natsMsg *message, const char *header)
{
	return g_uri_unescape_string(message_get(message, header), NULL);
}

gint64 message_count(natsMsg *message, const char *header)
{
	return count_parse(message_get(message, header));
}

natsMsg *broker_call(const Broker *broker, natsMsg *call, GError **error)
{
	g_autoptr(natsMsg) sent = call;
	g_autoptr(natsMsg) answer = NULL;
	g_autofree char *refusal = NULL;
	natsStatus status = NATS_CONNECTION_DISCONNECTED;

	message_set(sent, "Version", CALL_VERSION);
	/* The library would hold the call back, and send it when nobody waits for the answer any more. */
	if (natsConnection_Status(broker->connection) == NATS_CONN_STATUS_CONNECTED)
		status = natsConnection_RequestMsg(&answer, broker->connection, sent,
		                                   (int64_t)CALL_TIMEOUT_S * 1000);
	if (!broker_check(status, "reach cagejudge serve", error))
		return NULL;
	refusal = message_text(answer, "Error");
	if (refusal == NULL)
		return g_steal_pointer(&answer);
	fail_with(error, ERROR_HOST, "the server says: %s", refusal);
	return NULL;
}
