#include "match/tournament.h"

#include "box/files.h"
#include "formats/digest.h"
#include "judge/schedule.h"
#include "match/cpus.h"
#include "match/match.h"
#include "match/transcript.h"
#include "model/error.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>

#define MATCHES_MAX 1000000
#define KEY_DIGITS 16

typedef struct {
	const Tournament *tournament;
	Tally *tally;
	GPtrArray *bots; /* by name, so that the order of the arguments does not matter */
	GArray *sets;    /* each set's places in `bots`, one set after another */
	guint count;
	GError *error; /* the first; it ends the tournament */
	gint has_failed;
} Progress;

typedef struct {
	guint places[SEATS_MAX];
	char *folder;
	gboolean is_kept;
	Outcome *outcome;
	GError *error; /* in place of the outcome */
} Job;

static gboolean check_names(const GPtrArray *bots, GError **error)
{
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);

	for (guint i = 0; i < bots->len; i++) {
		const Entrant *bot = bots->pdata[i];

		if (!g_hash_table_add(names, bot->name))
			return fail_with(error, ERROR_USAGE, "%s is entered twice", bot->name);
	}
	return TRUE;
}

gboolean tournament_check(const Tournament *tournament, GError **error)
{
	double count = (double)tournament->seats * tournament->rounds;

	if (!check_names(tournament->bots, error))
		return FALSE;
	if (tournament->bots->len < tournament->seats)
		return fail_with(error, ERROR_USAGE, "%u seats need at least as many bots", tournament->seats);
	for (guint i = 0; i < tournament->seats; i++)
		count = count * (tournament->bots->len - i) / (i + 1);
	return count <= MATCHES_MAX ||
	       fail_with(error, ERROR_USAGE, "that makes %.0f matches; the limit is %d", count, MATCHES_MAX);
}

static void add_sets(Progress *progress, guint *places, guint filled)
{
	guint seats = progress->tournament->seats;

	if (filled == seats) {
		g_array_append_vals(progress->sets, places, seats);
		return;
	}
	for (guint place = filled > 0 ? places[filled - 1] + 1 : 0; place + seats - filled <= progress->bots->len;
	     place++) {
		places[filled] = place;
		add_sets(progress, places, filled + 1);
	}
}

/* It has 31 bits, which any language's integers hold. */
static guint32 seed_of_set(const Progress *progress, guint round, const guint *set)
{
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *start = g_strdup_printf("%u %u", progress->tally->seed, round), *hex = NULL;

	digest_add_text(digest, start);
	for (guint i = 0; i < progress->tournament->seats; i++)
		digest_add_text(digest, ((const Entrant *)progress->bots->pdata[set[i]])->name);
	hex = digest_finish(digest);
	hex[8] = '\0';
	return (guint32)g_ascii_strtoull(hex, NULL, 16) >> 1;
}

/* Named after all that decides the match, so a result is never taken for that of a changed bot or limit. */
static char *folder_of(const Progress *progress, guint round, const Fixture *fixture)
{
	g_autoptr(cJSON) header =
		transcript_header(&fixture->terms, fixture->seed, fixture->referee, fixture->bots);
	g_autoptr(Digest) digest = digest_new();
	g_autofree char *text = json_text(header), *key = NULL;

	digest_add_text(digest, text);
	key = digest_finish(digest);
	return g_strdup_printf("%s/matches/%u-%.*s", progress->tournament->folder, round, KEY_DIGITS, key);
}

static Outcome *kept_outcome(const char *folder, guint seats)
{
	g_autofree char *path = g_build_filename(folder, MATCH_RESULT_FILE, NULL), *text = NULL;
	gsize size;
	g_autoptr(Outcome) outcome =
		g_file_get_contents(path, &text, &size, NULL) ? outcome_parse(text, size) : NULL;

	return outcome != NULL && outcome->count == seats ? g_steal_pointer(&outcome) : NULL;
}

static gpointer run_job(guint number, int cancel_fd [[maybe_unused]], gpointer data)
{
	const Progress *progress = data;
	const Tournament *tournament = progress->tournament;
	guint seats = tournament->seats, round = number / progress->sets->len + 1, rotation = number % seats;
	const guint *set = &g_array_index(progress->sets, guint, number % progress->sets->len - rotation);
	g_autoptr(GPtrArray) bots = g_ptr_array_new();
	Fixture fixture = { .terms = tournament->terms,
		            .seed = seed_of_set(progress, round, set),
		            .referee = tournament->referee,
		            .bots = bots };
	Job *job = g_new0(Job, 1);

	for (guint i = 0; i < seats; i++) {
		job->places[i] = set[(i + rotation) % seats];
		g_ptr_array_add(bots, progress->bots->pdata[job->places[i]]);
	}
	fixture.folder = job->folder = folder_of(progress, round, &fixture);
	job->outcome = kept_outcome(job->folder, seats);
	job->is_kept = job->outcome != NULL;
	if (!job->is_kept && g_mkdir_with_parents(job->folder, 0777) < 0)
		fail_errno(&job->error, "%s", job->folder);
	else if (!job->is_kept)
		job->outcome = match_play(&fixture, &job->error);
	return job;
}

static void job_free(gpointer pointer, gpointer data [[maybe_unused]])
{
	Job *job = pointer;

	g_clear_pointer(&job->outcome, outcome_free);
	g_clear_error(&job->error);
	g_free(job->folder);
	g_free(job);
}

