/* problem.yaml. */
#include "formats/icpc_parts.h"

#include "model/error.h"

#define SHARED_KEYS "problem_format_version type name uuid source license rights_owner limits keywords "
#define LEGACY_KEYS SHARED_KEYS "author source_url validation validator_flags grading scoring"
#define CURRENT_KEYS SHARED_KEYS "version credits embargo_until languages allow_file_writing constants"
#define SHARED_LIMITS                                                                                              \
	"time_limit memory output code compilation_time compilation_memory validation_time validation_memory "     \
	"validation_output "
#define LEGACY_LIMITS SHARED_LIMITS "time_multiplier time_safety_margin"
#define CURRENT_LIMITS SHARED_LIMITS "time_multipliers time_resolution validation_passes"

#define SECONDS_MAX 86400
#define MIB_MAX ((gint64)1 << 24)
#define TRIAL_S 60
/* The JVM refuses to start with a larger stack. */
#define STACK_MAX_KB ((gint64)1024 * 1024)

static gint64 mib_as_kb(const Yml *limits, const char *key, gint64 fallback)
{
	return yml_integer(yml_get(limits, key), 1, MIB_MAX, fallback) * 1024;
}

static double seconds(const Yml *limits, const char *key, double fallback)
{
	return yml_number(yml_get(limits, key), 0.001, SECONDS_MAX, fallback);
}

static double factor(const Yml *map, const char *key, double fallback)
{
	return yml_number(yml_get(map, key), 1, 100000, fallback);
}

static void read_timing(IcpcLoad *load, const Yml *limits)
{
	const Yml *multipliers = yml_get(limits, "time_multipliers");
	LimitFormula *formula = &load->problem->calibration.formula;

	yml_is_map(multipliers, "ac_to_time_limit time_limit_to_tle");
	formula->resolution_s = seconds(limits, "time_resolution", 1);
	formula->factor = load->kind.legacy ? factor(limits, "time_multiplier", 5)
	                                    : factor(multipliers, "ac_to_time_limit", 2);
	formula->margin = load->kind.legacy ? factor(limits, "time_safety_margin", 2)
	                                    : factor(multipliers, "time_limit_to_tle", 1.5);
	load->kind.time_limit_s = seconds(limits, "time_limit", 0);
	load->problem->calibration.trial_s = MAX(TRIAL_S, load->kind.time_limit_s);
}

/* A limit on a tool that is not stated stays 0, and takes what the host can give. */
static void read_limits(IcpcLoad *load, const Yml *limits)
{
	Problem *problem = load->problem;

	yml_is_map(limits, load->kind.legacy ? LEGACY_LIMITS : CURRENT_LIMITS);
	read_timing(load, limits);
	load->limits = (Limits){ .memory_kb = mib_as_kb(limits, "memory", 2048),
		                 .output_kb = mib_as_kb(limits, "output", 8) };
	load->limits.stack_kb = MIN(load->limits.memory_kb, STACK_MAX_KB);
	load->validator_limits = (Limits){ .time_s = seconds(limits, "validation_time", 0),
		                           .memory_kb = mib_as_kb(limits, "validation_memory", 2048),
		                           .output_kb = mib_as_kb(limits, "validation_output", 0) };
	load->validator_limits.stack_kb = MIN(load->validator_limits.memory_kb, STACK_MAX_KB);
	problem->compile_limits = (Limits){ .time_s = seconds(limits, "compilation_time", 60),
		                            .memory_kb = mib_as_kb(limits, "compilation_memory", 0) };
	problem->source_kb = yml_integer(yml_get(limits, "code"), 1, MIB_MAX, 128);
	load->kind.passes =
		load->kind.multi_pass ? (guint)yml_integer(yml_get(limits, "validation_passes"), 2, 1000, 2) : 1;
}

static gboolean has_word(GStrv words, const char *word)
{
	return g_strv_contains((const char *const *)words, word);
}

static GStrv read_words(const Yml *value, const char *allowed)
{
	g_auto(GStrv) choices = g_strsplit(allowed, " ", -1);
	GStrv words = yml_words(value);

	for (GStrv word = words; *word != NULL; word++)
		if (!has_word(choices, *word))
			yml_fail(value, "'%.100s' is not one of: %s", *word, allowed);
	return words;
}

static void read_legacy_kind(IcpcLoad *load, const Yml *top)
{
	const Yml *grading = yml_get(top, yml_get(top, "scoring") != NULL ? "scoring" : "grading");
	const Yml *validation = yml_get(top, "validation");
	g_auto(GStrv) words = read_words(validation, "default custom interactive score");

	load->scoring = yml_choice(yml_get(top, "type"), "pass-fail scoring", 0) == 1;
	load->kind.custom = has_word(words, "custom");
	load->kind.interactive = has_word(words, "interactive");
	load->kind.scored_by_validator = has_word(words, "score");
	if ((load->kind.interactive || load->kind.scored_by_validator) && !load->kind.custom)
		yml_fail(validation, "'interactive' and 'score' need a validator; put 'custom' before them");
	yml_is_map(grading, "objective show_test_data_groups custom_scoring");
	load->problem->lower_is_better = yml_choice(yml_get(grading, "objective"), "max min", 0) == 1;
	load->validator_flags = yml_words(yml_get(top, "validator_flags"));
}

