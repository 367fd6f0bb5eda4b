#include "service/client.h"

#include "model/error.h"
#include "service/address.h"
#include "service/board.h"

#include <curl/curl.h>

#define PATIENCE_S 60
#define CONNECT_S 10L
#define SILENCE_S 60L
#define ANSWER_MAX_BYTES ((gsize)64 * 1024 * 1024)

typedef struct curl_slist Headers;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Headers, curl_slist_free_all)

static size_t on_data(char *bytes, size_t one [[maybe_unused]], size_t size, void *answer)
{
	return g_string_append_len(answer, bytes, (gssize)size)->len <= ANSWER_MAX_BYTES ? size : 0;
}

static Headers *headers_for(const Remote *remote, const char *key)
{
	g_autofree char *token = g_strconcat("Authorization: Bearer ", remote->token, NULL);
	g_autofree char *idempotency = g_strconcat("Idempotency-Key: ", key, NULL);
	Headers *headers = curl_slist_append(curl_slist_append(NULL, token), "Content-Type: application/json");

	return key != NULL ? curl_slist_append(headers, idempotency) : headers;
}

static void prepare(const Remote *remote, const char *path, const char *body, Headers *headers, GString *answer)
{
	g_autofree char *url = g_build_path("/", remote->url, path, NULL);
	CURL *curl = remote->handle;

	curl_easy_reset(curl);
	curl_easy_setopt(curl, CURLOPT_URL, url);
	curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
	curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_data);
	curl_easy_setopt(curl, CURLOPT_WRITEDATA, answer);
	curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, CONNECT_S);
	curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
	curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, SILENCE_S);
	if (address_is_loopback(remote->url))
		curl_easy_setopt(curl, CURLOPT_PROXY, "");
	if (remote->authority != NULL)
		curl_easy_setopt(curl, CURLOPT_CAINFO, remote->authority);
	if (body != NULL)
		curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
}

/* A server that was never reached is more likely mistyped than restarting. */
static gboolean may_pass(Remote *remote, CURLcode code, long status)
{
	gboolean cut = code == CURLE_GOT_NOTHING || code == CURLE_RECV_ERROR || code == CURLE_SEND_ERROR ||
	               code == CURLE_PARTIAL_FILE;

	remote->reached = remote->reached || cut || code == CURLE_OK;
	return cut || (remote->reached && (code == CURLE_COULDNT_CONNECT || code == CURLE_OPERATION_TIMEDOUT)) ||
	       (status >= 502 && status <= 504);
}

static cJSON *read_answer(const Remote *remote, long status, const GString *text, GError **error)
{
	g_autoptr(cJSON) answer = json_parse(text->str, text->len, NULL);
	const char *message = member_text(member_of(answer, "error"), "message");

	if (status / 100 == 2 && answer != NULL)
		return g_steal_pointer(&answer);
	if (message == NULL)
		fail_with(error, ERROR_HOST, "%s answers with status %ld, and not as cagejudge does", remote->url,
		          status);
	else
		fail_with(error,
		          status == 429       ? ERROR_BUSY
		          : status / 100 == 4 ? ERROR_USAGE
		                              : ERROR_HOST,
		          "%s", message);
	return NULL;
}

cJSON *remote_call(Remote *remote, const char *path, const char *body, const char *key, GError **error)
{
	g_autoptr(Headers) headers = headers_for(remote, key);
	g_autoptr(GString) answer = g_string_new(NULL);
	gint64 until_us = seconds_from_now(PATIENCE_S);

	if (remote->handle == NULL)
		remote->handle = curl_easy_init();
	for (;; g_usleep(G_USEC_PER_SEC)) {
		long status = 0;
		CURLcode code;

		prepare(remote, path, body, headers, g_string_truncate(answer, 0));
		code = curl_easy_perform(remote->handle);
		curl_easy_getinfo(remote->handle, CURLINFO_RESPONSE_CODE, &status);
		if (may_pass(remote, code, status) && g_get_monotonic_time() < until_us)
			continue;
		if (code == CURLE_OK)
			return read_answer(remote, status, answer, error);
		fail_with(error, ERROR_HOST, "%s: %s", remote->url, curl_easy_strerror(code));
		return NULL;
	}
}
