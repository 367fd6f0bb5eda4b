#include "report/diff.h"

#include "report/escape.h"

typedef struct {
	DiffLine lines[DIFF_MAX_LINES];
	guint count;
	gboolean more;
	const DiffLine *cut; /* a last line of which only the start is known */
} Side;

static void side_read(Side *side, const Excerpt *excerpt)
{
	Shown shown = excerpt_shown(excerpt);
	gsize at = 0;

	while (at < shown.size && side->count < DIFF_MAX_LINES) {
		const char *start = shown.text + at, *newline = memchr(start, '\n', shown.size - at);
		DiffLine *line = &side->lines[side->count];

		*line = (DiffLine){ .text = start,
			            .size = newline != NULL ? (gsize)(newline - start) : shown.size - at,
			            .number = MAX(excerpt->line, 1) + side->count++,
			            .offset = excerpt->offset + (gint64)at };
		if (newline == NULL && shown.more)
			side->cut = line;
		at += line->size + 1;
	}
	side->more = shown.more || at < shown.size;
}

static gboolean lines_match(const Side *answer, guint i, const Side *output, guint j)
{
	const DiffLine *a = &answer->lines[i], *o = &output->lines[j];

	if (a->size != o->size && (a->size < o->size ? a != answer->cut : o != output->cut))
		return FALSE;
	return memcmp(a->text, o->text, MIN(a->size, o->size)) == 0;
}

static gboolean is_word_byte(char c)
{
	return !g_ascii_isspace(c);
}

/* Marks what lies between the common start and end of two lines, widened to whole short words. */
static void mark_difference(DiffLine *a, DiffLine *o)
{
	gsize shorter = MIN(a->size, o->size), head = 0, tail = 0;

	while (head < shorter && a->text[head] == o->text[head])
		head++;
	while (head + tail < shorter && a->text[a->size - tail - 1] == o->text[o->size - tail - 1])
		tail++;
	if (head < a->size && head < o->size) {
		for (int steps = 0; steps < 20 && head > 0 && is_word_byte(a->text[head - 1]); steps++)
			head--;
		for (int steps = 0; steps < 20 && tail > 0 && is_word_byte(a->text[a->size - tail]); steps++)
			tail--;
		head = character_start(a->text, head);
	}
	while (tail > 0 && (a->text[a->size - tail] & 0xc0) == 0x80)
		tail--;
	a->from = o->from = head;
	a->to = a->size - tail;
	o->to = o->size - tail;
}

static void add_row(Diff *diff, const DiffLine *answer, const DiffLine *output, gboolean same)
{
	DiffRow row = { .same = same };

	if (answer != NULL)
		row.answer = *answer;
	if (output != NULL)
		row.output = *output;
	if (answer != NULL && output != NULL && !same)
		mark_difference(&row.answer, &row.output);
	g_array_append_val(diff->rows, row);
}

/* Cell (i, j) is the number of lines to change, add or drop so that the sides agree from lines i and j on. */
static guint16 *edit_costs(const Side *answer, const Side *output)
{
	gsize width = output->count + 1;
	guint16 *costs = g_new0(guint16, (answer->count + 1) * width);

	for (guint i = answer->count + 1; i-- > 0;)
		for (guint j = output->count + 1; j-- > 0;) {
			guint16 *cell = &costs[i * width + j];

			/* What follows the end of a side that was cut short is not known to differ. */
			if (i == answer->count)
				*cell = answer->more ? 0 : output->count - j;
			else if (j == output->count)
				*cell = output->more ? 0 : answer->count - i;
			else
				*cell = MIN(cell[width + 1] + !lines_match(answer, i, output, j),
				            MIN(cell[width], cell[1]) + 1);
		}
	return costs;
}

static void align(Diff *diff, const Side *answer, const Side *output)
{
	g_autofree guint16 *costs = edit_costs(answer, output);
	gsize width = output->count + 1;
	guint i = 0, j = 0;

	while (i < answer->count && j < output->count) {
		const guint16 *cell = &costs[i * width + j];
		gboolean same = lines_match(answer, i, output, j);

		if (*cell == cell[width + 1] + !same)
			add_row(diff, &answer->lines[i++], &output->lines[j++], same);
		else if (*cell == cell[width] + 1)
			add_row(diff, &answer->lines[i++], NULL, FALSE);
		else
			add_row(diff, NULL, &output->lines[j++], FALSE);
	}
	while (i < answer->count && !output->more)
		add_row(diff, &answer->lines[i++], NULL, FALSE);
	while (j < output->count && !answer->more)
		add_row(diff, NULL, &output->lines[j++], FALSE);
}

Diff diff_new(const Excerpt *answer, const Excerpt *output)
{
	g_autofree Side *sides = g_new0(Side, 2);
	Diff diff = { .rows = g_array_new(FALSE, FALSE, sizeof(DiffRow)) };

	side_read(&sides[0], answer);
	side_read(&sides[1], output);
	diff.more = sides[0].more || sides[1].more;
	align(&diff, &sides[0], &sides[1]);
	return diff;
}

void diff_clear(Diff *diff)
{
	g_clear_pointer(&diff->rows, g_array_unref);
}

const DiffRow *diff_row(const Diff *diff, guint index)
{
	return &g_array_index(diff->rows, DiffRow, index);
}

const DiffRow *diff_first(const Diff *diff, gint64 output_offset)
{
	gint64 reached = 0;

	for (guint i = 0; i < diff->rows->len; i++) {
		const DiffRow *row = diff_row(diff, i);

		if (row->output.text != NULL)
			reached = row->output.offset + (gint64)row->output.size;
		if (!row->same && reached + (row->output.text == NULL) >= output_offset)
			return row;
	}
	return NULL;
}
