#include "check/pattern.h"

#include "model/error.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <time.h>

#define BASE_STEPS 100000000
#define STEPS_PER_BYTE 32
#define STEPS_BETWEEN_CLOCKS 20000
#define MOST_CPU_SECONDS 10
#define MOST_MEMORY_KB (256 * 1024)

struct Pattern {
	pcre2_code *code;
	PatternReach reach;
};

struct Matcher {
	pcre2_match_context *context;
	pcre2_match_data *data;
	pcre2_jit_stack *stack;
	gint64 steps_left, next_clock; /* the clock is read when the first falls to the second */
	gint64 position;
	time_t deadline;
	const char *failure;
};

static gboolean add_flags(const char *flags, uint32_t *options, GError **error)
{
	static const char letters[] = "imsx";
	static const uint32_t bits[] = { PCRE2_CASELESS, PCRE2_MULTILINE, PCRE2_DOTALL, PCRE2_EXTENDED };

	if (flags[strspn(flags, letters)] != '\0')
		return fail_with(error, ERROR_PROBLEM, "the flags \"%s\" are not all among i, m, s and x", flags);
	for (; *flags != '\0'; flags++)
		*options |= bits[strchr(letters, *flags) - letters];
	return TRUE;
}

Pattern *pattern_new(const char *text, const char *flags, PatternReach reach, GError **error)
{
	/* With invalid bytes allowed, the anchors would hold at those too; so a whole match refuses them instead.
	 */
	uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT |
	                   (reach == PATTERN_WHOLE ? PCRE2_ANCHORED | PCRE2_ENDANCHORED : PCRE2_MATCH_INVALID_UTF);
	PCRE2_UCHAR cause[200];
	PCRE2_SIZE offset;
	pcre2_code *code;
	int status;

	if (!add_flags(flags, &options, error))
		return NULL;
	code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, options, &status, &offset, NULL);
	if (code == NULL) {
		pcre2_get_error_message(status, cause, sizeof cause);
		fail_with(error, ERROR_PROBLEM, "%s at column %zu", cause, offset + 1);
		return NULL;
	}
	/* Where this fails, PCRE2 interprets the pattern. */
	pcre2_jit_compile(code, PCRE2_JIT_COMPLETE);
	return g_memdup2(&(Pattern){ code, reach }, sizeof(Pattern));
}

void pattern_free(Pattern *pattern)
{
	pcre2_code_free(pattern->code);
	g_free(pattern);
}

static time_t cpu_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return now.tv_sec;
}

/*
 * PCRE2's own limit does not count the bytes that a repeat runs over, so it lets quadratic work through. This
 * is called before each item, and counts those too. The clock is for back references, which fail unseen.
 */
static int count_steps(pcre2_callout_block *block, void *data)
{
	Matcher *matcher = data;

	matcher->steps_left -= 1 + MAX((gint64)block->current_position - matcher->position, 0);
	matcher->position = (gint64)block->current_position;
	if (G_LIKELY(matcher->steps_left > matcher->next_clock))
		return 0;
	matcher->next_clock = matcher->steps_left - STEPS_BETWEEN_CLOCKS;
	return matcher->steps_left > 0 && cpu_seconds() <= matcher->deadline ? 0 : PCRE2_ERROR_CALLOUT;
}

Matcher *matcher_new(gint64 bytes)
{
	Matcher *matcher = g_new0(Matcher, 1);

	matcher->context = pcre2_match_context_create(NULL);
	matcher->data = pcre2_match_data_create(1, NULL);
	matcher->stack = pcre2_jit_stack_create((gsize)32 * 1024, (gsize)MOST_MEMORY_KB * 1024, NULL);
	matcher->steps_left = matcher->next_clock = BASE_STEPS + STEPS_PER_BYTE * bytes;
	matcher->deadline = cpu_seconds() + MOST_CPU_SECONDS;
	pcre2_jit_stack_assign(matcher->context, NULL, matcher->stack);
	pcre2_set_match_limit(matcher->context, UINT32_MAX);
	pcre2_set_heap_limit(matcher->context, MOST_MEMORY_KB);
	pcre2_set_callout(matcher->context, count_steps, matcher);
	return matcher;
}

void matcher_free(Matcher *matcher)
{
	pcre2_match_context_free(matcher->context);
	pcre2_match_data_free(matcher->data);
	pcre2_jit_stack_free(matcher->stack);
	g_free(matcher);
}

/* PCRE2 validates UTF-8 byte by byte, which is a fifth of the time of a simple pattern. */
static gboolean is_ascii(Span text)
{
	guint64 bits = 0;
	gsize at = 0;

	for (; text.size - at >= 8; at += 8)
		bits |= word_at(text.text + at);
	for (; at < text.size; at++)
		bits |= (guchar)text.text[at];
	return (bits & EVERY_BYTE(0x80)) == 0;
}

gboolean matcher_match(Matcher *matcher, const Pattern *pattern, Span subject)
{
	uint32_t options = is_ascii(subject) ? PCRE2_NO_UTF_CHECK : 0;
	int status;

	matcher->position = 0;
	status = pcre2_match(pattern->code, (PCRE2_SPTR)(subject.size > 0 ? subject.text : ""), subject.size, 0,
	                     options, matcher->data, matcher->context);
	if (status >= 0)
		return pattern->reach == PATTERN_ANYWHERE ||
		       pcre2_get_ovector_pointer(matcher->data)[1] == subject.size;
	if (status == PCRE2_ERROR_CALLOUT || status == PCRE2_ERROR_MATCHLIMIT)
		matcher->failure = "the pattern reached its step limit; write it so that it backtracks less";
	else if (status != PCRE2_ERROR_NOMATCH &&
	         (status > PCRE2_ERROR_UTF8_ERR1 || status < PCRE2_ERROR_UTF8_ERR21))
		matcher->failure = "the pattern reached its memory limit; a possessive repeat, (...)*+, needs none";
	return FALSE;
}

const char *matcher_failure(const Matcher *matcher)
{
	return matcher->failure;
}
