#include "model/data.h"

gboolean data_is_set(const Data *data)
{
	return data->path != NULL || data->bytes != NULL;
}

void data_clear(Data *data)
{
	g_clear_pointer(&data->path, g_free);
	g_clear_pointer(&data->bytes, g_bytes_unref);
}

static void named_data_free(gpointer pointer)
{
	NamedData *named = pointer;

	data_clear(&named->data);
	g_free(named->name);
	g_free(named);
}

NamedData *named_data_add(GPtrArray **list, const char *name, const char *path)
{
	NamedData *named = g_new0(NamedData, 1);

	named->name = g_strdup(name);
	named->data.path = g_strdup(path);
	if (*list == NULL)
		*list = g_ptr_array_new_with_free_func(named_data_free);
	g_ptr_array_add(*list, named);
	return named;
}
