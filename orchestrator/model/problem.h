/* The one model that every format loads into. A problem owns all that it points to, and judging only reads it. */
#pragma once

#include "model/checker.h"

typedef struct Group Group;
typedef struct Test Test;

typedef enum { VISIBILITY_PUBLIC, VISIBILITY_SUMMARY, VISIBILITY_HIDDEN } Visibility;

struct Test {
	guint index; /* in Problem.tests */
	char *name;
	Group *group;
	Data input, answer;
	Limits limits;
	const Checker *referee; /* talks to the submission; NULL for a batch run */
	const Checker *checker; /* NULL where the referee has the last word */
	guint passes;           /* the most runs that the checker may ask for; 0 means 1 */
	double points;          /* earned in proportion to the check's share */
	double failure_points;  /* earned when it fails; negative for a penalty */
	gboolean points_bound;  /* a checker's own score above `points` is a judge error */
	Visibility visibility;
	GStrv arguments;
	GPtrArray *files;  /* NamedData for a writable working folder; NULL for a read-only one */
	gboolean any_exit; /* the output is checked however the program exits */
	const Test *twin;  /* the first test that gives the very same run, or NULL */
};

typedef enum {
	AGGREGATE_SUM,
	AGGREGATE_ALL, /* the group's points if every member is accepted, else 0 */
	AGGREGATE_MIN,
	AGGREGATE_MAX,
	AGGREGATE_AVERAGE,
} Aggregation;

/* Which member's verdict becomes the group's. A judge error always does. */
typedef enum { DECIDE_BY_WORST, DECIDE_BY_FIRST, DECIDE_ACCEPTED } Decision;

/* One of the two is set. */
typedef struct {
	Test *test;
	Group *group;
} Member;

struct Group {
	guint index; /* in Problem.groups */
	char *id, *name;
	Group *parent;
	GArray *members;          /* Member, in the order added */
	GPtrArray *prerequisites; /* groups that must pass in full, or this is skipped; their tests come first */
	Aggregation aggregation;
	Decision decision;
	gboolean accept_if_any;
	gboolean ignored;       /* it runs, but its parent's verdict and score leave it out */
	gboolean listed;        /* reports show it as a subtask */
	double points;          /* what it is worth */
	double base, floor;     /* the aggregate is added to `base`, and raised to `floor` */
	double lowest, highest; /* a score outside these is a judge error */
	/* A test beneath it with such a verdict skips the later ones, unless all tests are asked for. */
	VerdictSet stop_on;
	VerdictSet always_stop_on; /* the same, even then */
	gboolean stops_by_member;  /* for those two, a subgroup counts by its final verdict and not by its tests */
	Program *grader;           /* replaces aggregation and decision */
	GStrv grader_arguments;
};

/* What a problem changes for one language. */
typedef struct {
	double time_s, grace_s; /* if time_s is set, these replace every test's */
	double other_time_s;    /* the limit by the calibration method that is not in use */
	const Checker *checker; /* replaces every test's */
	char *root;
	GPtrArray *included; /* NamedData, copied over the submission; may be NULL */
	GStrv flags;         /* if set, these replace the language's {flags} */
	double compile_time_s;
	/* An author's scripts, by MOJ's convention. Each replaces the language's own step. */
	char *prepare_script, *compile_script, *run_script;
	gboolean uses_mpi;
} Rules;

typedef enum { TIMING_NONE, TIMING_LOWER_BOUND, TIMING_UPPER_BOUND } TimingRole;

/* What a labelled solution must get on the tests that `scope` (a glob; NULL for all) names. */
typedef struct {
	char *scope;
	VerdictSet permitted; /* every test has one of these */
	VerdictSet required;  /* if not 0, some test has one of these */
	VerdictSet overall;   /* if not 0, the whole result has one of these */
	double min_score, max_score;
	char *message;     /* some checker's message holds this */
	TimingRole timing; /* how the slowest of those tests bounds the time limit */
} Expectation;

