#include "formats/moj_score.h"

#include "model/error.h"

#include <fnmatch.h>

#define BLANKS " \t\r\v\f"
#define MAX_POINTS 1e9
#define MAX_TRIES 20000000

typedef struct {
	char *name;
	guint number;
	double points;
	gboolean used;
	Group *group;
} Line;

typedef struct {
	char *glob;
	Line *line;
} Pattern;

typedef struct {
	Problem *problem;
	const char *path;
	GPtrArray *lines;
	GArray *patterns;
	GHashTable *stems; /* to the last Line with that stem */
} Score;

static void line_free(gpointer line)
{
	g_free(((Line *)line)->name);
	g_free(line);
}

static void pattern_clear(gpointer pattern)
{
	g_free(((Pattern *)pattern)->glob);
}

static char *find_separator(char *text)
{
	for (char *hyphen = strchr(text, '-'); hyphen != NULL; hyphen = strchr(hyphen + 1, '-'))
		if (hyphen > text && strchr(BLANKS, hyphen[-1]) != NULL)
			return hyphen;
	return strrchr(text, '-');
}

static void add_patterns(const Score *score, Line *line, char *text)
{
	char *rest;

	for (char *glob = strtok_r(text, BLANKS, &rest); glob != NULL && score->patterns->len <= MOJ_MAX_PATTERNS;
	     glob = strtok_r(NULL, BLANKS, &rest)) {
		Pattern pattern = { g_strndup(glob, strlen(glob) - g_str_has_suffix(glob, ",")), line };
		const char *star = strrchr(pattern.glob, '*');
		gsize stem = star != NULL ? (gsize)(star - pattern.glob) : strlen(pattern.glob);

		g_array_append_val(score->patterns, pattern);
		if (stem > 0)
			g_hash_table_insert(score->stems, g_strndup(glob, stem), line);
	}
}

static gboolean read_line(const Score *score, char *text, guint number, GError **error)
{
	char *separator = find_separator(g_strstrip(text));
	const char *digits = separator != NULL ? strpbrk(separator, G_CSET_DIGITS) : NULL;
	Line *line;

	if (*text == '\0' || *text == '#')
		return TRUE;
	if (digits == NULL) {
		problem_warn(score->problem,
		             "%s:%u: passed over, as it is not like \"easy* - 40 pontos\", with a plain hyphen",
		             score->path, number);
		return TRUE;
	}
	*separator = '\0';
	line = g_new(Line, 1);
	*line = (Line){ .name = g_strchomp(g_strdup(text)),
		        .number = number,
		        .points = (double)g_ascii_strtoull(digits, NULL, 10) };
	g_ptr_array_add(score->lines, line);
	add_patterns(score, line, text);
	digits += strspn(digits, G_CSET_DIGITS);
	if ((*digits == '.' || *digits == ',') && g_ascii_isdigit(digits[1]))
		problem_warn(score->problem, "%s:%u: points are whole, so these are %.0f", score->path, number,
		             line->points);
	if (line->points > MAX_POINTS)
		return fail_with(error, ERROR_PROBLEM, "%s:%u: more than %.0f points", score->path, number,
		                 MAX_POINTS);
	return TRUE;
}

static gboolean read_lines(const Score *score, const char *text, GError **error)
{
	g_autofree char *copy = g_strdup(text);
	char *rest = copy;

	for (guint number = 1; rest != NULL; number++) {
		if (!read_line(score, strsep(&rest, "\n"), number, error))
			return FALSE;
		if (MAX(score->patterns->len, score->lines->len + score->problem->warnings->len) > MOJ_MAX_PATTERNS)
			return fail_with(error, ERROR_PROBLEM, "%s: more than %d patterns or lines", score->path,
			                 MOJ_MAX_PATTERNS);
	}
	return TRUE;
}

static Line *line_of(const Score *score, const char *name, guint *tries)
{
	g_autofree char *stem = g_strdup(name);
	Line *line = g_hash_table_lookup(score->stems, name);

	for (gsize size = strlen(stem); size > 0 && g_ascii_isdigit(stem[size - 1]);)
		stem[--size] = '\0';
	if (line == NULL)
		line = g_hash_table_lookup(score->stems, stem);
	for (guint i = 0; line == NULL && i < score->patterns->len; i++) {
		const Pattern *pattern = &g_array_index(score->patterns, Pattern, i);

		++*tries;
		if (fnmatch(pattern->glob, name, 0) == 0)
			line = pattern->line;
	}
	return line;
}

static gboolean add_groups(const Score *score, GError **error)
{
	Problem *problem = score->problem;

	for (guint i = 0; i < score->lines->len; i++) {
		Line *line = score->lines->pdata[i];

		if (!line->used && line->points > 0)
			return fail_with(error, ERROR_PROBLEM,
			                 "%s:%u: no test is in the group '%s'; correct its pattern or remove it",
			                 score->path, line->number, line->name);
		if (!line->used)
			continue;
		line->group = problem_add_group(problem, problem->root, line->name);
		line->group->aggregation = AGGREGATE_ALL;
		line->group->decision = problem->root->decision;
		line->group->points = line->points;
		line->group->listed = TRUE;
		problem->root->points += line->points;
	}
	return TRUE;
}

/* A line that was passed over is the likely cause, and no warning outlives an error. */
static gboolean refuse_stray(const Score *score, const char *test, guint first_warning, GError **error)
{
	const GPtrArray *warnings = score->problem->warnings;
	gboolean warned = warnings->len > first_warning;

	return fail_with(error, ERROR_PROBLEM, "%s: the test '%s' is in no group; add a pattern for it%s%s",
	                 score->path, test, warned ? "\n" : "",
	                 warned ? (char *)warnings->pdata[first_warning] : "");
}

gboolean moj_score_add_tests(Problem *problem, const char *path, const char *text, const GPtrArray *names,
                             GError **error)
{
	g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(line_free);
	g_autoptr(GArray) patterns = g_array_new(FALSE, FALSE, sizeof(Pattern));
	g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autofree Line **line_of_test = g_new(Line *, names->len);
	const Score score = { problem, path, lines, patterns, stems };
	guint tries = 0, warned = problem->warnings->len;

	g_array_set_clear_func(patterns, pattern_clear);
	if (!read_lines(&score, text, error))
		return FALSE;
	for (guint i = 0; i < names->len; i++) {
		line_of_test[i] = line_of(&score, names->pdata[i], &tries);
		if (tries > MAX_TRIES)
			return fail_with(error, ERROR_PROBLEM,
			                 "%s: too many patterns for so many tests; name each group's tests by one "
			                 "stem, as in easy*",
			                 path);
		if (line_of_test[i] == NULL)
			return refuse_stray(&score, names->pdata[i], warned, error);
		line_of_test[i]->used = TRUE;
	}
	if (!add_groups(&score, error))
		return FALSE;
	for (guint i = 0; i < names->len; i++)
		problem_add_test(problem, line_of_test[i]->group, names->pdata[i]);
	problem->score_kind = SCORE_POINTS;
	return TRUE;
}
