/*
 * Compares lines in any order without keeping them. A line is a polynomial, taken at a random point modulo the
 * prime 2^61 - 1, and a file is the product of (another random point - line) over its lines. Equal files always
 * agree. Others do with a chance below (bytes / 2^61), whatever they hold, since the points are drawn afterwards.
 */
#include "check/rule.h"

#define PRIME ((1ULL << 61) - 1)
#define WORD_BYTES 7
#define ENDS_TOKEN (1ULL << 59)
/* Products are kept by part, so that finding a wrong line needs to hold only one part's lines. */
#define PART_BITS 10
#define PARTS (1U << PART_BITS)
#define MIXER 0x9e3779b97f4a7c15

typedef struct {
	const Rule *rule;
	guint64 base, point;
} Key;

typedef struct {
	guint64 hash;
	guint part; /* does not depend on the key, so that the same line is always named */
	gint64 offset;
} Line;

/* Gives one * other + addend. */
static inline guint64 multiply_add(guint64 one, guint64 other, guint64 addend)
{
	unsigned __int128 whole = (unsigned __int128)one * other + addend;
	guint64 sum = (guint64)(whole & PRIME) + (guint64)(whole >> 61);

	return sum >= PRIME ? sum - PRIME : sum;
}

static guint64 random_point(void)
{
	return ((guint64)g_random_int() << 32 | g_random_int()) % PRIME;
}

static inline guint64 fold_word(guint64 word)
{
	guint64 ascii = word & EVERY_BYTE(0x7f);
	guint64 upper =
		(ascii + EVERY_BYTE(0x80 - 'A')) & ~(ascii + EVERY_BYTE(0x7f - 'Z')) & ~word & EVERY_BYTE(0x80);

	return word | upper >> 2;
}

/* A word holds its bytes, their count and whether a token ends there, so no two lines give the same words. */
__attribute__((always_inline)) static inline guint64 add_token(const Key *key, guint64 hash, guint64 *mix,
                                                               Span token, const guint8 *readable_end)
{
	for (gsize at = 0; at < token.size; at += WORD_BYTES) {
		guint64 word = 0, count = MIN(token.size - at, WORD_BYTES);

		if (G_LIKELY((const char *)readable_end - (token.text + at) >= 8))
			memcpy(&word, token.text + at, 8);
		else
			memcpy(&word, token.text + at, count);
		word = GUINT64_FROM_LE(word) & ((1ULL << (8 * count)) - 1);
		word = key->rule->tokens.ignore_case ? fold_word(word) : word;
		*mix = (*mix ^ word) * MIXER;
		hash = multiply_add(hash, key->base,
		                    word | count << 56 | (at + count == token.size ? ENDS_TOKEN : 0));
	}
	return hash;
}

__attribute__((always_inline)) static inline gboolean line_next(const Key *key, Reader *reader, Line *line)
{
	int byte = skip_space(reader);
	guint64 hash = 0, mix = 0;

	*line = (Line){ .offset = reader_offset(reader) };
	while (byte != '\n' && byte != READER_END) {
		Token token;

		token_continue(reader, &token);
		line->hash = hash = add_token(key, hash, &mix, token.span, reader->end);
		/* A word of no bytes says that the token goes on after all. */
		if (token.more && (byte = reader_peek(reader)) != READER_END && !is_space(byte))
			hash = multiply_add(hash, key->base, ENDS_TOKEN);
		for (; is_space(byte = reader_peek(reader)) && byte != '\n'; reader->at++)
			hash = key->rule->keep_inner_space ? multiply_add(hash, key->base, byte) : hash;
	}
	line->part = mix >> (64 - PART_BITS);
	return reader_offset(reader) > line->offset;
}

static void multiply_lines(const Key *key, Reader *reader, guint64 products[PARTS])
{
	Line line;

	for (guint part = 0; part < PARTS; part++)
		products[part] = 1;
	while (line_next(key, reader, &line)) {
		guint64 *product = &products[line.part];

		*product = multiply_add(*product, key->point - line.hash + (key->point < line.hash ? PRIME : 0), 0);
	}
}

/* Finds a line of the part that `more` holds more often than `fewer`. */
static gboolean find_surplus(const Key *key, guint part, Reader *more, Reader *fewer, Line *line)
{
	g_autoptr(GHashTable) counts = g_hash_table_new(NULL, NULL);

	while (line_next(key, fewer, line))
		if (line->part == part) {
			gpointer name = GSIZE_TO_POINTER(line->hash);
			gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name));

			g_hash_table_insert(counts, name, GSIZE_TO_POINTER(count + 1));
		}
	while (line_next(key, more, line))
		if (line->part == part) {
			gpointer name = GSIZE_TO_POINTER(line->hash);
			gsize count = GPOINTER_TO_SIZE(g_hash_table_lookup(counts, name));

			if (count == 0)
				return TRUE;
			g_hash_table_insert(counts, name, GSIZE_TO_POINTER(count - 1));
		}
	return FALSE;
}

static Span start_of_line(Reader *reader, gint64 offset)
{
	const guint8 *newline;

	reader_seek(reader, offset);
	reader_refill(reader);
	newline = memchr(reader->at, '\n', reader->end - reader->at);
	return span_trim(
		(Span){ (const char *)reader->at, (newline != NULL ? newline : reader->end) - reader->at });
}

static gboolean reject_line(const Key *key, Comparison *comparison, guint part)
{
	Line line;
	Span text;

	comparison_rewind(comparison);
	if (find_surplus(key, part, &comparison->output, &comparison->answer, &line)) {
		text = start_of_line(&comparison->output, line.offset);
		return reject(comparison, line.offset, 0, "the line " QUOTED " is not expected, or not that often",
		              QUOTE(text));
	}
	comparison_rewind(comparison);
	find_surplus(key, part, &comparison->answer, &comparison->output, &line);
	text = start_of_line(&comparison->answer, line.offset);
	return reject(comparison, 0, line.offset, "the line " QUOTED " is missing", QUOTE(text));
}

gboolean compare_unordered(const Rule *rule, Comparison *comparison)
{
	const Key key = { rule, random_point(), random_point() };
	guint64 found[PARTS], expected[PARTS];

	multiply_lines(&key, &comparison->output, found);
	multiply_lines(&key, &comparison->answer, expected);
	for (guint part = 0; part < PARTS; part++)
		if (found[part] != expected[part])
			return reject_line(&key, comparison, part);
	return TRUE;
}
