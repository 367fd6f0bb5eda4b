#include "check/node.h"

#include "model/error.h"

#include <math.h>

#define MOST_REMARKS 20

Remarks remarks_new(void)
{
	return (Remarks){ .faults = g_ptr_array_new_with_free_func(g_free),
		          .warnings = g_ptr_array_new_with_free_func(g_free) };
}

void remarks_clear(Remarks *remarks)
{
	g_clear_pointer(&remarks->faults, g_ptr_array_unref);
	g_clear_pointer(&remarks->warnings, g_ptr_array_unref);
}

gboolean remarks_check(const Remarks *remarks, const char *source, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (guint i = 0; i < remarks->faults->len; i++)
		g_string_append_printf(text, "%s%s%s%s", i > 0 ? "\n" : "", source != NULL ? source : "",
		                       source != NULL ? ": " : "", (char *)remarks->faults->pdata[i]);
	if (remarks->fault_count > remarks->faults->len)
		g_string_append_printf(text, "\nand %u more", remarks->fault_count - remarks->faults->len);
	return remarks->fault_count == 0 || fail_with(error, ERROR_PROBLEM, "%s", text->str);
}

Node node_top(const cJSON *json, Remarks *remarks)
{
	return (Node){ .json = json, .remarks = remarks };
}

Node node_get(const Node *object, const char *key)
{
	const cJSON *json =
		cJSON_IsObject(object->json) ? cJSON_GetObjectItemCaseSensitive(object->json, key) : NULL;

	return (Node){ cJSON_IsNull(json) ? NULL : json, object, key, 0, object->remarks };
}

Node node_first(const Node *array)
{
	gboolean is_array =
		array->json != NULL && (cJSON_IsArray(array->json) || node_fail(array, "must be an array"));

	return (Node){ is_array ? array->json->child : NULL, array, NULL, 0, array->remarks };
}

void node_advance(Node *item)
{
	item->json = item->json->next;
	item->index++;
}

static void append_path(GString *path, const Node *node)
{
	if (node->parent != NULL)
		append_path(path, node->parent);
	if (node->key != NULL)
		g_string_append_printf(path, "%s%.100s", path->len > 0 ? "." : "", node->key);
	else if (node->parent != NULL)
		g_string_append_printf(path, "[%u]", node->index);
}

G_GNUC_PRINTF(3, 0)
static void add_remark(GPtrArray *list, const Node *node, const char *format, va_list arguments)
{
	GString *text;

	if (list->len == MOST_REMARKS)
		return;
	text = g_string_new(NULL);
	append_path(text, node);
	g_string_append(text, text->len > 0 ? ": " : "");
	g_string_append_vprintf(text, format, arguments);
	g_ptr_array_add(list, g_string_free(text, FALSE));
}

gboolean node_fail(const Node *node, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_remark(node->remarks->faults, node, format, arguments);
	va_end(arguments);
	node->remarks->fault_count++;
	return FALSE;
}

void node_warn(const Node *node, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add_remark(node->remarks->warnings, node, format, arguments);
	va_end(arguments);
	node->remarks->warning_count++;
}

gboolean node_require(const Node *node)
{
	return node->json != NULL || node_fail(node, "is required");
}

static int index_among(const char *words, const char *word)
{
	gsize wanted = strlen(word);

	for (int index = 0; *words != '\0'; index++) {
		gsize size = strcspn(words, " ");

		if (size == wanted && memcmp(words, word, size) == 0)
			return index;
		words += size + (words[size] == ' ');
	}
	return -1;
}

gboolean node_is_object(const Node *node, const char *keys)
{
	if (node->json == NULL)
		return FALSE;
	if (!cJSON_IsObject(node->json))
		return node_fail(node, "must be an object");
	for (const cJSON *member = node->json->child; member != NULL && keys != NULL; member = member->next)
		if (index_among(keys, member->string) < 0)
			node_warn(&(Node){ member, node, member->string, 0, node->remarks },
			          "unknown key, ignored");
	return TRUE;
}

const char *node_as_text(const Node *node)
{
	if (node->json != NULL && !cJSON_IsString(node->json))
		node_fail(node, "must be a string");
	return cJSON_GetStringValue(node->json);
}

const char *node_text(const Node *object, const char *key, const char *fallback)
{
	Node node = node_get(object, key);
	const char *text = node_as_text(&node);

	return text != NULL ? text : fallback;
}

gboolean node_flag(const Node *object, const char *key, gboolean fallback)
{
	Node node = node_get(object, key);

	if (cJSON_IsBool(node.json))
		return cJSON_IsTrue(node.json);
	if (node.json != NULL)
		node_fail(&node, "must be true or false");
	return fallback;
}

double node_amount(const Node *object, const char *key, double most, double fallback)
{
	Node node = node_get(object, key);
	double number = cJSON_GetNumberValue(node.json);

	if (number >= 0 && number <= most)
		return number;
	if (node.json != NULL)
		node_fail(&node, "must be a number from 0 to %g", most);
	return fallback;
}

gint64 node_integer(const Node *object, const char *key, gint64 least, gint64 most, gint64 fallback)
{
	Node node = node_get(object, key);
	double number = cJSON_GetNumberValue(node.json);

	if (number >= (double)least && number <= (double)most && number == floor(number))
		return (gint64)number;
	if (node.json != NULL)
		node_fail(&node, "must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, least,
		          most);
	return fallback;
}

int node_choice(const Node *object, const char *key, const char *choices, int fallback)
{
	Node node = node_get(object, key);
	const char *text = node_as_text(&node);
	int index = text != NULL ? index_among(choices, text) : fallback;

	if (index >= 0 || text == NULL)
		return index;
	node_fail(&node, "\"%.100s\" is not one of: %s", text, choices);
	return fallback;
}
