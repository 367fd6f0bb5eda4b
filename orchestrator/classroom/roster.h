/* Who is in the class, what each handed in, and what came of it. */
#pragma once

#include "formats/grade.h"
#include "formats/grade_overrides.h"
#include "model/result.h"
#include "report/words.h"

/* Scores are whole hundredths of a point. This one is where the judge failed. */
#define NO_SCORE (-1)

typedef struct Folder Folder;

typedef enum {
	FATE_MISSING,
	FATE_UNDECODED, /* not in the declared encoding */
	FATE_DENIED,
	FATE_UNBUILT,
	FATE_TESTED,
	FATE_UNJUDGED, /* the judge failed */
} Fate;

/* One folder's answer to one task. */
typedef struct {
	const Task *task;
	const Folder *folder;
	const NamedData *file;  /* NULL if none is found */
	const NamedData *rival; /* another whose name fits as well, or NULL */
	Fate fate;
	char *detail;   /* why it was not tested */
	Result *result; /* NULL unless it reached the compiler */
	gboolean ran;   /* this time, not only on an earlier day */
	gint64 score;
} Attempt;

struct Folder {
	char *name;
	GPtrArray *files;  /* NamedData; may be NULL */
	GPtrArray *unused; /* names of what else it holds, and of files that fit no task */
	GError *error;     /* why its files are not all known */
	Attempt *attempts; /* one for each task */
	guint attempt_count;
};

/* Something for the teacher to look at. */
typedef struct {
	const char *kind;
	char *folder;
	const char *problem; /* may be empty */
	char *detail;
} Flag;

/* One cell of the summary. */
typedef struct {
	const Attempt *attempt; /* the best */
	const Override *override;
	gint64 score;
} Grade;

typedef struct {
	char *id, *full;
	GPtrArray *folders; /* Folder; several where they are merged */
	GPtrArray *flags;
	Grade *grades; /* one for each task */
	gint64 total;
	char *page; /* the name of the feedback file */
} Student;

typedef struct {
	const Assignment *assignment;
	char *name;
	GPtrArray *students;
	GPtrArray *flags;     /* of what belongs to no student */
	GPtrArray *overrides; /* may be NULL */
	GPtrArray *scratch;   /* temporary folders that hold the files */
} Roster;

/* With no students yet. The assignment must outlive it. */
Roster *roster_new(const Assignment *assignment, const char *name);
void roster_free(Roster *roster);
Student *roster_add_student(Roster *roster, const char *id, const char *full);
/* By student_full, or else by student_id. None, or several, is ERROR_USAGE. */
Student *roster_find(const Roster *roster, const char *name, GError **error);
Folder *student_add_folder(Student *student, const char *name);
/* Adds what lies directly in `path`, following no link. A failure stays in the folder. */
void folder_add_contents(Folder *folder, const char *path);

void flag_add(GPtrArray *flags, const char *kind, const char *folder, const char *problem, const char *format, ...)
	G_GNUC_PRINTF(5, 6);

/* To two places, ties to even, as decimal arithmetic would have it. */
gint64 score_of_points(double points);
double score_in_points(gint64 score);
/* "2.5"; empty for NO_SCORE. */
Words score_words(gint64 score);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Roster, roster_free)
