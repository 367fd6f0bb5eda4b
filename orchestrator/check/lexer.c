#include "check/lexer.h"

#define MOST_NESTING 32
#define RAW_DELIMITER_BYTES 16

typedef enum { IN_FILE, IN_TEMPLATE, IN_FORMAT } Place;

typedef struct {
	const Dialect *dialect;
	LexemeFunction take;
	gpointer data;
	const char *start, *at, *end;
	Span source;           /* as given; `start` is this without its splices */
	gsize mapped, spliced; /* two offsets that stand for one place, in the first and in the second */
	Lexeme last;
	gboolean starts_line;
	guint nesting;
} Lexer;

static void scan_code(Lexer *lexer, Place place);

gboolean lexeme_is(const Lexeme *lexeme, const char *text)
{
	return lexeme->kind != LEXEME_STRING && lexeme->span.size == strlen(text) &&
	       memcmp(lexeme->span.text, text, lexeme->span.size) == 0;
}

/* The size of a backslash and the line end after it, or 0. */
static gsize splice_at(const char *at, const char *end)
{
	if (end - at < 2 || *at != '\\')
		return 0;
	return at[1] == '\n' ? 2 : end - at > 2 && at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

static gboolean has(const Lexer *lexer, Feature feature)
{
	return (lexer->dialect->features & feature) != 0;
}

/* Lexemes come in order, so the map is walked once. */
static gsize source_offset(Lexer *lexer, const char *at)
{
	const char *text = lexer->source.text;

	if (lexer->start == text)
		return at - text;
	for (;;) {
		gsize splice = splice_at(text + lexer->mapped, text + lexer->source.size);

		if (splice == 0 && lexer->spliced >= (gsize)(at - lexer->start))
			return lexer->mapped;
		lexer->mapped += MAX(splice, 1);
		lexer->spliced += splice == 0;
	}
}

static void emit(Lexer *lexer, LexemeKind kind, const char *start, const char *end)
{
	lexer->last = (Lexeme){ kind, { start, end - start }, source_offset(lexer, start), lexer->starts_line };
	lexer->starts_line = FALSE;
	lexer->take(&lexer->last, lexer->data);
}

static gboolean looks_at(const Lexer *lexer, const char *text)
{
	return lexer->at < lexer->end && *lexer->at == *text && (gsize)(lexer->end - lexer->at) >= strlen(text) &&
	       memcmp(lexer->at, text, strlen(text)) == 0;
}

static gboolean take(Lexer *lexer, const char *text)
{
	gboolean found = looks_at(lexer, text);

	lexer->at += found ? strlen(text) : 0;
	return found;
}

/* Returns its place in the list, or NULL. */
static char **take_one_of(Lexer *lexer, char **texts, guint step)
{
	for (; *texts != NULL; texts += step)
		if (take(lexer, *texts))
			return texts;
	return NULL;
}

static void skip_past(Lexer *lexer, const char *text)
{
	const char *found = memmem(lexer->at, lexer->end - lexer->at, text, strlen(text));

	lexer->at = found != NULL ? found + strlen(text) : lexer->end;
}

static gboolean at_line_end(const Lexer *lexer)
{
	return lexer->at == lexer->end || *lexer->at == '\n' || *lexer->at == '\r';
}

static gboolean at_word(const Lexer *lexer)
{
	return lexer->at < lexer->end && (g_ascii_isalnum(*lexer->at) || *lexer->at == '_' || *lexer->at == '$' ||
	                                  (guchar)*lexer->at >= 0x80);
}

/* Steps over one byte of a literal, or over an escape. */
static void step(Lexer *lexer)
{
	gsize splice = splice_at(lexer->at, lexer->end);

	lexer->at += splice > 0 ? splice : *lexer->at == '\\' && lexer->end - lexer->at > 1 ? 2U : 1U;
}

static void skip_php_text(Lexer *lexer)
{
	skip_past(lexer, "<?");
	lexer->at += lexer->end - lexer->at >= 3 && g_ascii_strncasecmp(lexer->at, "php", 3) == 0 ? 3 : 0;
}

static gboolean skip_comment(Lexer *lexer)
{
	gboolean is_php = has(lexer, FEATURE_PHP_TAGS);
	char **block = take_one_of(lexer, lexer->dialect->block_comments, 2);

	if (block != NULL)
		skip_past(lexer, block[1]);
	else if (is_php && take(lexer, "?>"))
		skip_php_text(lexer);
	else if (!(is_php && looks_at(lexer, "#[")) && take_one_of(lexer, lexer->dialect->line_comments, 1) != NULL)
		while (!at_line_end(lexer) && !(is_php && looks_at(lexer, "?>")))
			lexer->at++;
	else
		return FALSE;
	return TRUE;
}

static void scan_nested(Lexer *lexer, Place place)
{
	if (lexer->nesting == MOST_NESTING)
		return;
	lexer->nesting++;
	scan_code(lexer, place);
	lexer->nesting--;
}

static void scan_format_fields(Lexer *lexer, Span text)
{
	const char *resume = lexer->at, *end = lexer->end;

	lexer->at = text.text;
	lexer->end = text.text + text.size;
	while (lexer->at < lexer->end)
		if (!take(lexer, "{{") && *lexer->at++ == '{')
			scan_nested(lexer, IN_FORMAT);
	lexer->at = resume;
	lexer->end = end;
}

static gboolean scan_string(Lexer *lexer, gboolean has_fields)
{
	char **long_quote = take_one_of(lexer, lexer->dialect->long_quotes, 1);
	char **quote = long_quote != NULL ? long_quote : take_one_of(lexer, lexer->dialect->quotes, 1);
	const char *start = lexer->at, *end;

	if (quote == NULL)
		return FALSE;
	while (lexer->at < lexer->end && !looks_at(lexer, *quote) && (long_quote != NULL || !at_line_end(lexer)))
		step(lexer);
	end = lexer->at;
	take(lexer, *quote);
	if (has_fields)
		scan_format_fields(lexer, (Span){ start, end - start });
	emit(lexer, LEXEME_STRING, has_fields ? end : start, end);
	return TRUE;
}

/* After the opening backtick. */
static void scan_template(Lexer *lexer)
{
	const char *start = lexer->at;

	while (lexer->at < lexer->end && *lexer->at != '`')
		if (has(lexer, FEATURE_TEMPLATES) && take(lexer, "${")) {
			scan_nested(lexer, IN_TEMPLATE);
			start = lexer->at;
		} else {
			step(lexer);
		}
	emit(lexer, LEXEME_STRING, start, lexer->at);
	take(lexer, "`");
}

/* A slash after a value divides. */
static gboolean may_start_regex(const Lexeme *last)
{
	if (last->span.text == NULL || lexeme_is(last, "return"))
		return TRUE;
	return last->kind == LEXEME_SIGN && strchr("(,=:[!&|?{;>", *last->span.text) != NULL;
}

static void scan_regex(Lexer *lexer)
{
	const char *start = lexer->at;

	for (gboolean in_class = FALSE; !at_line_end(lexer) && (in_class || *lexer->at != '/'); step(lexer))
		in_class = *lexer->at == '[' || (in_class && *lexer->at != ']');
	emit(lexer, LEXEME_STRING, start, lexer->at);
	take(lexer, "/");
}

/* After "<<<". It ends at a line that starts with its name. */
static void skip_heredoc(Lexer *lexer)
{
	g_autofree char *name = NULL;
	const char *start;

	while (take(lexer, " ") || take(lexer, "'") || take(lexer, "\""))
		continue;
	for (start = lexer->at; at_word(lexer);)
		lexer->at++;
	name = g_strndup(start, lexer->at - start);
	while (*name != '\0' && lexer->at < lexer->end) {
		skip_past(lexer, "\n");
		while (take(lexer, " ") || take(lexer, "\t"))
			continue;
		if (take(lexer, name) && !at_word(lexer))
			return;
	}
}

static gboolean skip_raw_string(Lexer *lexer)
{
	const char *name = lexer->at + 1;
	const char *open = memchr(name, '(', MIN(lexer->end - name, RAW_DELIMITER_BYTES + 1));
	g_autofree char *closing = open != NULL ? g_strdup_printf(")%.*s\"", (int)(open - name), name) : NULL;

	if (open == NULL)
		return FALSE;
	lexer->at = open + 1;
	skip_past(lexer, closing);
	emit(lexer, LEXEME_STRING, open, open);
	return TRUE;
}

static gboolean is_among(const Lexeme *word, const char *const *texts, gboolean any_case)
{
	for (; *texts != NULL; texts++)
		if (tokens_agree(&(TokenRule){ .ignore_case = any_case }, word->span,
		                 (Span){ *texts, strlen(*texts) }))
			return TRUE;
	return FALSE;
}

static void scan_word(Lexer *lexer)
{
	static const char *const raw[] = { "R", "LR", "uR", "UR", "u8R", NULL }, *const format[] = { "f", "fr",
		                                                                                     "rf", NULL };
	const char *start = lexer->at;
	gboolean has_separators = g_ascii_isdigit(*start) && has(lexer, FEATURE_DIGIT_SEPARATORS);
	Lexeme word;

	while (at_word(lexer) || (has_separators && looks_at(lexer, "'")))
		lexer->at++;
	word = (Lexeme){ .span = { start, lexer->at - start } };
	if (has(lexer, FEATURE_RAW_STRINGS) && looks_at(lexer, "\"") && is_among(&word, raw, FALSE) &&
	    skip_raw_string(lexer))
		return;
	if (!(has(lexer, FEATURE_FORMAT_STRINGS) && is_among(&word, format, TRUE) && scan_string(lexer, TRUE)))
		emit(lexer, LEXEME_WORD, start, lexer->at);
}

static void scan_sign(Lexer *lexer)
{
	const char *start = lexer->at;
	gboolean is_php = has(lexer, FEATURE_PHP_TAGS);

	if (is_php && take(lexer, "<<<")) {
		skip_heredoc(lexer);
	} else if (has(lexer, FEATURE_TEMPLATES) && take(lexer, "`")) {
		scan_template(lexer);
	} else if (has(lexer, FEATURE_REGEX_LITERALS) && may_start_regex(&lexer->last) && take(lexer, "/")) {
		scan_regex(lexer);
	} else {
		if (!take(lexer, "->") && !take(lexer, "::"))
			lexer->at++;
		emit(lexer, LEXEME_SIGN, start, lexer->at);
		if (is_php && *start == '`')
			scan_template(lexer);
	}
}

/* Within a string, it stops at the sign that ends the code. */
static void scan_code(Lexer *lexer, Place place)
{
	gint64 depth = 0;

	while (lexer->at < lexer->end) {
		char c = *lexer->at;

		if (place != IN_FILE && depth == 0 && (c == '}' || (c == ':' && place == IN_FORMAT)))
			return;
		depth += (c == '(' || c == '[' || c == '{') - (depth > 0 && (c == ')' || c == ']' || c == '}'));
		if (is_space(c) || splice_at(lexer->at, lexer->end) > 0) {
			lexer->starts_line |= c == '\n' || c == '\r';
			step(lexer);
		} else if (at_word(lexer)) {
			scan_word(lexer);
		} else if (!skip_comment(lexer) && !scan_string(lexer, FALSE)) {
			scan_sign(lexer);
		}
	}
}

static Span without_splices(Span source, char **copy)
{
	gsize size = 0;

	*copy = g_malloc(source.size + 1);
	for (const char *at = source.text, *end = at + source.size; at < end;)
		if (splice_at(at, end) > 0)
			at += splice_at(at, end);
		else
			(*copy)[size++] = *at++;
	return (Span){ *copy, size };
}

void lexer_run(const Dialect *dialect, Span source, LexemeFunction take_lexeme, gpointer data)
{
	g_autofree char *copy = NULL;
	Span text = (dialect->features & FEATURE_SPLICES) != 0 ? without_splices(source, &copy) : source;
	Lexer lexer = { .dialect = dialect,
		        .take = take_lexeme,
		        .data = data,
		        .start = text.text,
		        .at = text.text,
		        .end = text.text + text.size,
		        .source = source,
		        .starts_line = TRUE };

	take(&lexer, "\xef\xbb\xbf");
	if (has(&lexer, FEATURE_PHP_TAGS))
		skip_php_text(&lexer);
	scan_code(&lexer, IN_FILE);
}
