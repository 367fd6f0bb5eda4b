#include "formats/yml.h"

static void visit(const Yml *value, guint depth, guint *count)
{
	g_strfreev(yml_words(value));
	g_assert_true(depth <= YML_MAX_DEPTH && ++*count <= YML_MAX_VALUES && value->line >= 1);
	g_assert_true(ABS(yml_number(value, -9, 9, 0)) <= 9 && ABS(yml_integer(value, -9, 9, 0)) <= 9);
	yml_flag(value, FALSE);
	yml_choice(value, "min max", 0);
	for (guint i = 0; value->items != NULL && i < yml_count(value); i++)
		visit(yml_item(value, i), depth + 1, count);
}

static void check_quoting(const char *text)
{
	g_autofree char *quoted = yml_quote(text), *valid = g_utf8_make_valid(text, -1);
	g_autofree char *line = g_strconcat("key: ", quoted, NULL);
	g_autoptr(YmlFile) file = yml_parse(line, "quoted", NULL);

	g_assert_true(file != NULL && g_str_equal(yml_text(yml_get(yml_top(file), "key"), NULL), valid));
}

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *text = g_strndup(size > 0 ? bytes : "", size);
	g_autoptr(GError) error = NULL;
	g_autoptr(YmlFile) file = yml_parse(text, "file", &error);
	guint count = 0;

	if (file != NULL)
		visit(yml_top(file), 0, &count);
	else
		g_assert_true(g_str_has_prefix(error->message, "file:"));
	check_quoting(text);
	return 0;
}
