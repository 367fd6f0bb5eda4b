#include "check/guard.h"

/* Room for the longest ban, what precedes it and a parenthesis. */
#define WINDOW (GUARD_MAX_TOKENS + 2)

typedef struct {
	BanKind kind;
	char *text;
	GArray *lexemes; /* Lexeme, with spans of their own */
} Ban;

typedef enum { OUTSIDE_IMPORT, AFTER_FROM, AFTER_IMPORT } Statement;

typedef struct {
	const Guard *guard;
	Span source;
	GArray *findings;
	Lexeme window[WINDOW];
	gsize count;
	Statement statement;
} Scan;

static void ban_free(gpointer pointer)
{
	Ban *ban = pointer;

	for (guint i = 0; i < ban->lexemes->len; i++)
		g_free((char *)g_array_index(ban->lexemes, Lexeme, i).span.text);
	g_array_unref(ban->lexemes);
	g_free(ban->text);
	g_free(ban);
}

#define LISTS_OF(guard)                                                                                            \
	{ &(guard)->dialect.line_comments,                                                                         \
	  &(guard)->dialect.block_comments,                                                                        \
	  &(guard)->dialect.long_quotes,                                                                           \
	  &(guard)->dialect.quotes,                                                                                \
	  &(guard)->not_after,                                                                                     \
	  &(guard)->headers }

Guard *guard_new(void)
{
	Guard *guard = g_new0(Guard, 1);
	GStrv *lists[] = LISTS_OF(guard);

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		*lists[i] = g_new0(char *, 1);
	guard->bans = g_ptr_array_new_with_free_func(ban_free);
	return guard;
}

void guard_free(Guard *guard)
{
	GStrv *lists[] = LISTS_OF(guard);

	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		g_strfreev(*lists[i]);
	g_ptr_array_unref(guard->bans);
	g_free(guard);
}

static void keep_lexeme(const Lexeme *lexeme, gpointer lexemes)
{
	Lexeme copy = *lexeme;

	copy.span.text = g_strndup(lexeme->span.text, lexeme->span.size);
	g_array_append_val(lexemes, copy);
}

gboolean guard_ban(Guard *guard, BanKind kind, const char *text)
{
	Ban *ban =
		g_memdup2(&(Ban){ kind, g_strdup(text), g_array_new(FALSE, FALSE, sizeof(Lexeme)) }, sizeof *ban);
	Dialect plain = guard->dialect;

	plain.features = 0;
	lexer_run(&plain, (Span){ text, strlen(text) }, keep_lexeme, ban->lexemes);
	if (ban->lexemes->len == 0 || ban->lexemes->len > GUARD_MAX_TOKENS) {
		ban_free(ban);
		return FALSE;
	}
	g_ptr_array_add(guard->bans, ban);
	return TRUE;
}

/* 0 is the latest. Before the first there are empty strings. */
static const Lexeme *back(const Scan *scan, gsize steps)
{
	static const Lexeme none = { .kind = LEXEME_STRING, .span = { "", 0 } };

	return steps < scan->count ? &scan->window[(scan->count - 1 - steps) % WINDOW] : &none;
}

static gboolean same_name(const Scan *scan, Span one, Span other)
{
	return one.size == other.size &&
	       tokens_agree(&(TokenRule){ .ignore_case = (scan->guard->dialect.features & FEATURE_ANY_CASE) != 0 },
	                    one, other);
}

/* Whether the ban's lexemes end `skip` places back. */
static gboolean ends_with(const Scan *scan, const Ban *ban, gsize skip)
{
	for (guint i = 0; i < ban->lexemes->len; i++) {
		const Lexeme *wanted = &g_array_index(ban->lexemes, Lexeme, ban->lexemes->len - 1 - i);
		const Lexeme *found = back(scan, skip + i);

		if (found->kind != wanted->kind || !same_name(scan, found->span, wanted->span))
			return FALSE;
	}
	return TRUE;
}

static gboolean is_call(const Scan *scan, const Ban *ban)
{
	const Lexeme *before = back(scan, ban->lexemes->len + 1);

	if (!lexeme_is(back(scan, 0), "(") || !ends_with(scan, ban, 1))
		return FALSE;
	for (char **text = scan->guard->not_after; *text != NULL; text++)
		if (before->kind != LEXEME_STRING && same_name(scan, before->span, (Span){ *text, strlen(*text) }))
			return FALSE;
	return TRUE;
}

static gboolean is_import(const Scan *scan, const Ban *ban)
{
	const Lexeme *name = back(scan, 0), *before = back(scan, 1);
	Span module = name->span, wanted = { ban->text, strlen(ban->text) };

	if (!same_name(scan, module, wanted))
		return FALSE;
	if (name->kind == LEXEME_STRING && lexeme_is(before, "("))
		return lexeme_is(back(scan, 2), "require") || lexeme_is(back(scan, 2), "import");
	if (name->kind == LEXEME_STRING)
		return lexeme_is(before, "import") || lexeme_is(before, "from");
	if (scan->statement == AFTER_FROM)
		return lexeme_is(before, "from");
	return scan->statement == AFTER_IMPORT && (lexeme_is(before, "import") || lexeme_is(before, ","));
}

static void follow_statement(Scan *scan)
{
	const Lexeme *lexeme = back(scan, 0), *before = back(scan, 1);

	if (!lexeme->starts_line && !lexeme_is(before, ";") && !lexeme_is(before, ":"))
		return;
	scan->statement = lexeme_is(lexeme, "from")     ? AFTER_FROM
	                  : lexeme_is(lexeme, "import") ? AFTER_IMPORT
	                                                : OUTSIDE_IMPORT;
}

static void add_finding(const Scan *scan, const Ban *ban, gsize offset)
{
	Finding finding = { ban->kind, ban->text, 1, 1 };

	for (const char *at = scan->source.text; at < scan->source.text + offset; at++) {
		finding.line += *at == '\n';
		finding.column = *at == '\n' ? 1 : finding.column + ((*at & 0xc0) != 0x80);
	}
	g_array_append_val(scan->findings, finding);
}

static void take_lexeme(const Lexeme *lexeme, gpointer data)
{
	Scan *scan = data;

	scan->window[scan->count++ % WINDOW] = *lexeme;
	follow_statement(scan);
	for (guint i = 0; i < scan->guard->bans->len && scan->findings->len < GUARD_MAX_FINDINGS; i++) {
		const Ban *ban = scan->guard->bans->pdata[i];

		if (ban->kind == BAN_CALL && is_call(scan, ban))
			add_finding(scan, ban, back(scan, ban->lexemes->len)->offset);
		else if (ban->kind == BAN_NAME && ends_with(scan, ban, 0))
			add_finding(scan, ban, back(scan, ban->lexemes->len - 1)->offset);
		else if (ban->kind == BAN_IMPORT && is_import(scan, ban))
			add_finding(scan, ban, lexeme->offset);
	}
}

GArray *guard_scan(const Guard *guard, Span source)
{
	Scan scan = { .guard = guard, .source = source, .findings = g_array_new(FALSE, FALSE, sizeof(Finding)) };

	if (source.size > 0 && guard->bans->len > 0)
		lexer_run(&guard->dialect, source, take_lexeme, &scan);
	return scan.findings;
}
