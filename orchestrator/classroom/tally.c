#include "classroom/tally.h"

gint64 task_most(const Task *task)
{
	return score_of_points(task->problem->root->points);
}

gint64 assignment_most(const Assignment *assignment)
{
	gint64 most = 0;

	for (guint i = 0; i < assignment->tasks->len; i++)
		most += task_most(assignment->tasks->pdata[i]);
	return most;
}

static int lower_first(gconstpointer a, gconstpointer b)
{
	gint64 first = *(const gint64 *)a, second = *(const gint64 *)b;

	return (first > second) - (first < second);
}

static void count_student(Tally *tally, const Student *student, guint tasks)
{
	tally->flags += student->flags->len;
	for (guint task = 0; task < tasks; task++) {
		if (student->grades[task].score == NO_SCORE && tally->unscored++ == 0)
			tally->failure = student->grades[task].attempt->detail;
		for (guint i = 0; i < student->folders->len; i++) {
			const Attempt *attempt = &((const Folder *)student->folders->pdata[i])->attempts[task];

			tally->programs += attempt->ran || attempt->result != NULL;
			tally->ran += attempt->ran;
		}
	}
}

Tally tally_of(const Roster *roster)
{
	Tally tally = { .flags = roster->flags->len, .most = assignment_most(roster->assignment) };
	g_autofree gint64 *totals = g_new(gint64, roster->students->len);
	gint64 sum = 0, count = 0;

	tally.mean = tally.median = tally.low = tally.high = NO_SCORE;
	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		count_student(&tally, student, roster->assignment->tasks->len);
		if (student->total != NO_SCORE)
			sum += totals[count++] = student->total;
	}
	if (count == 0)
		return tally;
	qsort(totals, count, sizeof *totals, lower_first);
	tally.mean = score_of_points(score_in_points(sum) / (double)count);
	tally.median = score_of_points(score_in_points(totals[(count - 1) / 2] + totals[count / 2]) / 2);
	tally.low = totals[0];
	tally.high = totals[count - 1];
	return tally;
}
