#include "judge/excerpt.h"

#include "box/files.h"
#include "check/reader.h"

#define KIB ((gsize)1024)
#define FAILED_BYTES (16 * KIB)
#define ACCEPTED_BYTES (4 * KIB)
#define BUDGET_BYTES (3 * KIB * KIB)
/* Accepted tests stop being kept early, to leave room for failures. */
#define ACCEPTED_BUDGET_BYTES (KIB * KIB)
#define SHORT_MESSAGE_BYTES 200
#define CONTEXT_LINES 3
#define CONTEXT_BYTES 1024

/* The starts of the line that holds an offset and of those before it, nearest first, as far as they are near. */
typedef struct {
	gint64 offset, line;
	gint64 starts[CONTEXT_LINES + 1];
	guint count;
} Place;

static Place place_find(int fd, gint64 offset)
{
	Place place = { .offset = offset, .line = 1, .count = 1 };
	Reader reader;

	reader_init(&reader, fd);
	while (offset > 0 && reader_find(&reader, '\n') && reader_offset(&reader) < offset) {
		reader_next(&reader);
		memmove(place.starts + 1, place.starts, CONTEXT_LINES * sizeof place.starts[0]);
		place.starts[0] = reader_offset(&reader);
		place.line++;
	}
	place.count = (guint)MIN(place.line, CONTEXT_LINES + 1);
	while (place.count > 0 && offset - place.starts[place.count - 1] > CONTEXT_BYTES)
		place.count--;
	return place;
}

/* An excerpt is only for people, so one that cannot be read is left out. */
static Excerpt cut(int fd, gint64 offset, gint64 line, gsize most)
{
	if (fd < 0)
		return (Excerpt){};
	return (Excerpt){ file_read(fd, offset, most, NULL), offset, file_size(fd), line };
}

static Excerpt cut_before(int fd, const Place *place, guint lines, gsize most)
{
	if (lines > 0)
		return cut(fd, place->starts[lines - 1], place->line - (lines - 1), most);
	return cut(fd, MAX(place->starts[0], place->offset - CONTEXT_BYTES / 16), place->line, most);
}

static gsize bytes_for(const TestResult *result)
{
	return result->verdict == VERDICT_ACCEPTED ? ACCEPTED_BYTES : FAILED_BYTES;
}

static int open_if_set(const Data *data)
{
	return data_is_set(data) ? data_open(data, NULL) : -1;
}

void excerpts_take(TestResult *result, int output_fd)
{
	gboolean accepted = result->verdict == VERDICT_ACCEPTED;
	auto_fd int input_fd = -1, answer_fd = -1;
	Place output, answer;

	if (accepted && result->test->visibility != VISIBILITY_PUBLIC)
		return;
	input_fd = open_if_set(&result->test->input);
	answer_fd = open_if_set(&result->test->answer);
	output = place_find(output_fd, accepted ? 0 : result->check.output_offset);
	answer = place_find(answer_fd, accepted ? 0 : result->check.answer_offset);
	result->input = cut(input_fd, 0, 1, bytes_for(result));
	result->output = cut_before(output_fd, &output, MIN(output.count, answer.count), bytes_for(result));
	result->answer = cut_before(answer_fd, &answer, MIN(output.count, answer.count), bytes_for(result));
}

Excerpt excerpt_of_bytes(GBytes *bytes)
{
	return (Excerpt){ g_bytes_ref(bytes), 0, (gint64)g_bytes_get_size(bytes), 1 };
}

static gsize excerpt_shorten(Excerpt *excerpt, gsize most)
{
	g_autoptr(GBytes) whole = g_steal_pointer(&excerpt->bytes);
	gsize size;

	if (whole == NULL || most == 0)
		return 0;
	size = MIN(g_bytes_get_size(whole), most);
	/* A slice would keep the whole alive. */
	excerpt->bytes = size == g_bytes_get_size(whole) ? g_bytes_ref(whole)
	                                                 : g_bytes_new(g_bytes_get_data(whole, NULL), size);
	return size;
}

static gsize text_shorten(char **text, gsize most)
{
	g_autofree char *whole = g_steal_pointer(text);

	if (whole == NULL)
		return 0;
	*text = g_strndup(whole, MIN(strlen(whole), most));
	return strlen(*text);
}

void excerpts_fit(TestResult *result, gsize *spent)
{
	Excerpt *excerpts[] = { &result->input, &result->output, &result->answer, &result->errors };
	gsize budget = result->verdict == VERDICT_ACCEPTED ? ACCEPTED_BUDGET_BYTES : BUDGET_BYTES;
	gsize most = *spent < budget ? bytes_for(result) : 0;

	for (size_t i = 0; i < G_N_ELEMENTS(excerpts); i++)
		*spent += excerpt_shorten(excerpts[i], most);
	*spent += text_shorten(&result->check.message, MAX(most, SHORT_MESSAGE_BYTES));
	*spent += text_shorten(&result->check.feedback, MAX(most, SHORT_MESSAGE_BYTES));
}
