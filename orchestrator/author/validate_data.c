#include "author/validate_data.h"

#include "box/files.h"

/* An editor ends all of a file's lines alike, so its start tells. */
#define PROBE_BYTES ((gsize)64 * 1024)

typedef enum { FLAW_UNREADABLE, FLAW_UTF16, FLAW_MARK, FLAW_CRLF, FLAW_COUNT } Flaw;

static const struct {
	const char *id;
	NoticeStatus status;
	const char *advice;
} flaws[FLAW_COUNT] = {
	[FLAW_UNREADABLE] = { "data_readable", NOTICE_FAIL, "cannot be read; make each a readable, regular file" },
	[FLAW_UTF16] = { "data_utf16", NOTICE_WARN,
	                 "saved as UTF-16, which programs neither read nor print; save as UTF-8" },
	[FLAW_MARK] = { "data_bom", NOTICE_WARN,
	                "a byte-order mark, which programs read as data; save without it" },
	[FLAW_CRLF] = { "data_crlf", NOTICE_WARN,
	                "lines end in CRLF, and programs read the CR as data; save with LF" },
};

static void probe(GPtrArray *const names[FLAW_COUNT], const Data *data, const char *test, const char *part)
{
	g_autoptr(GBytes) bytes = data_read(data, PROBE_BYTES, NULL);
	gsize size = 0;
	const char *start = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
	const gboolean has[FLAW_COUNT] = {
		[FLAW_UNREADABLE] = bytes == NULL,
		[FLAW_UTF16] =
			size >= 2 && (memcmp(start, "\xff\xfe", 2) == 0 || memcmp(start, "\xfe\xff", 2) == 0),
		[FLAW_MARK] = size >= 3 && memcmp(start, "\xef\xbb\xbf", 3) == 0,
		[FLAW_CRLF] = size >= 2 && memmem(start, size, "\r\n", 2) != NULL,
	};

	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		if (has[flaw])
			g_ptr_array_add(names[flaw], g_strdup_printf("the %s of %s", part, test));
}

void validate_data(GPtrArray *notices, const Problem *problem)
{
	GPtrArray *names[FLAW_COUNT];

	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
		names[flaw] = g_ptr_array_new_with_free_func(g_free);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		probe(names, &test->input, test->name, "input");
		probe(names, &test->answer, test->name, "answer");
	}
	for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++) {
		g_autofree char *list = notices_list(names[flaw]);

		if (names[flaw]->len > 0)
			notices_add(notices, flaws[flaw].id, flaws[flaw].status, "%s: %s", list,
			            flaws[flaw].advice);
		g_ptr_array_unref(names[flaw]);
	}
}
