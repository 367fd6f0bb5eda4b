#include "formats/json_parse.h"

#include "check/node.h"
#include "model/error.h"

static gboolean refuse_at(const char *text, const char *at, const char *cause, GError **error)
{
	const char *line_start = text;
	gsize line = 1;

	for (const char *newline; (newline = memchr(line_start, '\n', at - line_start)) != NULL; line++)
		line_start = newline + 1;
	return fail_with(error, ERROR_PROBLEM, "line %zu, column %td: %s", line, at - line_start + 1, cause);
}

/* Moves from a string's opening quote to its closing one. Returns NULL, or else what is wrong at *at. */
static const char *string_fault(const char **at, const char *end)
{
	while (++*at < end && **at != '"') {
		if ((guchar) * *at < ' ')
			return "a string holds a line break or another control character; write it as \\n or the "
			       "like";
		if (**at != '\\' || end - *at < 2 || *++*at != 'u')
			continue;
		for (int i = 1; i <= 4; i++)
			if (end - *at <= i || !g_ascii_isxdigit((*at)[i]))
				return "\\u needs four hex digits";
		if (memcmp(*at, "u0000", 5) == 0)
			return "\\u0000 cannot be held in a string; put such data in a file (in_file, out_file)";
	}
	return *at < end ? NULL : "a string is not closed";
}

/* Before cJSON spends memory on it. */
static gboolean check_text(const char *text, const char *end, GError **error)
{
	const char *fault = NULL, *at;
	int depth = 0, values = 0;

	if (!g_utf8_validate_len(text, end - text, &at))
		return refuse_at(text, at, "not UTF-8; save the file as UTF-8", error);
	for (at = text; at < end; at++) {
		depth += (*at == '[' || *at == '{') - (depth > 0 && (*at == ']' || *at == '}'));
		values += *at == ',' || *at == '[' || *at == '{';
		if (*at == '"')
			fault = string_fault(&at, end);
		else if (*at == '/' || *at == '#')
			fault = "JSON has no comments";
		else if ((guchar)*at >= 0x80 && !(at < text + 3 && *text == '\xef'))
			fault = "a curly quote, a no-break space or the like stands outside a string";
		else if (depth > JSON_MAX_DEPTH)
			fault = "nested more than " G_STRINGIFY(JSON_MAX_DEPTH) " levels deep";
		else if (values > JSON_MAX_VALUES)
			fault = "more than " G_STRINGIFY(JSON_MAX_VALUES) " values";
		if (fault != NULL)
			return refuse_at(text, at, fault, error);
	}
	return TRUE;
}

static void check_keys(const Node *node)
{
	g_autoptr(GTree) keys = cJSON_IsObject(node->json) ? g_tree_new((GCompareFunc)strcmp) : NULL;

	for (Node member = { node->json->child, node, NULL, 0, node->remarks }; member.json != NULL;
	     node_advance(&member)) {
		member.key = member.json->string;
		if (keys != NULL && g_tree_lookup(keys, member.key) != NULL)
			node_fail(&member, "the key is repeated");
		else if (keys != NULL)
			g_tree_insert(keys, member.json->string, member.json->string);
		check_keys(&member);
	}
}

cJSON *json_parse(const char *text, gsize size, GError **error)
{
	g_auto(Remarks) remarks = remarks_new();
	g_autoptr(cJSON) json = NULL;
	const char *end = text + size, *stop = text;

	if (!check_text(text, end, error))
		return NULL;
	json = cJSON_ParseWithLengthOpts(text, size, &stop, FALSE);
	while (json != NULL && stop < end && g_ascii_isspace(*stop))
		stop++;
	if (json == NULL || stop < end) {
		refuse_at(text, stop, "not valid JSON; look for a missing or extra comma, quote or bracket", error);
		return NULL;
	}
	check_keys(&(Node){ .json = json, .remarks = &remarks });
	return remarks_check(&remarks, NULL, error) ? g_steal_pointer(&json) : NULL;
}