typedef struct {
	char *category;   /* its folder: "good", "wrong_answer" */
	Program *program; /* its language is NULL if none is known */
	TimingRole timing;
	GArray *expectations; /* Expectation */
} Solution;

/* limit = base_s + factor * the slowest test, rounded up to a multiple of resolution_s if that is set. */
typedef struct {
	double base_s, factor, resolution_s;
	double margin; /* a solution that must be too slow needs this many times the limit */
} LimitFormula;

typedef struct {
	LimitFormula formula;
	LimitFormula other_formula; /* a second method whose limits are stored too; unused if its factor is 0 */
	double trial_s;             /* the limit while measuring */
	gboolean per_language;
	gboolean tolerate_time_limit; /* a solution that is too slow on some test still counts */
} Calibration;

typedef enum { SCORE_TESTS, SCORE_POINTS, SCORE_RANK } ScoreKind; /* SCORE_TESTS: a whole percentage of the root */
typedef enum { REVEAL_FULL, REVEAL_SUMMARY, REVEAL_NONE } Reveal;
typedef enum { GUARD_OFF, GUARD_WARN, GUARD_BLOCK } GuardMode;

typedef struct {
	const char *format; /* for people, and for whatever writes to the package; judging never reads it */
	char *name, *title;
	char *directory;   /* absolute */
	char *statement;   /* a path, or NULL */
	GPtrArray *tests;  /* in the order that a serial run takes */
	GPtrArray *groups; /* the root first, and a parent before its children */
	Group *root;
	GHashTable *rules; /* language id to Rules */
	Rules default_rules;
	GStrv languages;                /* the ids allowed; NULL allows all */
	guint8 severity[VERDICT_COUNT]; /* for DECIDE_BY_WORST; the earlier test wins a tie */
	ScoreKind score_kind;
	gboolean lower_is_better;
	Limits compile_limits;
	gint64 source_kb; /* the largest submission; 0 for the judge's own limit */
	guint max_lanes;  /* 0 for no cap */
	guint cpus_per_test;
	gboolean rerun_time_limits;
	gboolean marked_data;   /* a byte-order mark in a test is meant */
	GStrv environment;      /* NAME=value for the submission's runs */
	char *script_variables; /* bash that declares what an author's sourced scripts may read */
	char *summary_script;   /* may rewrite the verdict and the score */
	Reveal reveal;
	GuardMode guard;
	gboolean needs_calibration; /* it has no time limit yet */
	Calibration calibration;
	GPtrArray *solutions;
	GPtrArray *warnings; /* text: odd things that do not stop judging */
	GHashTable *facts;   /* a literal name to text: settings that reports repeat, and judging never reads */
	GPtrArray *checkers, *own_languages;
} Problem;

Problem *problem_new(const char *format, const char *name, const char *directory);
void problem_free(Problem *problem);

/* Each adds a new part with its defaults, and returns it for the loader to fill. */
Group *problem_add_group(Problem *problem, Group *parent, const char *id);
Test *problem_add_test(Problem *problem, Group *group, const char *name);
Rules *problem_add_rules(Problem *problem, const char *language_id); /* or finds them; inherits nothing */
Solution *problem_add_solution(Problem *problem, const char *category, Program *program); /* takes the program */
Expectation *solution_add_expectation(Solution *solution); /* permits everything at first */

/* Each hands its argument to the problem, and returns it. */
const Checker *problem_keep_checker(Problem *problem, Checker *checker);
const Language *problem_keep_language(Problem *problem, Language *language);

void problem_warn(Problem *problem, const char *format, ...) G_GNUC_PRINTF(2, 3);

double limit_formula_apply(const LimitFormula *formula, double slowest_s);

/* The language's rules, or else the default ones. */
const Rules *problem_rules(const Problem *problem, const Language *language);
/* A test's limits under those rules. */
Limits test_limits(const Test *test, const Rules *rules);
/* By a glob, or by its very name, which may hold a glob's signs. */
gboolean test_is_named(const Test *test, const char *glob);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Problem, problem_free)
