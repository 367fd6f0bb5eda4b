#include "box/spec.h"

static void placement_free(gpointer pointer)
{
	Placement *placement = pointer;

	data_clear(&placement->data);
	g_free(placement->target);
	g_free(placement);
}

Spec *spec_new(void)
{
	static const char *const environment[] = { "PATH=/usr/local/bin:/usr/bin:/bin", "TMPDIR=/tmp", "HOME=/tmp",
		                                   "LANG=C.UTF-8", NULL };
	Spec *spec = g_new0(Spec, 1);

	spec->arguments = g_ptr_array_new_with_free_func(g_free);
	spec->environment = g_strdupv((GStrv)environment);
	spec->cwd = "/tmp";
	spec->streams[0] = spec->streams[1] = spec->streams[2] = -1;
	spec->placements = g_ptr_array_new_with_free_func(placement_free);
	return spec;
}

void spec_free(Spec *spec)
{
	if (spec == NULL)
		return;
	g_ptr_array_unref(spec->arguments);
	g_strfreev(spec->environment);
	g_ptr_array_unref(spec->placements);
	g_free(spec);
}

void spec_add_argument(Spec *spec, const char *argument)
{
	g_ptr_array_add(spec->arguments, g_strdup(argument));
}

void spec_add_arguments(Spec *spec, const char *const *arguments)
{
	for (; arguments != NULL && *arguments != NULL; arguments++)
		spec_add_argument(spec, *arguments);
}

void spec_setenv(Spec *spec, const char *assignment)
{
	const char *end = strchrnul(assignment, '=');
	g_autofree char *name = g_strndup(assignment, end - assignment);

	spec->environment = g_environ_setenv(spec->environment, name, *end == '=' ? end + 1 : "", TRUE);
}

void spec_setenv_all(Spec *spec, GStrv assignments)
{
	for (; assignments != NULL && *assignments != NULL; assignments++)
		spec_setenv(spec, *assignments);
}

void spec_place_data(Spec *spec, PlaceKind kind, const Data *data, const char *target)
{
	Placement *placement = g_new0(Placement, 1);

	placement->kind = kind;
	if (data != NULL) {
		placement->data.path = g_strdup(data->path);
		placement->data.bytes = data->bytes != NULL ? g_bytes_ref(data->bytes) : NULL;
	}
	placement->target = g_canonicalize_filename(target != NULL ? target : placement->data.path, "/");
	g_ptr_array_add(spec->placements, placement);
}

void spec_place(Spec *spec, PlaceKind kind, const char *host_path, const char *target)
{
	spec_place_data(spec, kind, &(Data){ .path = (char *)host_path }, target);
}

void spec_place_text(Spec *spec, PlaceKind kind, const char *text, const char *target)
{
	g_autoptr(GBytes) bytes = g_bytes_new(text, strlen(text));

	spec_place_data(spec, kind, &(Data){ .bytes = bytes }, target);
}
