#include "classroom/names.h"

#define UNRELATED G_MAXUINT

typedef struct {
	guint rank; /* the lower the better */
	guint task, file;
	const char *name;
} Pair;

static const char *extension_of(const char *name)
{
	const char *dot = strrchr(name, '.');

	return dot != NULL ? dot : "";
}

/* `shape` has 'A' for any letter and '0' for any digit. */
static gboolean starts_like(const char *text, const char *shape)
{
	for (; *shape != '\0'; text++, shape++)
		if (!(*shape == 'A'   ? g_ascii_isalpha(*text)
		      : *shape == '0' ? g_ascii_isdigit(*text)
		                      : *text == *shape))
			return FALSE;
	return TRUE;
}

/* Each of these three gives the length of what it drops from the start of a text. */
static gsize blank_or_foreign(const char *text)
{
	return *text == ' ' || (guchar)*text > 0x7f;
}

static gsize student_number(const char *text)
{
	static const char shape[] = "1A000000";

	return starts_like(text, shape) ? strlen(shape) : 0;
}

static gsize copy_number(const char *text)
{
	gsize digits = *text == '(' ? strspn(text + 1, "0123456789") : 0;

	return digits > 0 && text[digits + 1] == ')' ? digits + 2 : 0;
}

static void drop(char *text, gsize (*measure)(const char *))
{
	char *end = text;

	while (*text != '\0') {
		gsize length = measure(text);

		if (length == 0)
			*end++ = *text;
		text += MAX(length, 1);
	}
	*end = '\0';
}

static char *clean(const char *name)
{
	char *text = g_ascii_strdown(name, -1);

	drop(text, blank_or_foreign);
	drop(text, student_number);
	drop(text, copy_number);
	return text;
}

static guint edit_distance(const char *one, const char *other)
{
	gsize length = strlen(other);
	g_autofree guint *row = g_new(guint, length + 1);

	for (guint j = 0; j <= length; j++)
		row[j] = j;
	for (; *one != '\0'; one++) {
		guint diagonal = row[0]++;

		for (gsize j = 1; j <= length; j++) {
			guint replaced = diagonal + (*one != other[j - 1]);

			diagonal = row[j];
			row[j] = MIN(replaced, MIN(row[j], row[j - 1]) + 1);
		}
	}
	return row[length];
}

static guint rank_of(const char *wanted, const char *found, guint most)
{
	if (g_str_equal(wanted, found))
		return 0;
	if (g_ascii_strcasecmp(extension_of(wanted), extension_of(found)) != 0)
		return UNRELATED;

	g_autofree char *clean_wanted = clean(wanted), *clean_found = clean(found);
	guint distance = edit_distance(clean_wanted, clean_found);

	if (distance <= most)
		return 1 + distance;
	return g_str_has_prefix(clean_found, clean_wanted) ? 2 + most : UNRELATED;
}

static int best_first(gconstpointer a, gconstpointer b)
{
	const Pair *one = a, *other = b;

	if (one->rank != other->rank)
		return one->rank < other->rank ? -1 : 1;
	return one->task != other->task ? (int)one->task - (int)other->task : strcmp(one->name, other->name);
}

static GArray *rank_pairs(const Assignment *assignment, const GPtrArray *files)
{
	GArray *pairs = g_array_new(FALSE, FALSE, sizeof(Pair));

	for (guint task = 0; task < assignment->tasks->len; task++) {
		const char *wanted = ((const Task *)assignment->tasks->pdata[task])->problem->name;

		for (guint file = 0; files != NULL && file < files->len; file++) {
			const char *name = ((const NamedData *)files->pdata[file])->name;
			Pair pair = { rank_of(wanted, name, assignment->name_distance), task, file, name };

			if (pair.rank != UNRELATED)
				g_array_append_val(pairs, pair);
		}
	}
	g_array_sort(pairs, best_first);
	return pairs;
}

void names_match(const Assignment *assignment, Folder *folder)
{
	guint tasks = assignment->tasks->len, files = folder->files != NULL ? folder->files->len : 0;
	g_autoptr(GArray) pairs = rank_pairs(assignment, folder->files);
	g_autofree gboolean *taken = g_new0(gboolean, files + 1);
	g_autofree guint *ranks = g_new0(guint, tasks);

	folder->attempt_count = tasks;
	folder->attempts = g_new(Attempt, tasks);
	for (guint i = 0; i < tasks; i++)
		folder->attempts[i] = (Attempt){ .task = assignment->tasks->pdata[i], .folder = folder };
	for (guint i = 0; files > 0 && i < pairs->len; i++) {
		const Pair *pair = &g_array_index(pairs, Pair, i);
		/* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): without tasks there are no pairs */
		Attempt *attempt = &folder->attempts[pair->task];

		if (taken[pair->file])
			continue;
		if (attempt->file == NULL) {
			attempt->file = folder->files->pdata[pair->file];
			ranks[pair->task] = pair->rank;
			taken[pair->file] = TRUE;
		} else if (attempt->rival == NULL && ranks[pair->task] == pair->rank) {
			attempt->rival = folder->files->pdata[pair->file];
		}
	}
	for (guint i = 0; i < files; i++)
		if (!taken[i])
			g_ptr_array_add(folder->unused, g_strdup(((NamedData *)folder->files->pdata[i])->name));
}
