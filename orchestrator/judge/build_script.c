#include "judge/build_script.h"

#include "config.h"
#include "formats/text.h"
#include "judge/build_detail.h"
#include "judge/package.h"
#include "model/error.h"

#define SOURCED_COPY "/tmp/sourced.sh"
#define SOURCED_DRIVER "/tmp/driver.sh"
#define SOURCED_VALUES "/tmp/values"
#define SOURCED_MS 60000
#define SOURCED_MEMORY_KB ((guint64)2048 * 1024)
#define SOURCED_SCRATCH_KB ((guint64)1024 * 1024)
#define VALUES_MAX_BYTES ((gsize)1024 * 1024)

static char *work_path(const SourcedScript *script)
{
	return g_build_filename(SOURCED_WORK, script->work_name, NULL);
}

/* A script finds its neighbours by its own path, so it keeps that, unless its text had to be mended. */
static char *path_in_package(const SourcedScript *script)
{
	char *path = package_path(script->package, script->script);

	return path != NULL ? path : g_strdup(SOURCED_COPY);
}

static char *driver_text(const SourcedScript *script)
{
	g_autofree char *work = work_path(script);
	g_autofree char *path = path_in_package(script);
	g_autofree char *quoted = g_shell_quote(path);
	GString *text = g_string_new(script->variables);

	g_string_append_printf(text,
	                       "\nPROBLEMTEMPLATEDIR=" SOURCED_PACKAGE " workdirbase=" SOURCED_WORK " workdir=%s\n"
	                       "export MOJTOOLS_DIR=" SOURCED_TOOLS "\n"
	                       "LOG() { printf '%%s\\n' \"$*\" >&2; }\n"
	                       "_cagejudge=%s\n"
	                       "[[ -r $_cagejudge && $(<\"$_cagejudge\") == \"$(<" SOURCED_COPY
	                       ")\" ]] || _cagejudge=" SOURCED_COPY "\n"
	                       "source \"$_cagejudge\" \"$@\"\n"
	                       "set +eu +C; IFS=' '\n"
	                       "{ :\n",
	                       script->work_name != NULL ? work : SOURCED_WORK "/cagefiles", quoted);
	for (const char *const *name = script->wanted; name != NULL && *name != NULL; name++)
		g_string_append_printf(text, "[[ ${%s[*]+set} ]] && builtin printf '%s=%%s\\0' \"${%s[*]}\"\n",
		                       *name, *name, *name);
	g_string_append(text, "} >" SOURCED_VALUES "\n");
	return g_string_free(text, FALSE);
}

static Spec *sourcing_spec(const SourcedScript *script, const char *text)
{
	Spec *spec = spec_new();
	g_autofree char *driver = driver_text(script);
	g_autofree char *work = work_path(script);

	spec->profile = PROFILE_COMPILE;
	spec->merge_errors = spec->read_back = TRUE;
	spec->cwd = SOURCED_TOOLS;
	spec->limits[LIMIT_CPU_MS] = spec->limits[LIMIT_WALL_MS] = SOURCED_MS;
	spec->limits[LIMIT_MEMORY_KB] = SOURCED_MEMORY_KB;
	spec->limits[LIMIT_SCRATCH_KB] = SOURCED_SCRATCH_KB;
	spec_add_arguments(spec, (const char *[]){ "bash", SOURCED_DRIVER, NULL });
	spec_add_arguments(spec, script->arguments);
	spec_place_text(spec, PLACE_COPY, driver, SOURCED_DRIVER);
	spec_place_text(spec, PLACE_COPY, text, SOURCED_COPY);
	spec_place(spec, PLACE_SHARE, DATA_DIR "/mojtools", SOURCED_TOOLS);
	if (script->package != NULL)
		spec_place(spec, PLACE_SHARE, script->package, SOURCED_PACKAGE);
	if (script->work == NULL || script->work_name != NULL)
		spec_place(spec, PLACE_WRITABLE, NULL, SOURCED_WORK);
	if (script->work != NULL)
		spec_place(spec, PLACE_COPY_WRITABLE, script->work, work);
	return spec;
}

static GHashTable *parse_values(GBytes *bytes)
{
	GHashTable *values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	gsize size;
	const char *text = g_bytes_get_data(bytes, &size);

	for (gsize at = 0; at < size;) {
		g_autofree char *record = g_strndup(text + at, strnlen(text + at, size - at));
		const char *equals = strchr(record, '=');

		if (equals != NULL)
			g_hash_table_insert(values, g_strndup(record, equals - record), g_strdup(equals + 1));
		at += strlen(record) + 1;
	}
	return values;
}

static GHashTable *read_results(const SourcedScript *script, const Box *box, GError **error)
{
	g_autofree char *work = work_path(script);
	g_autofree char *ending = usage_describe(box_usage(box));
	g_autoptr(GError) cause = NULL;

	if (box_usage(box)->ending != ENDED_BY_EXIT || !box_has_file(box, SOURCED_VALUES)) {
		fail_with(error, ERROR_PROBLEM, "%s was ended by %s; a sourced script must return", script->script,
		          ending);
		return NULL;
	}

	g_autoptr(GBytes) values = box_read_file(box, SOURCED_VALUES, VALUES_MAX_BYTES, &cause);

	if (values != NULL &&
	    (script->work_name == NULL || script->work == NULL || folder_replace(script->work, box, work, &cause)))
		return parse_values(values);
	/* What the author's script left is no fault of a submission. */
	fail_with(error, ERROR_PROBLEM, "%s: %s", script->script, cause->message);
	return NULL;
}

GHashTable *script_source(const SourcedScript *script, GError **error)
{
	g_autofree char *text = text_read(script->script, error);

	if (text == NULL)
		return NULL;

	g_autoptr(Spec) spec = sourcing_spec(script, text);
	g_autoptr(Box) box = box_run(spec, NULL, error);

	if (box == NULL)
		return NULL;

	gsize size;
	const char *log = g_bytes_get_data(box_errors(box), &size);

	if (script->trace != NULL && size > 0)
		g_string_append_len(script->trace, log, (gssize)size);
	return read_results(script, box, error);
}
