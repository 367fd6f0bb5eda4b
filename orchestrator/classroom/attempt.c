#include "classroom/attempt.h"

#include "box/files.h"
#include "formats/archive.h"
#include "model/error.h"

#include <fcntl.h>

#define SOURCE_MAX_MIB 16
#define SOURCE_MAX_BYTES ((gsize)SOURCE_MAX_MIB * 1024 * 1024)

/* Takes the detail. */
static void end_untested(Attempt *attempt, Fate fate, char *detail)
{
	attempt->fate = fate;
	attempt->detail = detail;
	attempt->score = fate == FATE_UNJUDGED ? NO_SCORE : score_of_points(attempt->task->problem->root->floor);
}

/* It holds one byte more than the limit if the file is over it. */
static GBytes *read_source(const char *path, GError **error)
{
	auto_fd int fd = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);

	if (fd < 0) {
		fail_errno(error, "%s", path);
		return NULL;
	}
	return file_read(fd, 0, SOURCE_MAX_BYTES + 1, error);
}

static Span span_of(GBytes *bytes)
{
	return g_bytes_get_size(bytes) > 0 ? (Span){ g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) }
	                                   : (Span){ "", 0 };
}

static gboolean decode(GBytes **source, const char *encoding)
{
	Span raw = span_of(*source);
	gsize size;
	char *text = g_convert(raw.text, (gssize)raw.size, "UTF-8", encoding, NULL, &size, NULL);

	if (text == NULL)
		return FALSE;
	g_bytes_unref(*source);
	*source = g_bytes_new_take(text, size);
	return TRUE;
}

static char *describe_denial(const char *word, gsize line)
{
	return g_strdup_printf("line %zu holds \"%s\", which is not allowed", line, word);
}

static char *find_denied_code(const Guard *guard, Span source)
{
	g_autoptr(GArray) findings = guard_scan(guard, source);
	const Finding *first = (const Finding *)findings->data;

	return findings->len > 0 ? describe_denial(first->rule, first->line) : NULL;
}

static char *find_denied_text(GStrv words, Span source)
{
	for (GStrv word = words; *word != NULL; word++) {
		const char *found = memmem(source.text, source.size, *word, strlen(*word));
		gsize line = 1;

		if (found == NULL)
			continue;
		for (const char *at = source.text; at < found; at++)
			/* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): `found` lies within the source */
			line += *at == '\n';
		return describe_denial(*word, line);
	}
	return NULL;
}

/* Ends the attempt if its source may not go to the compiler. */
static gboolean vet(Attempt *attempt, Data *source, const char *encoding)
{
	const Task *task = attempt->task;
	char *denial;

	if (g_bytes_get_size(source->bytes) > SOURCE_MAX_BYTES) {
		end_untested(attempt, FATE_UNBUILT,
		             g_strdup_printf("it is over the limit of %d MiB", SOURCE_MAX_MIB));
		return FALSE;
	}
	if (encoding != NULL && !decode(&source->bytes, encoding)) {
		end_untested(attempt, FATE_UNDECODED, g_strdup_printf("it is not text in %s", encoding));
		return FALSE;
	}
	/* The build would unpack it, and so compile text that the deny list has not seen. */
	if (archive_recognise(source)) {
		end_untested(attempt, FATE_UNBUILT, g_strdup("it is an archive, and not a source"));
		return FALSE;
	}
	denial = task->guard != NULL ? find_denied_code(task->guard, span_of(source->bytes))
	                             : find_denied_text(task->deny_list, span_of(source->bytes));
	if (denial != NULL)
		end_untested(attempt, FATE_DENIED, denial);
	return denial == NULL;
}

static gboolean judge(Attempt *attempt, const Program *program, const AttemptOptions *options, GError **error)
{
	const Problem *problem = attempt->task->problem;
	g_autoptr(Memo) memo =
		memo_open(options->fresh ? NULL : options->memo_path, options->keys, program->source.bytes);

	attempt->ran = !memo_is_complete(memo);
	if (attempt->ran) {
		gboolean judged = memo_complete(memo, problem, program, error);

		/* One that cannot be written costs only time. */
		memo_save(memo, options->memo_path, NULL);
		if (!judged)
			return FALSE;
	}
	attempt->result = memo_result(memo, problem, program);
	if (attempt->result->verdict == VERDICT_COMPILE_ERROR) {
		end_untested(attempt, FATE_UNBUILT, g_strdup("it does not compile"));
	} else {
		attempt->fate = FATE_TESTED;
		attempt->score = score_of_points(attempt->result->score);
	}
	return TRUE;
}

static gboolean grade_file(Attempt *attempt, const AttemptOptions *options, GError **error)
{
	g_autoptr(Program) program = program_new(NULL, attempt->task->language);

	program->name = g_strdup(attempt->task->problem->name);
	program->source.bytes = read_source(attempt->file->data.path, error);
	return program->source.bytes != NULL &&
	       (!vet(attempt, &program->source, options->encoding) || judge(attempt, program, options, error));
}

void attempt_grade(Attempt *attempt, const AttemptOptions *options)
{
	g_autoptr(GError) error = NULL;

	if (attempt->folder->error != NULL)
		end_untested(attempt, FATE_UNJUDGED, g_strdup(attempt->folder->error->message));
	else if (attempt->file != NULL && !grade_file(attempt, options, &error))
		end_untested(attempt, FATE_UNJUDGED, g_strdup(error->message));
}
