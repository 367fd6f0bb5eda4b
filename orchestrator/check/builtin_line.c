/* A checker that is named in one line of a settings file. */
#include "check/builtin.h"
#include "check/number.h"
#include "model/error.h"

static cJSON *object_of_words(char **words, gboolean is_field);

/* A rule that starts with a letter is a line of its own. */
static cJSON *rule_of(const char *text)
{
	g_auto(GStrv) words = NULL;

	if (g_ascii_isalpha(*text) && g_shell_parse_argv(text, NULL, &words, NULL))
		return object_of_words(words, TRUE);
	return cJSON_CreateString(text);
}

static cJSON *value_of(const char *key, const char *text)
{
	double number;

	if (text == NULL)
		return cJSON_CreateTrue();
	if (strcmp(key, "eps") == 0 && number_parse(text, strlen(text), &number))
		return cJSON_CreateNumber(number);
	return cJSON_CreateString(text);
}

static cJSON *object_of_words(char **words, gboolean is_field)
{
	cJSON *object = cJSON_CreateObject(), *rules = NULL;

	cJSON_AddStringToObject(object, "type", *words);
	while (*++words != NULL) {
		const char *equals = strchr(*words, '=');
		g_autofree char *key = g_strndup(*words, strcspn(*words, "="));

		if (equals != NULL && !is_field && strcmp(key, "rule") == 0) {
			rules = rules != NULL ? rules : cJSON_AddArrayToObject(object, "rules");
			cJSON_AddItemToArray(rules, rule_of(equals + 1));
		} else {
			cJSON_AddItemToObject(object, key, value_of(key, equals != NULL ? equals + 1 : NULL));
		}
	}
	return object;
}

Checker *builtin_checker_parse(const char *line, GError **error)
{
	g_auto(Remarks) remarks = remarks_new();
	g_autoptr(Checker) checker = NULL;
	g_auto(GStrv) words = NULL;
	Node top;

	if (!g_shell_parse_argv(line, NULL, &words, NULL)) {
		fail_with(error, ERROR_PROBLEM, "no checker is named, or a quote is not closed");
		return NULL;
	}
	top = node_top(object_of_words(words, FALSE), &remarks);
	checker = builtin_checker_read(&top);
	cJSON_Delete((cJSON *)top.json);
	/* Here a misspelt option would change verdicts with no one to see a warning. */
	if (remarks_check(&remarks, NULL, error) && remarks.warning_count > 0)
		fail_with(error, ERROR_PROBLEM, "%.*s: no such option of the checker %s",
		          (int)strcspn(remarks.warnings->pdata[0], ":"), (char *)remarks.warnings->pdata[0],
		          words[0]);
	return remarks.warning_count == 0 ? g_steal_pointer(&checker) : NULL;
}
