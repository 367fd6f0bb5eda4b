#include "model/language.h"

Language *language_new(const char *id)
{
	Language *language = g_new0(Language, 1);

	language->id = g_strdup(id);
	return language;
}

static void step_clear(Step *step)
{
	g_strfreev(step->command);
	g_strfreev(step->environment);
	g_strfreev(step->tools);
	g_strfreev(step->precompiled);
	g_free(step->folder);
	g_free(step->cwd);
}

void language_free(Language *language)
{
	char *texts[] = { language->id,
		          language->name,
		          language->home,
		          language->name_pattern,
		          language->root,
		          language->packages,
		          language->supply,
		          language->entry,
		          language->entry_pattern,
		          language->precompile_when,
		          language->program_mount,
		          language->out_of_memory };
	GStrv lists[] = { language->aliases,
		          language->extensions,
		          language->needs,
		          language->binds,
		          language->overlays,
		          language->supply_from,
		          language->flags,
		          language->sanitize_flags,
		          language->writable,
		          language->programs,
		          language->program_markers,
		          language->sanitize_environment,
		          language->interactive_tools };

	for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
		g_free(texts[i]);
	for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
		g_strfreev(lists[i]);
	step_clear(&language->version);
	step_clear(&language->precompile);
	step_clear(&language->compile);
	step_clear(&language->run);
	g_free(language);
}

const char *language_extension_of(const Language *language, const char *name)
{
	const char *dot = strrchr(name, '.');

	for (GStrv extension = language->extensions; dot != NULL && extension != NULL && *extension != NULL;
	     extension++)
		if (strcmp(dot, *extension) == 0)
			return *extension;
	return NULL;
}

Program *program_new(const char *path, const Language *language)
{
	Program *program = g_new0(Program, 1);

	program->source.path = g_strdup(path);
	program->name = path != NULL ? g_path_get_basename(path) : NULL;
	program->language = language;
	return program;
}

void program_free(Program *program)
{
	data_clear(&program->source);
	g_free(program->name);
	g_free(program->entry);
	g_strfreev(program->flags);
	g_clear_pointer(&program->included, g_ptr_array_unref);
	g_free(program);
}
