/* From a step of lang.ini to the run that it describes. */
#include "formats/text.h"
#include "judge/build_detail.h"
#include "judge/toolchain.h"

typedef struct {
	const Build *build;
	const Step *step;
	const Limits *limits;
} Scope;

static char *without_extension(const char *path)
{
	const char *dot = strrchr(path, '.');

	return dot != NULL && strchr(dot, '/') == NULL ? g_strndup(path, dot - path) : g_strdup(path);
}

static const char *step_folder(const Build *build, const Step *step)
{
	if (step->folder != NULL)
		return step->folder;
	if (step == &build->language->precompile)
		return PRECOMPILED_FOLDER;
	return step == &build->language->compile ? COMPILE_FOLDER : RUN_FOLDER;
}

static char *text_value(const Scope *scope, const char *name)
{
	const Build *build = scope->build;
	const BuildDetail *detail = build->detail;

	if (strcmp(name, "tool") == 0)
		return g_strdup(scope->step == &build->language->run ? detail->run_tool : detail->compile_tool);
	if (strcmp(name, "folder") == 0)
		return g_strdup(step_folder(build, scope->step));
	if (strcmp(name, "entry") == 0)
		return g_strdup(detail->entry);
	if (strcmp(name, "stem") == 0 && detail->entry != NULL)
		return without_extension(detail->entry);
	if (strcmp(name, "program") == 0)
		return g_strdup(build->program);
	if (strcmp(name, "class") == 0 && build->program != NULL)
		return g_strdelimit(without_extension(build->program), "/", '.');
	return NULL;
}

/* A limit, then any number of "*N" and "/N". */
static char *number_value(const Scope *scope, const char *text)
{
	const Limits *limits = scope->limits;
	char *rest = strpbrk(text, "*/");
	g_autofree char *name = g_strndup(text, strcspn(text, "*/"));
	guint64 value;

	if (strcmp(name, "memory_mb") == 0)
		value = limits != NULL && limits->memory_kb > 0 ? limits->memory_kb / 1024 : USUAL_HEAP_MB;
	else if (strcmp(name, "stack_kb") == 0)
		value = limits != NULL && limits->stack_kb > 0 ? limits->stack_kb : USUAL_STACK_KB;
	else
		return NULL;
	while (rest != NULL && *rest != '\0') {
		char sign = *rest;
		guint64 operand = g_ascii_strtoull(rest + 1, &rest, 10);

		if (operand == 0 || (sign != '*' && sign != '/'))
			return NULL;
		value = sign == '*' ? value * operand : value / operand;
	}
	return g_strdup_printf("%" G_GUINT64_FORMAT, MAX(value, 1));
}

/* Other braces, and a shell's ${NAME}, are plain text. */
static char *expand_word(const Scope *scope, const char *word)
{
	GString *result = g_string_new(NULL);

	for (const char *at = word; *at != '\0'; at++) {
		const char *end = *at == '{' && (at == word || at[-1] != '$') ? strchr(at, '}') : NULL;
		g_autofree char *name = end != NULL ? g_strndup(at + 1, end - at - 1) : NULL;
		g_autofree char *value = name != NULL ? text_value(scope, name) : NULL;

		if (name != NULL && value == NULL)
			value = number_value(scope, name);
		if (value == NULL) {
			g_string_append_c(result, *at);
		} else {
			g_string_append(result, value);
			at = end;
		}
	}
	return g_string_free(result, FALSE);
}

static void add_expanded(const Scope *scope, GStrv words, GPtrArray *result)
{
	for (GStrv word = words; word != NULL && *word != NULL; word++)
		g_ptr_array_add(result, expand_word(scope, *word));
}

static void add_sources(const GPtrArray *sources, const char *except, GPtrArray *result)
{
	for (guint i = 0; i < sources->len; i++) {
		const char *name = sources->pdata[i];

		if (g_strcmp0(name, except) == 0)
			continue;
		/* A compiler would take such a name for an option. */
		g_ptr_array_add(result, g_strconcat(*name == '-' || *name == '@' ? "./" : "", name, NULL));
	}
}

GStrv build_expand(const Build *build, const Step *step, GStrv words, const Limits *limits)
{
	const Scope scope = { build, step, limits };
	const BuildDetail *detail = build->detail;
	GPtrArray *result = g_ptr_array_new();

	for (GStrv word = words; word != NULL && *word != NULL; word++) {
		if (strcmp(*word, "{flags}") == 0)
			add_expanded(&scope, detail->flags, result);
		else if (strcmp(*word, "{precompiled}") == 0)
			add_expanded(&scope, detail->precompiled != NULL ? step->precompiled : NULL, result);
		else if (strcmp(*word, "{sources}") == 0)
			add_sources(detail->sources, NULL, result);
		else if (strcmp(*word, "{others}") != 0)
			g_ptr_array_add(result, expand_word(&scope, *word));
		else if (detail->compile_script == NULL)
			add_sources(detail->sources, detail->entry, result);
	}
	g_ptr_array_add(result, NULL);
	return (GStrv)g_ptr_array_free(result, FALSE);
}

Spec *build_step_spec(const Build *build, const Step *step, const char *script, const Limits *limits)
{
	Spec *spec = toolchain_spec(build->root, build->detail->binds);

	if (script != NULL) {
		g_autofree char *text = text_read(script, NULL);

		if (text != NULL)
			spec_place_text(spec, PLACE_COPY_PROGRAM, text, SCRIPT_PATH);
		else /* it may be a binary */
			spec_place(spec, PLACE_COPY_PROGRAM, script, SCRIPT_PATH);
		spec_add_argument(spec, SCRIPT_PATH);
		spec->cwd = "/";
		return spec;
	}

	g_auto(GStrv) command = build_expand(build, step, step->command, limits);
	g_auto(GStrv) environment = build_expand(build, step, step->environment, limits);

	spec_add_arguments(spec, (const char *const *)command);
	spec_setenv_all(spec, environment);
	spec->cwd = step->cwd != NULL ? step->cwd : step_folder(build, step);
	if (build->detail->precompiled != NULL && step->precompiled != NULL)
		spec_place(spec, PLACE_SHARE, cache_entry_path(build->detail->precompiled), PRECOMPILED_FOLDER);
	return spec;
}
