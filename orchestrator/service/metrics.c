#include "service/metrics.h"

#include "service/values.h"

#define BUCKETS 10
#define STATUS_END 600

typedef struct {
	const char *name, *help;
	double first_bound, factor;
	guint64 counts[BUCKETS + 1]; /* each includes the ones before it */
	double sum;
} Histogram;

enum { WAIT, JUDGING, TEST_TIME, TEST_MEMORY };

static GMutex mutex;
static guint64 responses[STATUS_END], verdicts[VERDICT_COUNT], submissions, retries;
static Histogram histograms[] = {
	[WAIT] = { .name = "wait_seconds", .help = "From queueing to the start of judging.", 0.004, 4 },
	[JUDGING] = { .name = "judging_seconds", .help = "From the start of judging to the result.", 0.004, 4 },
	[TEST_TIME] = { .name = "test_time_seconds", .help = "A result's slowest test.", 0.001, 4 },
	[TEST_MEMORY] = { .name = "test_memory_bytes", .help = "A result's largest test.", 4194304, 2 },
};

static void count(guint64 *counter)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	++*counter;
}

void metrics_count_response(guint status)
{
	count(&responses[status % STATUS_END]);
}

void metrics_count_submission(void)
{
	count(&submissions);
}

void metrics_count_retry(void)
{
	count(&retries);
}

static void observe(Histogram *histogram, double value)
{
	double bound = histogram->first_bound;

	for (int i = 0; i <= BUCKETS; i++) {
		histogram->counts[i] += i == BUCKETS || value <= bound;
		bound *= histogram->factor;
	}
	histogram->sum += value;
}

void metrics_count_result(const cJSON *result, double waited_s, double took_s)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	verdicts[verdict_of_label(member_text(result, "verdict"))]++;
	observe(&histograms[WAIT], waited_s);
	observe(&histograms[JUDGING], took_s);
	if (member_number(result, "time_ms") > 0) {
		observe(&histograms[TEST_TIME], member_number(result, "time_ms") / 1e3);
		observe(&histograms[TEST_MEMORY], member_number(result, "memory_kb") * 1024);
	}
}

static void declare(GString *text, const char *name, const char *type, const char *help)
{
	g_string_append_printf(text, "# HELP cagejudge_%s %s\n# TYPE cagejudge_%s %s\n", name, help, name, type);
}

static void append_single(GString *text, const char *name, const char *type, const char *help, double value)
{
	declare(text, name, type, help);
	g_string_append_printf(text, "cagejudge_%s %.15g\n", name, value);
}

static void append_histogram(GString *text, const Histogram *histogram)
{
	const char *name = histogram->name;
	double bound = histogram->first_bound, all = (double)histogram->counts[BUCKETS];

	declare(text, name, "histogram", histogram->help);
	for (int i = 0; i < BUCKETS; i++) {
		g_string_append_printf(text, "cagejudge_%s_bucket{le=\"%.15g\"} %" G_GUINT64_FORMAT "\n", name,
		                       bound, histogram->counts[i]);
		bound *= histogram->factor;
	}
	g_string_append_printf(text, "cagejudge_%s_bucket{le=\"+Inf\"} %.0f\n", name, all);
	g_string_append_printf(text, "cagejudge_%s_sum %.15g\ncagejudge_%s_count %.0f\n", name, histogram->sum,
	                       name, all);
}

static void append_counters(GString *text)
{
	g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);

	append_single(text, "submissions_total", "counter", "Submissions stored.", (double)submissions);
	append_single(text, "retries_total", "counter", "Jobs queued again after a host's fault.", (double)retries);
	declare(text, "results_total", "counter", "Results recorded.");
	for (Verdict verdict = VERDICT_ACCEPTED; verdict < VERDICT_COUNT; verdict++)
		g_string_append_printf(text, "cagejudge_results_total{verdict=\"%s\"} %" G_GUINT64_FORMAT "\n",
		                       verdict_label(verdict), verdicts[verdict]);
	declare(text, "http_responses_total", "counter", "Responses sent.");
	for (int status = 0; status < STATUS_END; status++)
		if (responses[status] > 0)
			g_string_append_printf(
				text, "cagejudge_http_responses_total{code=\"%d\"} %" G_GUINT64_FORMAT "\n", status,
				responses[status]);
	for (gsize i = 0; i < G_N_ELEMENTS(histograms); i++)
		append_histogram(text, &histograms[i]);
}

char *metrics_text(Service *service, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);
	g_autoptr(Session) session = session_begin(service->database, SESSION_READ);
	gboolean more = session_run(session, "SELECT route, count(*), min(queued_ms) FROM jobs GROUP BY route", "");
	gint64 now = database_now(), oldest = now, length = 0;

	declare(text, "jobs", "gauge", "Unfinished jobs in each language that has any.");
	for (; more; more = session_next(session)) {
		g_string_append_printf(text, "cagejudge_jobs{language=\"%s\"} %s\n", session_text(session, 0),
		                       session_text(session, 1));
		length += session_integer(session, 1);
		oldest = MIN(oldest, session_integer(session, 2));
	}
	append_single(text, "queue_length", "gauge", "Jobs that wait or run.", (double)length);
	append_single(text, "oldest_job_seconds", "gauge", "Age of the oldest of them.",
	              (double)(now - oldest) / 1e3);
	append_single(text, "jobs_running", "gauge", "Jobs being judged.", board_count_running(service->board));
	append_counters(text);
	return session_commit(session, error) ? g_string_free(g_steal_pointer(&text), FALSE) : NULL;
}
