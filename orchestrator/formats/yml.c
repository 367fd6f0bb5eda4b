#include "formats/yml.h"

#include "check/number.h"
#include "formats/text.h"
#include "model/error.h"

#include <math.h>
#include <yaml.h>

#define FAULTS_MAX 10

struct YmlFile {
	char *path;
	GStringChunk *texts;
	GPtrArray *values; /* owns them all */
	const Yml *top;
	GPtrArray *faults;
};

/* What a value would weigh with its aliases written out. */
typedef struct {
	const Yml *value;
	gsize values, bytes;
	guint depth;
} Anchor;

typedef struct {
	YmlFile *file;
	yaml_parser_t parser;
	yaml_event_t event;
	GHashTable *anchors;
	gsize values, bytes;
	guint deepest;
	gboolean takes_list;
	GError **error;
} Parse;

static void value_free(gpointer pointer)
{
	Yml *value = pointer;

	g_clear_pointer(&value->items, g_ptr_array_unref);
	g_free(value);
}

void yml_file_free(YmlFile *file)
{
	g_free(file->path);
	g_string_chunk_free(file->texts);
	g_ptr_array_unref(file->values);
	g_ptr_array_unref(file->faults);
	g_free(file);
}

static gpointer refuse(const Parse *parse, gsize line, const char *cause)
{
	fail_with(parse->error, ERROR_PROBLEM, "%s:%zu: %s", parse->file->path, line, cause);
	return NULL;
}

static gsize line_of(const Parse *parse)
{
	return parse->event.start_mark.line + 1;
}

static gboolean advance(Parse *parse)
{
	g_autofree char *cause = NULL;

	yaml_event_delete(&parse->event);
	if (yaml_parser_parse(&parse->parser, &parse->event))
		return TRUE;
	cause = g_strdup_printf(
		"not valid YAML (%s); use plain spaces, not tabs or no-break spaces, and quote text "
		"that holds ': ' or starts with a sign",
		parse->parser.problem);
	refuse(parse, parse->parser.problem_mark.line + 1, cause);
	return FALSE;
}

static Yml *value_new(Parse *parse, YmlKind kind)
{
	Yml *value = g_new(Yml, 1);

	*value = (Yml){ .kind = kind, .line = (guint)line_of(parse), .file = parse->file };
	if (kind == YML_LIST || kind == YML_MAP)
		value->items = g_ptr_array_new();
	g_ptr_array_add(parse->file->values, value);
	parse->values++;
	return value;
}

static int index_among(const char *words, const char *word)
{
	g_auto(GStrv) list = g_strsplit(words, " ", -1);

	for (int i = 0; list[i] != NULL; i++)
		if (g_str_equal(list[i], word))
			return i;
	return -1;
}

static Yml *read_scalar(Parse *parse)
{
	const char *text = (const char *)parse->event.data.scalar.value;
	gboolean is_null = parse->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
	                   (*text == '\0' || g_str_equal(text, "~") || g_ascii_strcasecmp(text, "null") == 0);
	Yml *value = value_new(parse, is_null ? YML_NULL : YML_TEXT);

	if (strlen(text) != parse->event.data.scalar.length)
		return refuse(parse, value->line, "a text holds a NUL character; remove it");
	value->text = g_string_chunk_insert(parse->file->texts, text);
	parse->bytes += strlen(text);
	return value;
}

static Yml *read_alias(Parse *parse, guint depth)
{
	const Anchor *anchor = g_hash_table_lookup(parse->anchors, parse->event.data.alias.anchor);
	Yml *value;

	if (anchor == NULL)
		return refuse(parse, line_of(parse),
		              "this alias names no earlier anchor; quote text that starts with *");
	value = value_new(parse, YML_NULL);
	value->kind = anchor->value->kind;
	value->text = anchor->value->text;
	value->items = anchor->value->items != NULL ? g_ptr_array_ref(anchor->value->items) : NULL;
	parse->values += anchor->values - 1;
	parse->bytes += anchor->bytes;
	parse->deepest = depth + anchor->depth;
	return value;
}