static gboolean has_failed(guint number [[maybe_unused]], gpointer data)
{
	return g_atomic_int_get(&((Progress *)data)->has_failed);
}

static void count_job(Tally *tally, const Job *job)
{
	if (job->outcome->fault != NULL) {
		tally->voided++;
		return;
	}
	tally->kept += job->is_kept;
	tally->played += !job->is_kept;
	for (guint i = 0; i < job->outcome->count; i++)
		standing_add(&g_array_index(tally->standings, Standing, job->places[i]), job->outcome, i);
}

static gboolean commit_job(guint number, gpointer outcome, gpointer data)
{
	Progress *progress = data;
	Job *job = outcome;

	if (job == NULL)
		return TRUE;
	if (job->outcome != NULL) {
		count_job(progress->tally, job);
		progress->tournament->on_match(number + 1, progress->count, job->folder, job->outcome);
	} else {
		progress->error = g_steal_pointer(&job->error);
		g_atomic_int_set(&progress->has_failed, TRUE);
	}
	job_free(job, NULL);
	return TRUE;
}

static int compare_names(gconstpointer one, gconstpointer other)
{
	return strcmp((*(const Entrant *const *)one)->name, (*(const Entrant *const *)other)->name);
}

static gboolean play_all(const Tournament *tournament, Tally *tally, GError **error)
{
	g_autoptr(GPtrArray) bots = g_ptr_array_new();
	g_autoptr(GArray) sets = g_array_new(FALSE, FALSE, sizeof(guint));
	Progress progress = { .tournament = tournament, .tally = tally, .bots = bots, .sets = sets };
	Workload workload = {
		.data = &progress, .skips = has_failed, .run = run_job, .discard = job_free, .commit = commit_job
	};
	g_auto(GStrv) cpu_lists = NULL;

	g_ptr_array_extend(bots, (GPtrArray *)tournament->bots, NULL, NULL);
	g_ptr_array_sort(bots, compare_names);
	for (guint i = 0; i < bots->len; i++)
		g_array_append_vals(tally->standings, &(Standing){ .bot = ((Entrant *)bots->pdata[i])->name }, 1);
	add_sets(&progress, (guint[SEATS_MAX]){}, 0);
	/* A set has as many rotations as places. */
	workload.jobs = progress.count = sets->len * tournament->rounds;
	workload.lanes = CLAMP(tournament->jobs > 0 ? tournament->jobs : schedule_cpus() / tournament->seats, 1,
	                       workload.jobs);
	workload.cpu_lists = cpu_lists = cpus_lists(workload.lanes);
	if (!schedule_run(&workload, error))
		return FALSE;
	if (progress.error != NULL)
		g_propagate_error(error, progress.error);
	return progress.error == NULL;
}

static gboolean publish(const Tournament *tournament, const char *name, const char *text, GError **error)
{
	g_autofree char *path = g_build_filename(tournament->folder, name, NULL);

	return file_publish(path, text, strlen(text), error);
}

static gboolean choose_seed(const Tournament *tournament, Tally *tally, GError **error)
{
	g_autofree char *path = g_build_filename(tournament->folder, "seed", NULL), *kept = NULL, *text = NULL;
	guint64 seed = tournament->seed >= 0 ? (guint64)tournament->seed : g_random_int() >> 1;

	if (tournament->seed < 0 && g_file_get_contents(path, &kept, NULL, NULL) &&
	    !g_ascii_string_to_unsigned(g_strstrip(kept), 10, 0, G_MAXUINT32, &seed, NULL))
		return fail_with(error, ERROR_USAGE, "%s does not hold a seed; give one with --seed", path);
	tally->seed = (guint32)seed;
	text = g_strdup_printf("%u\n", tally->seed);
	return publish(tournament, "seed", text, error);
}

static gboolean save_standings(const Tournament *tournament, const Tally *tally, GError **error)
{
	g_autoptr(cJSON) json = tally_json(tally);
	g_autofree char *line = json_text(json), *text = g_strconcat(line, "\n", NULL);
	g_autofree char *csv = standings_csv(tally->standings);

	return publish(tournament, "standings.json", text, error) &&
	       publish(tournament, "standings.csv", csv, error);
}

gboolean tournament_play(const Tournament *tournament, Tally *tally, GError **error)
{
	auto_fd int lock = open(tournament->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (lock < 0)
		return fail_errno(error, "%s", tournament->folder);
	if (flock(lock, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
		return fail_with(error, ERROR_USAGE, "another tournament is being played in %s",
		                 tournament->folder);
	tally->standings = g_array_new(FALSE, FALSE, sizeof(Standing));
	if (!choose_seed(tournament, tally, error) || !play_all(tournament, tally, error))
		return FALSE;
	standings_sort(tally->standings);
	return save_standings(tournament, tally, error);
}

cJSON *tally_json(const Tally *tally)
{
	cJSON *json = cJSON_CreateObject();

	json_add_number(json, "seed", tally->seed);
	json_add_number(json, "played", tally->played);
	json_add_number(json, "kept", tally->kept);
	json_add_number(json, "void", tally->voided);
	json_add(json, "standings", standings_json(tally->standings));
	return json;
}

void tally_clear(Tally *tally)
{
	g_clear_pointer(&tally->standings, g_array_unref);
}
