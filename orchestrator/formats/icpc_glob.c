/* The globs of submissions.yaml: * within one name, and {a,b}. */
#include "formats/icpc.h"

/* An automaton's states, as the places in the path that the glob so far can have reached. */
typedef struct {
	const char *path;
	gsize length;
	const char *at; /* in the glob */
} Match;

static void take_character(const Match *match, char wanted, guint8 *reached)
{
	if (wanted == '*') {
		for (gsize i = 0; i < match->length; i++)
			reached[i + 1] |= reached[i] && match->path[i] != '/';
		return;
	}
	for (gsize i = match->length; i > 0; i--)
		reached[i] = reached[i - 1] && match->path[i - 1] == wanted;
	reached[0] = FALSE;
}

static void take_sequence(Match *match, guint depth, guint8 *reached);

static void take_choices(Match *match, guint depth, guint8 *reached)
{
	g_autofree guint8 *before = g_memdup2(reached, match->length + 1);

	memset(reached, 0, match->length + 1);
	do {
		g_autofree guint8 *choice = g_memdup2(before, match->length + 1);

		take_sequence(match, depth, choice);
		for (gsize i = 0; i <= match->length; i++)
			reached[i] |= choice[i];
	} while (*match->at != '\0' && *match->at++ == ',');
}

static void take_sequence(Match *match, guint depth, guint8 *reached)
{
	while (*match->at != '\0' && (depth == 0 || strchr(",}", *match->at) == NULL)) {
		char character = *match->at++;

		if (character == '{' && depth < YML_MAX_DEPTH)
			take_choices(match, depth + 1, reached);
		else if (character != ' ' || depth == 0)
			take_character(match, character, reached);
	}
}

gboolean icpc_glob_matches(const char *glob, const char *path)
{
	Match match = { path, strlen(path), glob };
	g_autofree guint8 *reached = NULL;

	if (glob == NULL)
		return TRUE;
	reached = g_malloc0(match.length + 1);
	reached[0] = TRUE;
	take_sequence(&match, 0, reached);
	for (gsize i = 0; i <= match.length; i++)
		if (reached[i] && (path[i] == '/' || path[i] == '\0'))
			return TRUE;
	return FALSE;
}
