/* Splits text at white space or into lines, without copying it. */
#pragma once

#include "check/reader.h"

typedef struct {
	const char *text;
	gsize size;
} Span;

/* It points into its reader's buffer, until the reader moves again. */
typedef struct {
	Span span;
	gboolean more; /* it fills the buffer, and token_continue() gives the next piece */
} Token;

/* Space, tab, LF, VT, FF and CR. GLib's own test leaves out the vertical tab. */
static inline gboolean is_space(int byte)
{
	return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static inline int fold_case(int byte)
{
	return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
}

#define EVERY_BYTE(byte) (G_GUINT64_CONSTANT(0x0101010101010101) * (byte))

/* Eight bytes, with the first as the lowest. */
static inline guint64 word_at(const void *at)
{
	guint64 word;

	memcpy(&word, at, sizeof word);
	return GUINT64_FROM_LE(word);
}

/* The first white space, or `end`. It looks at eight bytes at a time. */
static inline const char *find_space(const char *at, const char *end)
{
	while (end - at >= 8) {
		guint64 word = word_at(at), low = (word - EVERY_BYTE(' ' + 1)) & ~word & EVERY_BYTE(0x80);

		at += low != 0 ? __builtin_ctzll(low) / 8 : 8;
		if (low != 0 && is_space(*at))
			return at;
		at += low != 0;
	}
	while (at < end && !is_space(*at))
		at++;
	return at;
}

/* Each returns the next byte, or READER_END. The second stops at a newline. */
static inline int skip_space(Reader *reader)
{
	do {
		const guint8 *at = reader->at;

		while (at < reader->end && is_space(*at))
			at++;
		reader->at = at;
		if (G_LIKELY(at < reader->end))
			return *at;
	} while (reader_refill(reader));
	return READER_END;
}

static inline int skip_blanks(Reader *reader)
{
	int byte;

	while (is_space(byte = reader_peek(reader)) && byte != '\n')
		reader->at++;
	return byte;
}

/* Takes the bytes up to the next white space, which may be none. */
__attribute__((always_inline)) static inline void token_continue(Reader *reader, Token *token)
{
	const char *stop = find_space((const char *)reader->at, (const char *)reader->end);

	if (G_UNLIKELY(stop == (const char *)reader->end) && reader_refill(reader))
		stop = find_space((const char *)reader->at, (const char *)reader->end);
	token->span = (Span){ (const char *)reader->at, stop - (const char *)reader->at };
	token->more = token->span.size == READER_BUFFER;
	reader->at = (const guint8 *)stop;
}

/* FALSE, with an empty token, at the end of the file. */
__attribute__((always_inline)) static inline gboolean token_next(Reader *reader, Token *token)
{
	skip_space(reader);
	token_continue(reader, token);
	return token->span.size > 0;
}

/* Where the token that was just taken starts. */
static inline gint64 token_offset(const Reader *reader, const Token *token)
{
	return reader_offset(reader) - (gint64)token->span.size;
}

/* Takes the first token off a text in memory. FALSE if there is none. */
static inline gboolean span_take_token(Span *rest, Span *token)
{
	const char *at = rest->text, *end = at + rest->size;

	while (at < end && is_space(*at))
		at++;
	*token = (Span){ at, find_space(at, end) - at };
	*rest = (Span){ at + token->size, end - at - token->size };
	return token->size > 0;
}

static inline Span span_trim(Span span)
{
	while (span.size > 0 && is_space(span.text[span.size - 1]))
		span.size--;
	for (; span.size > 0 && is_space(*span.text); span.size--)
		span.text++;
	return span;
}

/* Takes the rest of the line, without its newline. One that is longer than the buffer is gathered in `spill`. */
Span line_take(Reader *reader, GString *spill);

/* When two tokens are the same. */
typedef struct {
	gboolean ignore_case;      /* of ASCII letters */
	gboolean numeric;          /* an expected number, nan or inf is compared by value */
	gboolean finite_only;      /* nan and inf are then only text */
	double absolute, relative; /* either tolerance is enough */
} TokenRule;

gboolean numbers_agree(const TokenRule *rule, double found, double expected);
gboolean tokens_agree(const TokenRule *rule, Span found, Span expected);
