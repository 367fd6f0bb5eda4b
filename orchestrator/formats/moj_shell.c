#include "formats/moj_shell.h"

#include "box/box.h"
#include "formats/moj.h"
#include "formats/moj_links.h"
#include "model/bytes.h"
#include "model/error.h"

#define SHELL_SECONDS 10
#define SHELL_OUTPUT_KB 1024
#define SHELL_WARNINGS 20
#define PACKAGE_PATH "/tmp/package"
#define SETTINGS_PATH "/tmp/settings"
#define END_MARK "end"

/*
 * Prints a name and a value, each ended by a NUL, for every variable that the file made. The file can forge all of
 * that, which gives it nothing that an assignment would not.
 */
static const char driver[] =
	"exec {_out}>&1 >/dev/null\n"
	"_known=\" $(compgen -v | while read -r _name; do printf '%s ' \"$_name\"; done) \"\n"
	"declare -A ULIMITS=([-s]=131072 [-f]=256000 [-u]=1024) TLMOD TLOVERRIDE TL TLKATTIS\n"
	"LOG() { :; }\n"
	"source " SETTINGS_PATH "\n"
	"set +eu; unset IFS\n"
	"for _name in $(compgen -v); do\n"
	"  [[ $_known == *\" $_name \"* || $_name == @(_*|BASH*|PIPESTATUS|OLDPWD|FUNCNAME) ]] && continue\n"
	"  declare -n _value=$_name\n"
	"  if [[ ${_value[*]@a} == *[aA]* ]]; then\n"
	"    for _key in \"${!_value[@]}\"; do printf '%s\\0' \"$_name[$_key]\" \"${_value[$_key]}\"; done\n"
	"  else\n"
	"    printf '%s\\0' \"$_name\" \"$_value\"\n"
	"  fi\n"
	"  unset -n _value\n"
	"done >&$_out\n"
	"printf " END_MARK " >&$_out\n";

static void set_variable(Spec *spec, const char *name, const char *value)
{
	g_autofree char *assignment = g_strconcat(name, "=", value, NULL);

	if (value != NULL)
		spec_setenv(spec, assignment);
}

static Spec *shell_spec(const char *text, const char *package, const char *language)
{
	Spec *spec = spec_new();

	spec_add_arguments(spec, (const char *[]){ "/bin/bash", "-c", driver, NULL });
	spec->limits[LIMIT_CPU_MS] = spec->limits[LIMIT_WALL_MS] = SHELL_SECONDS * 1000;
	spec->limits[LIMIT_FILE_KB] = SHELL_OUTPUT_KB;
	spec_place_text(spec, PLACE_COPY, text, SETTINGS_PATH);
	if (package != NULL)
		spec_place(spec, PLACE_SHARE, package, PACKAGE_PATH);
	set_variable(spec, "PROBLEMTEMPLATEDIR", package != NULL ? PACKAGE_PATH : NULL);
	set_variable(spec, "LANGUAGE", language);
	set_variable(spec, "HOSTNAME", moj_host());
	return spec;
}

static gboolean read_values(MojSettings *settings, GBytes *output)
{
	g_autoptr(GRegex) is_name =
		g_regex_new("^[A-Za-z_]\\w*(\\[.+\\])?\\z", G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
	gsize size;
	const char *at = g_bytes_get_data(output, &size), *name_end, *value_end;

	while (size > 0 && (name_end = memchr(at, '\0', size)) != NULL &&
	       (value_end = memchr(name_end + 1, '\0', size - (gsize)(name_end + 1 - at))) != NULL) {
		if (g_regex_match(is_name, at, 0, NULL))
			g_hash_table_insert(settings->values, g_strdup(at), g_strdup(name_end + 1));
		size -= (gsize)(value_end + 1 - at);
		at = value_end + 1;
	}
	return size == strlen(END_MARK) && memcmp(at, END_MARK, size) == 0;
}

static void keep_complaints(MojSettings *settings, GBytes *errors)
{
	g_autofree char *text = bytes_text(errors, G_MAXSIZE);
	g_auto(GStrv) lines = g_strsplit(text, "\n", -1);

	for (char **line = lines; *line != NULL && settings->warnings->len < SHELL_WARNINGS; line++) {
		gsize skipped = g_str_has_prefix(*line, SETTINGS_PATH ": ") ? strlen(SETTINGS_PATH ": ") : 0;

		if (**line != '\0')
			g_ptr_array_add(settings->warnings,
			                g_strconcat(settings->path, ": ", *line + skipped, NULL));
	}
}

MojSettings *moj_shell_evaluate(const char *path, const char *text, const char *package, const char *language,
                                GError **error)
{
	g_autoptr(MojSettings) settings = moj_settings_new(path);
	g_autoptr(Spec) spec = shell_spec(text, package, language);
	g_autoptr(Box) box = NULL;
	g_autofree char *ending = NULL;

	if (package != NULL && !moj_links_check(package, ".", error))
		return NULL;
	box = box_run(spec, NULL, error);
	if (box == NULL)
		return NULL;
	keep_complaints(settings, box_errors(box));
	if (language == NULL && (strstr(text, "$LANGUAGE") != NULL || strstr(text, "${LANGUAGE") != NULL))
		g_ptr_array_add(
			settings->warnings,
			g_strconcat(path, ": $LANGUAGE is empty, as no one submission is being judged", NULL));
	if (read_values(settings, box_output(box)))
		return g_steal_pointer(&settings);
	ending = usage_describe(box_usage(box));
	fail_with(error, ERROR_PROBLEM,
	          "%s: bash did not reach its end, but was ended by %s; it may take %d s and assign %d KiB", path,
	          ending, SHELL_SECONDS, SHELL_OUTPUT_KB);
	return NULL;
}
