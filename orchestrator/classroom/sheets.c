#include "classroom/sheets.h"

#include "report/escape.h"
#include "report/json.h"

static void add_text(GString *sheet, const char *text, const char *after)
{
	escape_csv(sheet, text);
	g_string_append(sheet, after);
}

static const char *task_name(const Roster *roster, guint index)
{
	return ((const Task *)roster->assignment->tasks->pdata[index])->problem->name;
}

char *sheet_of_scores(const Roster *roster)
{
	GString *sheet = g_string_new("student_id,student_full,");
	guint tasks = roster->assignment->tasks->len;

	for (guint task = 0; task < tasks; task++)
		add_text(sheet, task_name(roster, task), ",");
	g_string_append(sheet, "total\r\n");
	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		add_text(sheet, student->id, ",");
		add_text(sheet, student->full, ",");
		for (guint task = 0; task < tasks; task++)
			add_text(sheet, score_words(student->grades[task].score).text, ",");
		add_text(sheet, score_words(student->total).text, "\r\n");
	}
	return g_string_free(sheet, FALSE);
}

static void add_flags(GString *sheet, const char *id, const GPtrArray *flags)
{
	for (guint i = 0; i < flags->len; i++) {
		const Flag *flag = flags->pdata[i];

		add_text(sheet, id, ",");
		add_text(sheet, flag->folder, ",");
		add_text(sheet, flag->problem, ",");
		add_text(sheet, flag->kind, ",");
		add_text(sheet, flag->detail, "\r\n");
	}
}

char *sheet_of_flags(const Roster *roster)
{
	GString *sheet = g_string_new("student_id,folder,problem,flag,detail\r\n");

	for (guint i = 0; i < roster->students->len; i++) {
		const Student *student = roster->students->pdata[i];

		add_flags(sheet, student->id, student->flags);
	}
	add_flags(sheet, "", roster->flags);
	return g_string_free(sheet, FALSE);
}

static cJSON *json_of_score(gint64 score)
{
	return score == NO_SCORE ? cJSON_CreateNull() : cJSON_CreateNumber(score_in_points(score));
}

static cJSON *json_of_flags(const GPtrArray *flags)
{
	cJSON *list = cJSON_CreateArray();

	for (guint i = 0; i < flags->len; i++) {
		const Flag *flag = flags->pdata[i];
		cJSON *object = json_append_object(list);

		json_add_text(object, "folder", flag->folder);
		json_add_text(object, "problem", *flag->problem != '\0' ? flag->problem : NULL);
		json_add_text(object, "flag", flag->kind);
		json_add_text(object, "detail", flag->detail);
	}
	return list;
}

static cJSON *json_of_student(const Student *student, guint tasks)
{
	cJSON *object = cJSON_CreateObject(), *scores;

	json_add_text(object, "student_id", student->id);
	json_add_text(object, "student_full", student->full);
	scores = json_add(object, "scores", cJSON_CreateArray());
	for (guint task = 0; task < tasks; task++)
		cJSON_AddItemToArray(scores, json_of_score(student->grades[task].score));
	json_add(object, "total", json_of_score(student->total));
	json_add_text(object, "page", student->page);
	json_add(object, "flags", json_of_flags(student->flags));
	return object;
}

void sheets_add_json(cJSON *object, const Roster *roster)
{
	cJSON *problems = json_add(object, "problems", cJSON_CreateArray());
	cJSON *students = json_add(object, "students", cJSON_CreateArray());
	guint tasks = roster->assignment->tasks->len;

	for (guint task = 0; task < tasks; task++)
		cJSON_AddItemToArray(problems, json_string(task_name(roster, task), -1));
	for (guint i = 0; i < roster->students->len; i++)
		cJSON_AddItemToArray(students, json_of_student(roster->students->pdata[i], tasks));
	json_add(object, "flags", json_of_flags(roster->flags));
}
