#include "match/entrant.h"

#include "formats/digest.h"
#include "judge/ready.h"
#include "model/error.h"

Entrant *entrant_load(const char *path, const char *language, GError **error)
{
	g_autoptr(Entrant) entrant = g_new0(Entrant, 1);
	g_autoptr(Digest) digest = digest_new();

	entrant->program = submission_load(NULL, path, language, error);
	if (error != NULL && g_error_matches(*error, JUDGE_ERROR, ERROR_NO_LANGUAGE))
		(*error)->code = ERROR_USAGE;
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
