#include "match/entrant.h"

#include "formats/digest.h"
#include "judge/ready.h"
#include "judge/schedule.h"

typedef struct {
	const GPtrArray *bots;
	GError *error; /* the first */
} Building;

Entrant *entrant_load(const char *path, const char *language, GError **error)
{
	g_autoptr(Entrant) entrant = g_new0(Entrant, 1);
	g_autoptr(Digest) digest = digest_new();

	entrant->program = submission_load(NULL, path, language, error);
	if (entrant->program == NULL || !digest_add_data(digest, &entrant->program->source, error))
		return NULL;
	digest_add_text(digest, entrant->program->language->id);
	entrant->hash = digest_finish(digest);
	entrant->name = g_strdup(entrant->program->name);
	return g_steal_pointer(&entrant);
}

void entrant_free(Entrant *entrant)
{
	g_clear_pointer(&entrant->build, build_free);
	g_clear_pointer(&entrant->program, program_free);
	g_free(entrant->name);
	g_free(entrant->hash);
	g_free(entrant);
}

gboolean entrant_build_referee(Entrant *referee, GError **error)
{
	referee->build = build_tool(referee->program, error);
	return referee->build != NULL;
}

static gboolean is_repeated(guint job, gpointer data)
{
	GPtrArray *bots = (GPtrArray *)((Building *)data)->bots;
	guint first;

	return g_ptr_array_find(bots, bots->pdata[job], &first) && first < job;
}

static gpointer build_one(guint job, int cancel_fd G_GNUC_UNUSED, gpointer data)
{
	Entrant *bot = ((Building *)data)->bots->pdata[job];
	GError **error = g_new0(GError *, 1);

	bot->build = build_program(bot->program, NULL, NULL, NULL, error);
	g_prefix_error(error, "%s: ", bot->name);
	return error;
}

static gboolean note_error(guint job G_GNUC_UNUSED, gpointer outcome, gpointer data)
{
	Building *building = data;
	g_autofree GError **error = outcome;

	if (error != NULL && building->error == NULL)
		building->error = g_steal_pointer(error);
	g_clear_error(error);
	return TRUE;
}

gboolean entrant_build_bots(const GPtrArray *bots, GError **error)
{
	Building building = { bots, NULL };
	const Plan plan = { .jobs = bots->len,
		            .lanes = MIN(schedule_cpus(), bots->len),
		            .data = &building,
		            .skips = is_repeated,
		            .run = build_one,
		            .commit = note_error };

	if (!schedule_run(&plan, error))
		return FALSE;
	if (building.error != NULL)
		g_propagate_error(error, building.error);
	return building.error == NULL;
}