static Yml *read_value(Parse *parse, guint depth);

static Yml *read_member(Parse *parse, guint depth, GTree *keys)
{
	const Yml *key = read_value(parse, depth);
	Yml *member;

	if (key == NULL)
		return NULL;
	if (key->text == NULL)
		return refuse(parse, key->line, "a key must be plain text; quote a value that starts with {");
	if (g_tree_lookup(keys, key->text) != NULL)
		return refuse(parse, key->line, "this key is given twice; keep one");
	g_tree_insert(keys, (gpointer)key->text, (gpointer)key);
	member = advance(parse) ? read_value(parse, depth) : NULL;
	if (member != NULL) {
		member->key = key->text;
		member->line = key->line;
	}
	return member;
}

static Yml *read_collection(Parse *parse, YmlKind kind, guint depth)
{
	g_autoptr(GTree) keys = g_tree_new((GCompareFunc)strcmp);
	Yml *value = value_new(parse, kind);

	while (advance(parse)) {
		Yml *item;

		if (parse->event.type == YAML_SEQUENCE_END_EVENT || parse->event.type == YAML_MAPPING_END_EVENT)
			return value;
		item = kind == YML_MAP ? read_member(parse, depth + 1, keys) : read_value(parse, depth + 1);
		if (item == NULL)
			break;
		g_ptr_array_add(value->items, item);
	}
	return NULL;
}

static char *anchor_of(const yaml_event_t *event)
{
	if (event->type == YAML_ALIAS_EVENT)
		return NULL;
	return g_strdup((const char *)(event->type == YAML_SCALAR_EVENT ? event->data.scalar.anchor
	                               : event->type == YAML_MAPPING_START_EVENT
	                                       ? event->data.mapping_start.anchor
	                                       : event->data.sequence_start.anchor));
}

static Yml *read_value(Parse *parse, guint depth)
{
	static const char too_deep[] = "nested more than " G_STRINGIFY(YML_MAX_DEPTH) " levels deep";
	g_autofree char *name = anchor_of(&parse->event);
	Anchor before = { NULL, parse->values, parse->bytes, parse->deepest };
	yaml_event_type_t type = parse->event.type;
	Yml *value;

	if (depth > YML_MAX_DEPTH)
		return refuse(parse, line_of(parse), too_deep);
	parse->deepest = depth;
	value = type == YAML_SCALAR_EVENT ? read_scalar(parse)
	        : type == YAML_ALIAS_EVENT
	                ? read_alias(parse, depth)
	                : read_collection(parse, type == YAML_MAPPING_START_EVENT ? YML_MAP : YML_LIST, depth);
	if (value == NULL)
		return NULL;
	if (parse->deepest > YML_MAX_DEPTH)
		return refuse(parse, value->line, too_deep);
	if (parse->values > YML_MAX_VALUES || parse->bytes > (gsize)16 * YML_MAX_BYTES)
		return refuse(parse, value->line,
		              "more than " G_STRINGIFY(YML_MAX_VALUES) " values or 16 MiB, aliases included");
	if (name != NULL) {
		Anchor anchor = { value, parse->values - before.values, parse->bytes - before.bytes,
			          parse->deepest - depth };

		g_hash_table_insert(parse->anchors, g_steal_pointer(&name), g_memdup2(&anchor, sizeof anchor));
	}
	parse->deepest = MAX(parse->deepest, before.depth);
	return value;
}

