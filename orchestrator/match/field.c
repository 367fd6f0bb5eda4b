#include "match/field.h"

#include "judge/schedule.h"
#include "model/error.h"

typedef struct {
	const GPtrArray *bots;
	GError *error; /* the first */
	gint has_failed;
} Building;

/* Files of one name, such as ann/main.c and bob/main.c, go by their paths. */
static void tell_apart(const GPtrArray *bots, GStrv paths)
{
	for (guint i = 0; i < bots->len; i++) {
		Entrant *bot = bots->pdata[i];

		for (guint j = 0; j < bots->len; j++) {
			const Entrant *other = bots->pdata[j];

			if (other != bot && strcmp(other->program->name, bot->program->name) == 0) {
				g_free(bot->name);
				bot->name = g_strdup(paths[i]);
			}
		}
	}
}

gboolean field_load_bots(Field *field, GStrv paths, GStrv languages, GError **error)
{
	guint given = languages != NULL ? g_strv_length(languages) : 0;
	g_autoptr(GHashTable) loaded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

	field->bots = g_ptr_array_new();
	field->distinct = g_ptr_array_new_with_free_func((GDestroyNotify)entrant_free);
	if (given > 1 && given != g_strv_length(paths))
		return fail_with(error, ERROR_USAGE, "give --lang once, or once for each bot");
	for (guint i = 0; paths[i] != NULL; i++) {
		const char *language = given > 0 ? languages[given > 1 ? i : 0] : NULL;
		g_autofree char *path = g_canonicalize_filename(paths[i], NULL);
		g_autofree char *key = g_strconcat(path, "\n", language, NULL);
		Entrant *bot = g_hash_table_lookup(loaded, key);

		if (bot == NULL) {
			bot = entrant_load(paths[i], language, error);
			if (bot == NULL)
				return FALSE;
			g_ptr_array_add(field->distinct, bot);
			g_hash_table_insert(loaded, g_steal_pointer(&key), bot);
		}
		g_ptr_array_add(field->bots, bot);
	}
	tell_apart(field->bots, paths);
	return TRUE;
}

static gboolean has_failed(guint job [[maybe_unused]], gpointer data)
{
	return g_atomic_int_get(&((Building *)data)->has_failed);
}

static gpointer build_one(guint job, int cancel_fd [[maybe_unused]], gpointer data)
{
	Entrant *bot = ((Building *)data)->bots->pdata[job];
	GError **error = g_new0(GError *, 1);

	bot->build = build_program(bot->program, NULL, NULL, NULL, error);
	g_prefix_error(error, "%s: ", bot->name);
	return error;
}

static void discard(gpointer error, gpointer data [[maybe_unused]])
{
	g_clear_error(error);
	g_free(error);
}

static gboolean note_error(guint job [[maybe_unused]], gpointer outcome, gpointer data)
{
	Building *building = data;
	g_autofree GError **error = outcome;

	if (error != NULL && *error != NULL) {
		building->error = *error;
		g_atomic_int_set(&building->has_failed, TRUE);
	}
	return TRUE;
}

static gboolean build_bots(const GPtrArray *bots, GError **error)
{
	Building building = { .bots = bots };
	const Workload workload = { .jobs = bots->len,
		                    .lanes = MIN(schedule_cpus(), bots->len),
		                    .data = &building,
		                    .skips = has_failed,
		                    .run = build_one,
		                    .discard = discard,
		                    .commit = note_error };

	if (!schedule_run(&workload, error))
		return FALSE;
	if (building.error != NULL)
		g_propagate_error(error, building.error);
	return building.error == NULL;
}

gboolean field_build(const Field *field, GError **error)
{
	if (field->referee != NULL && (field->referee->build = build_tool(field->referee->program, error)) == NULL)
		return FALSE;
	return field->distinct == NULL || build_bots(field->distinct, error);
}

void field_clear(Field *field)
{
	g_clear_pointer(&field->referee, entrant_free);
	g_clear_pointer(&field->bots, g_ptr_array_unref);
	g_clear_pointer(&field->distinct, g_ptr_array_unref);
}
