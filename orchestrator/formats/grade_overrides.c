#include "formats/grade_overrides.h"

#include "check/number.h"
#include "formats/grade.h"
#include "model/error.h"

#define HEADER "student_id,problem,score,reason"

enum { CELL_STUDENT, CELL_PROBLEM, CELL_SCORE, CELL_REASON, CELL_COUNT };

typedef struct {
	const char *at;
	guint line;
	char separator;
} Cursor;

static void override_free(gpointer pointer)
{
	Override *override = pointer;

	g_free(override->student);
	g_free(override->problem);
	g_free(override->reason);
	g_free(override);
}

/* FALSE if the quote is never closed. */
static gboolean read_quoted(Cursor *cursor, GString *cell)
{
	for (cursor->at++; *cursor->at != '\0'; cursor->at++) {
		if (*cursor->at == '"' && *++cursor->at != '"')
			return TRUE;
		cursor->line += *cursor->at == '\n';
		g_string_append_c(cell, *cursor->at);
	}
	return FALSE;
}

/* Leaves out empty cells at the end. NULL if a quote is never closed. */
static GPtrArray *read_row(Cursor *cursor)
{
	g_autoptr(GPtrArray) cells = g_ptr_array_new_with_free_func(g_free);
	guint filled = 0;

	for (char end = cursor->separator; end == cursor->separator; cursor->at += end != '\0') {
		g_autoptr(GString) cell = g_string_new(NULL);
		gsize length;

		cursor->at += strspn(cursor->at, cursor->separator == '\t' ? " " : " \t");
		if (*cursor->at == '"' && !read_quoted(cursor, cell))
			return NULL;
		length = strcspn(cursor->at, (char[]){ cursor->separator, '\r', '\n', '\0' });
		g_string_append_len(cell, cursor->at, (gssize)length);
		cursor->at += length;
		end = *cursor->at;
		g_ptr_array_add(cells, g_strdup(g_strstrip(cell->str)));
		filled = *cell->str != '\0' ? cells->len : filled;
	}
	cursor->line++;
	g_ptr_array_set_size(cells, (gint)filled);
	return g_steal_pointer(&cells);
}

static gboolean is_header(const GPtrArray *cells)
{
	return cells->len > CELL_SCORE && g_ascii_strcasecmp(cells->pdata[CELL_STUDENT], "student_id") == 0 &&
	       g_ascii_strcasecmp(cells->pdata[CELL_PROBLEM], "problem") == 0 &&
	       g_ascii_strcasecmp(cells->pdata[CELL_SCORE], "score") == 0;
}

/* Returns NULL, or what is wrong with the row. */
static const char *add_row(GPtrArray *overrides, const GPtrArray *cells, guint line)
{
	char **cell = (char **)cells->pdata;
	Override override = { .line = line };

	if (cells->len <= CELL_SCORE || cells->len > CELL_COUNT)
		return "expected " HEADER ", parted by commas; quote a cell that holds a comma";
	if (!number_parse(cell[CELL_SCORE], strlen(cell[CELL_SCORE]), &override.score) ||
	    !(override.score >= 0 && override.score <= GRADE_MAX_SCORE))
		return "the third cell must be a score, such as 2.5";
	/* Unquoted, 2,5 would pass for a score and a reason. */
	if (cells->len > CELL_REASON && cell[CELL_REASON][strspn(cell[CELL_REASON], "0123456789")] == '\0')
		return "the reason is only a number; write a score with a point, such as 2.5";
	override.student = g_strdup(cell[CELL_STUDENT]);
	override.problem = g_strdup(cell[CELL_PROBLEM]);
	override.reason = g_strdup(cells->len > CELL_REASON ? cell[CELL_REASON] : "");
	g_ptr_array_add(overrides, g_memdup2(&override, sizeof override));
	return NULL;
}

/* Where the decimal sign is a comma, spreadsheets part cells by semicolons. The header tells. */
static char separator_of(const char *text)
{
	const char *after = text + strspn(text, "\"");

	if (g_ascii_strncasecmp(after, "student_id", strlen("student_id")) != 0)
		return ',';
	after += strlen("student_id");
	after += strspn(after, "\" ");
	return *after == ';' || *after == '\t' ? *after : ',';
}

GPtrArray *overrides_parse(const char *text, const char *path, GError **error)
{
	g_autoptr(GPtrArray) overrides = g_ptr_array_new_with_free_func(override_free);

	for (Cursor cursor = { text, 1, separator_of(text) }; *cursor.at != '\0';) {
		guint line = cursor.line;
		g_autoptr(GPtrArray) cells = read_row(&cursor);
		const char *fault = cells == NULL ? "a quote is never closed" : NULL;

		if (cells != NULL && cells->len > CELL_SCORE && cursor.separator == ';')
			g_strdelimit(cells->pdata[CELL_SCORE], ",", '.');
		if (cells != NULL && cells->len > 0 && !is_header(cells))
			fault = add_row(overrides, cells, line);
		if (fault != NULL) {
			fail_with(error, ERROR_PROBLEM, "%s:%u: %s", path, line, fault);
			return NULL;
		}
	}
	return g_steal_pointer(&overrides);
}