static const Yml *read_document(Parse *parse)
{
	const Yml *top;

	/* NOLINTNEXTLINE(misc-redundant-expression): past the start of the stream, to that of the document */
	if (!advance(parse) || !advance(parse))
		return NULL;
	if (parse->event.type == YAML_STREAM_END_EVENT)
		return value_new(parse, YML_MAP);
	top = advance(parse) ? read_value(parse, 0) : NULL;
	if (top == NULL || !advance(parse) || !advance(parse))
		return NULL;
	if (parse->event.type != YAML_STREAM_END_EVENT)
		return refuse(parse, line_of(parse), "a second document starts here; remove this ---");
	if (top->kind == YML_NULL)
		return value_new(parse, YML_MAP);
	if (top->kind == YML_MAP || (top->kind == YML_LIST && parse->takes_list))
		return top;
	return refuse(parse, top->line, "expected lines of the form 'key: value'");
}

static gboolean check_text(const Parse *parse, const char *text)
{
	const char *bad;
	gsize line = 1;

	if (strlen(text) > YML_MAX_BYTES)
		return fail_with(parse->error, ERROR_PROBLEM, "%s: larger than the limit of 1 MiB",
		                 parse->file->path);
	if (g_utf8_validate(text, -1, &bad))
		return TRUE;
	for (; text < bad; text++)
		line += *text == '\n';
	refuse(parse, line, "not UTF-8; save the file as UTF-8");
	return FALSE;
}

static YmlFile *parse_text(const char *text, const char *path, gboolean takes_list, GError **error)
{
	g_autoptr(YmlFile) file = g_new(YmlFile, 1);
	g_autoptr(GHashTable) anchors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	Parse parse = { .file = file, .anchors = anchors, .takes_list = takes_list, .error = error };

	*file = (YmlFile){ .path = g_strdup(path),
		           .texts = g_string_chunk_new(1024),
		           .values = g_ptr_array_new_with_free_func(value_free),
		           .faults = g_ptr_array_new_with_free_func(g_free) };
	if (!check_text(&parse, text))
		return NULL;
	yaml_parser_initialize(&parse.parser);
	yaml_parser_set_input_string(&parse.parser, (const guchar *)text, strlen(text));
	file->top = read_document(&parse);
	yaml_event_delete(&parse.event);
	yaml_parser_delete(&parse.parser);
	return file->top != NULL ? g_steal_pointer(&file) : NULL;
}

YmlFile *yml_parse(const char *text, const char *path, GError **error)
{
	return parse_text(text, path, FALSE, error);
}

YmlFile *yml_parse_map_or_list(const char *text, const char *path, GError **error)
{
	return parse_text(text, path, TRUE, error);
}

YmlFile *yml_load(const char *path, GError **error)
{
	g_autofree char *text = text_read(path, error);

	return text != NULL ? yml_parse(text, path, error) : NULL;
}

const Yml *yml_top(const YmlFile *file)
{
	return file->top;
}

gboolean yml_check(const YmlFile *file, GError **error)
{
	g_autoptr(GString) text = g_string_new(NULL);

	for (guint i = 0; i < file->faults->len; i++)
		g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (char *)file->faults->pdata[i]);
	return text->len == 0 || fail_with(error, ERROR_PROBLEM, "%s", text->str);
}

gboolean yml_fail(const Yml *value, const char *format, ...)
{
	GPtrArray *faults = value->file->faults;
	g_autoptr(GString) text = g_string_new(NULL);
	va_list arguments;

	if (faults->len == FAULTS_MAX)
		return FALSE;
	g_string_printf(text, "%s:%u: ", value->file->path, value->line);
	if (value->key != NULL)
		g_string_append_printf(text, "%.100s: ", value->key);
	va_start(arguments, format);
	g_string_append_vprintf(text, format, arguments);
	va_end(arguments);
	if (!g_ptr_array_find_with_equal_func(faults, text->str, g_str_equal, NULL))
		g_ptr_array_add(faults, g_strdup(text->str));
	return FALSE;
}

static gboolean is_absent(const Yml *value)
{
	return value == NULL || value->kind == YML_NULL;
}

