#include "unpack/unpack.h"

#include <limits.h>

static const char *name_refusal(const char *name)
{
	if (strlen(name) > ENTRY_MAX_BYTES)
		return "the path is longer than " G_STRINGIFY(ENTRY_MAX_BYTES) " bytes";
	if (name[0] == '/')
		return "the path is absolute";
	if (g_ascii_isalpha(name[0]) && name[1] == ':')
		return "the path has a drive letter";
	for (const char *at = name; *at != '\0'; at++)
		if (g_ascii_iscntrl(*at))
			return "the name has a control character";
	return NULL;
}

const char *entry_name_clean(const char *name, gboolean is_zip, char **path)
{
	g_autofree char *slashed = g_strdelimit(g_strdup(name), is_zip ? "\\" : "/", '/');
	const char *refusal = name_refusal(slashed);

	if (refusal != NULL)
		return refusal;

	g_auto(GStrv) parts = g_strsplit(slashed, "/", -1);
	g_autoptr(GString) clean = g_string_new(NULL);
	guint depth = 0;

	for (GStrv part = parts; *part != NULL; part++) {
		if (**part == '\0' || strcmp(*part, ".") == 0)
			continue;
		if (strcmp(*part, "..") == 0)
			return "the path has a '..' part";
		if (strlen(*part) > NAME_MAX)
			return "a name is longer than " G_STRINGIFY(NAME_MAX) " bytes";
		if (++depth > ENTRY_MAX_DEPTH)
			return "the path is deeper than " G_STRINGIFY(ENTRY_MAX_DEPTH) " levels";
		g_string_append_printf(clean, "%s%s", clean->len > 0 ? "/" : "", *part);
	}
	*path = g_strdup(clean->str);
	return NULL;
}

gboolean entry_is_litter(const char *path)
{
	g_autofree char *framed = g_strconcat("/", path, "/", NULL);

	return strstr(framed, "/__MACOSX/") != NULL || g_str_has_suffix(framed, "/.DS_Store/") ||
	       strstr(framed, "/._") != NULL;
}
