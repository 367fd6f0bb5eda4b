/* What decides whether an output is right: a function of ours, or an author's program. */
#pragma once

#include "model/language.h"
#include "model/verdict.h"

typedef struct {
	Verdict verdict;    /* accepted, partial, wrong answer or judge error */
	gboolean loose;     /* accepted, although the layout differs */
	gboolean has_share; /* the test earns `share` of its points */
	gboolean has_score; /* the test earns `score`, whatever its points */
	double share, score;
	char *message;                       /* for judges, and for submitters where the test is public */
	char *feedback;                      /* meant for the submitter */
	gint64 output_offset, answer_offset; /* the bytes at which the two first differ, where known */
} Check;

/* How an author's program is called, and what its exit status means. */
typedef enum {
	CONVENTION_MOJ,        /* compare.sh OUTPUT ANSWER INPUT; or a referee that is given INPUT */
	CONVENTION_TESTLIB,    /* checker INPUT OUTPUT ANSWER */
	CONVENTION_ICPC,       /* validator INPUT ANSWER FEEDBACK/ ARGUMENTS < OUTPUT; also as a referee */
	CONVENTION_SCORE_LINE, /* script INPUT ANSWER OUTPUT, which may print "score = 0.8" */
	CONVENTION_AFTER_RUN,  /* no program: ARGUMENTS run in the folder that the run left, and print the answer
	                          somewhere */
} Convention;

typedef enum { SCORES_IGNORED, SCORES_OPTIONAL, SCORES_REQUIRED, SCORES_FORBIDDEN } ScoreUse;

typedef struct Checker Checker;

/* Reads both files by offset, from their start. FALSE is a fault of the judge, never a wrong answer. */
typedef gboolean (*CheckFunction)(const Checker *checker, int output_fd, int answer_fd, Check *check,
                                  GError **error);

struct Checker {
	CheckFunction function; /* NULL for a program */
	gpointer settings;
	GDestroyNotify free_settings;
	gboolean needs_answer;

	Program *program;
	Program *helper; /* built with a MOJ script, which finds it at $CAGEJUDGE_CHECKER; may be NULL */
	Convention convention;
	GStrv arguments;
	Limits limits;
	ScoreUse scores;     /* of an ICPC validator's score files */
	const Checker *next; /* must accept too */
};

Checker *checker_new(CheckFunction function, gpointer settings, GDestroyNotify free_settings);
Checker *checker_new_program(Program *program, Convention convention); /* takes the program */
void checker_free(Checker *checker);
void check_clear(Check *check);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Checker, checker_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Check, check_clear)