gboolean yml_is_map(const Yml *value, const char *keys)
{
	if (is_absent(value))
		return FALSE;
	if (value->kind != YML_MAP)
		return yml_fail(value, "must hold lines of the form 'key: value'");
	for (guint i = 0; keys != NULL && i < value->items->len; i++)
		if (index_among(keys, yml_item(value, i)->key) < 0)
			yml_fail(yml_item(value, i), "unknown key; remove it, or use one of: %s", keys);
	return TRUE;
}

const Yml *yml_get(const Yml *map, const char *key)
{
	for (guint i = 0; yml_is_map(map, NULL) && i < map->items->len; i++)
		if (g_str_equal(yml_item(map, i)->key, key))
			return is_absent(yml_item(map, i)) ? NULL : yml_item(map, i);
	return NULL;
}

guint yml_count(const Yml *value)
{
	return is_absent(value) ? 0 : value->items != NULL ? value->items->len : 1;
}

const Yml *yml_item(const Yml *value, guint index)
{
	return value->items != NULL ? value->items->pdata[index] : value;
}

const char *yml_text(const Yml *value, const char *fallback)
{
	if (is_absent(value))
		return fallback;
	if (value->kind == YML_TEXT)
		return value->text;
	yml_fail(value, "must be one value, not a list or a map");
	return fallback;
}

gboolean yml_flag(const Yml *value, gboolean fallback)
{
	const char *text = yml_text(value, NULL);
	g_autofree char *lower = text != NULL ? g_ascii_strdown(text, -1) : NULL;
	int index = lower != NULL ? index_among("false true no yes off on", lower) : -1;

	if (index < 0 && text != NULL)
		yml_fail(value, "must be true or false");
	return index < 0 ? fallback : index % 2;
}

double yml_number(const Yml *value, double least, double most, double fallback)
{
	const char *text = yml_text(value, NULL);
	double number;

	if (text == NULL)
		return fallback;
	if (number_parse(text, strlen(text), &number) && number >= least && number <= most)
		return number;
	yml_fail(value, "must be a number from %.15g to %.15g", least, most);
	return fallback;
}

gint64 yml_integer(const Yml *value, gint64 least, gint64 most, gint64 fallback)
{
	const char *text = yml_text(value, NULL);
	gint64 number;

	if (text == NULL)
		return fallback;
	if (g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
		return number;
	yml_fail(value, "must be a whole number from %" G_GINT64_FORMAT " to %" G_GINT64_FORMAT, least, most);
	return fallback;
}

int yml_choice(const Yml *value, const char *choices, int fallback)
{
	const char *text = yml_text(value, NULL);
	int index = text != NULL ? index_among(choices, text) : -1;

	if (index < 0 && text != NULL)
		yml_fail(value, "'%.100s' is not one of: %s", text, choices);
	return index < 0 ? fallback : index;
}

GStrv yml_words(const Yml *value)
{
	g_autoptr(GStrvBuilder) words = g_strv_builder_new();

	if (value != NULL && value->kind == YML_LIST) {
		for (guint i = 0; i < value->items->len; i++)
			g_strv_builder_add(words, yml_text(yml_item(value, i), ""));
	} else {
		g_auto(GStrv) pieces = g_strsplit_set(yml_text(value, ""), " \t\n", -1);

		for (GStrv piece = pieces; *piece != NULL; piece++)
			if (**piece != '\0')
				g_strv_builder_add(words, *piece);
	}
	return g_strv_builder_end(words);
}

char *yml_quote(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	GString *quoted = g_string_new("\"");

	for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
		gunichar character = g_utf8_get_char(at);

		if (character == '"' || character == '\\' || !g_unichar_isprint(character) ||
		    (character != ' ' && g_unichar_isspace(character)))
			g_string_append_printf(quoted, character <= 0xffff ? "\\u%04x" : "\\U%08x", character);
		else
			g_string_append_unichar(quoted, character);
	}
	return g_string_free(g_string_append_c(quoted, '"'), FALSE);
}