static void read_current_kind(IcpcLoad *load, const Yml *top)
{
	const Yml *type = yml_get(top, "type");
	g_auto(GStrv) words = read_words(type, "pass-fail scoring interactive multi-pass submit-answer");
	g_autofree char *validator = icpc_find(load->top, "output_validator");
	g_autofree char *misnamed = icpc_find(load->top, "output_validators");

	load->scoring = has_word(words, "scoring");
	load->kind.interactive = has_word(words, "interactive");
	load->kind.multi_pass = has_word(words, "multi-pass");
	load->kind.custom =
		validator != NULL || misnamed != NULL || load->kind.interactive || load->kind.multi_pass;
	load->writes_files = yml_flag(yml_get(top, "allow_file_writing"), FALSE);
	if (has_word(words, "submit-answer"))
		yml_fail(type, "submit-answer problems are not supported; only programs are judged");
	if (load->scoring && has_word(words, "pass-fail"))
		yml_fail(type, "keep only one of pass-fail and scoring");
	if (yml_get(top, "name") == NULL)
		yml_fail(top, "add the problem's title, as 'name: TITLE'");
	if (yml_get(top, "uuid") == NULL)
		problem_warn(load->problem, "%s/problem.yaml: the format requires a uuid; add one", load->top);
}

static void read_languages(IcpcLoad *load, const Yml *value)
{
	g_autoptr(GStrvBuilder) ids = g_strv_builder_new();
	g_auto(GStrv) codes = yml_words(value);

	if (value == NULL || has_word(codes, "all"))
		return;
	for (GStrv code = codes; *code != NULL; code++)
		g_strv_builder_add(ids, icpc_language(*code) != NULL ? icpc_language(*code)->id : *code);
	load->problem->languages = g_strv_builder_end(ids);
}

/* A constant may have several spellings: {{name}} is its `value`, and {{name.other}} another. */
static void read_constant(IcpcLoad *load, const Yml *constant)
{
	const Yml *value = constant->kind == YML_MAP ? yml_get(constant, "value") : constant;

	if (!g_regex_match_simple("^[a-zA-Z_][a-zA-Z0-9_]*$", constant->key, 0, 0))
		yml_fail(constant, "name a constant with letters, digits and _");
	g_hash_table_insert(load->constants, g_strdup(constant->key), g_strdup(yml_text(value, "")));
	for (guint i = 0; constant->kind == YML_MAP && i < yml_count(constant); i++)
		g_hash_table_insert(load->constants,
		                    g_strconcat(constant->key, ".", yml_item(constant, i)->key, NULL),
		                    g_strdup(yml_text(yml_item(constant, i), "")));
}

static void read_constants(IcpcLoad *load, const Yml *constants)
{
	if (!yml_is_map(constants, NULL))
		return;
	load->constants = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
	for (guint i = 0; i < yml_count(constants); i++)
		read_constant(load, yml_item(constants, i));
}

static const char *title_of(const Yml *name)
{
	if (name == NULL || name->kind != YML_MAP || yml_count(name) == 0)
		return yml_text(name, NULL);
	return yml_text(yml_get(name, "en") != NULL ? yml_get(name, "en") : yml_item(name, 0), NULL);
}

gboolean icpc_load_settings(IcpcLoad *load, GError **error)
{
	g_autofree char *path = icpc_find(load->top, "problem.yaml");
	g_autofree char *static_validator = icpc_find(load->top, "static_validator");
	YmlFile *file = load->package->settings =
		path != NULL ? yml_load(path, error) : yml_parse("", "problem.yaml", error);
	const Yml *top = file != NULL ? yml_top(file) : NULL;

	if (file == NULL)
		return FALSE;
	if (static_validator != NULL)
		return fail_with(error, ERROR_PROBLEM,
		                 "%s: static validators are not supported; remove it to judge without",
		                 static_validator);
	load->kind.legacy = yml_choice(yml_get(top, "problem_format_version"),
	                               "legacy legacy-icpc 2023-07-draft 2023-07 2025-09", 0) < 2;
	if (!yml_check(file, error))
		return FALSE;
	yml_is_map(top, load->kind.legacy ? LEGACY_KEYS : CURRENT_KEYS);
	(load->kind.legacy ? read_legacy_kind : read_current_kind)(load, top);
	read_limits(load, yml_get(top, "limits"));
	read_languages(load, yml_get(top, "languages"));
	read_constants(load, yml_get(top, "constants"));
	load->problem->title = g_strdup(title_of(yml_get(top, "name")));
	return yml_check(file, error);
}
