#include "formats/moj_parts.h"

#include "box/lane.h"
#include "formats/moj_links.h"
#include "model/error.h"

#define MAX_KB ((gint64)1 << 32)
#define MAX_CPUS 64
#define MAX_LANES 4096
#define LEAST_CAP_MB 600
#define CAP_HEADROOM_MB 64

/* A limit that was passed over would change verdicts, so one that is unfit is an error. */
static gboolean read_amount(const MojSettings *conf, const char *name, gint64 unit, gint64 *amount, GError **error)
{
	const char *text = moj_setting(conf, "%s", name);
	g_autofree char *why = NULL;
	gint64 number;

	if (text == NULL)
		return TRUE;
	if (g_ascii_string_to_signed(text, 10, 1, MAX_KB / unit, &number, NULL)) {
		*amount = number * unit;
		return TRUE;
	}
	why = g_strdup_printf("write a whole number from 1 to %" G_GINT64_FORMAT ", with no unit", MAX_KB / unit);
	return moj_settings_refuse(conf, name, why, error);
}

static gboolean read_ulimits(MojSettings *conf, Limits *limits, GError **error)
{
	const struct {
		const char *flag;
		gint64 *field, unlimited;
	} known[] = {
		{ "-s", &limits->stack_kb, limits->memory_cap_kb },
		{ "-f", &limits->output_kb, 1024 * 1024 },
		{ "-u", &limits->tasks, 10000 },
		{ "-n", &limits->open_files, 1024 },
		{ "-v", &limits->address_kb, 0 },
	};
	g_auto(GStrv) flags = moj_setting_keys(conf, "ULIMITS");

	for (char **flag = flags; *flag != NULL; flag++) {
		g_autofree char *name = g_strdup_printf("ULIMITS[%s]", *flag);
		size_t i = 0;

		while (i < G_N_ELEMENTS(known) && !g_str_equal(known[i].flag, *flag))
			i++;
		if (i == G_N_ELEMENTS(known))
			moj_settings_warn(conf, name, "passed over; the cage takes -f, -n, -s, -u and -v");
		else if (g_strcmp0(moj_setting(conf, "%s", name), "unlimited") == 0)
			*known[i].field = known[i].unlimited;
		else if (!read_amount(conf, name, 1, known[i].field, error))
			return FALSE;
	}
	return TRUE;
}

static gboolean read_limits(MojSettings *conf, Limits *limits, GError **error)
{
	const char *clock = moj_setting(conf, "TLCLOCK");

	*limits = (Limits){ .clock = TIMED_BY_WALL, .stack_kb = 131072, .output_kb = 256000, .tasks = 1024 };
	if (clock != NULL && g_ascii_strcasecmp(clock, "cpu") == 0) {
		limits->clock = TIMED_BY_CPU;
		limits->wall_s = moj_setting_number(conf, "WALLTL", 0, MOJ_MAX_SECONDS, 0);
	}
	if (!read_amount(conf, "MEMLIMITMB", 1024, &limits->memory_kb, error))
		return FALSE;
	limits->memory_cap_kb = MAX(LEAST_CAP_MB * 1024, limits->memory_kb + CAP_HEADROOM_MB * 1024);
	if (!read_ulimits(conf, limits, error))
		return FALSE;
	if (limits->memory_kb > 0)
		limits->address_kb = 0;
	return read_amount(conf, "STACKLIMITMB", 1024, &limits->stack_kb, error);
}

/* 0 unless the variable holds a count up to `most`. */
static guint count_from_agent(const char *name, guint most)
{
	const char *text = g_getenv(name);
	guint64 count;

	return text != NULL && g_ascii_string_to_unsigned(text, 10, 1, most, &count, NULL) ? (guint)count : 0;
}

static void read_cpus(MojSettings *conf, Problem *problem)
{
	guint cpus = count_from_agent("MOJ_TEST_CPUS", MAX_CPUS),
	      lanes = count_from_agent("MOJ_PARALLEL", MAX_LANES);

	if (cpus == 0)
		cpus = (guint)moj_setting_number(conf, "CPUNEEDED", 1, MAX_CPUS, 1);
	if (lanes == 0 && !moj_setting_flag(conf, "ALLOWPARALLELTEST", TRUE))
		lanes = 1;
	problem->cpus_per_test = cpus;
	problem->max_lanes =
		lanes > 0 ? lanes : (guint)moj_setting_number(conf, "MAXPARALLELTESTS", 1, MAX_LANES, 0);
	problem->environment = g_new0(char *, 3);
	problem->environment[0] = g_strdup_printf("MOJ_TEST_CPUS=%u", cpus);
	problem->environment[1] = g_strdup_printf("OMP_NUM_THREADS=%u", cpus);
}

static void read_verdict_rules(MojSettings *conf, Problem *problem)
{
	static const guint8 ranks[VERDICT_COUNT] = {
		[VERDICT_ACCEPTED] = 1,     [VERDICT_PARTIAL] = 2,       [VERDICT_WRONG_ANSWER] = 2,
		[VERDICT_OUTPUT_LIMIT] = 4, [VERDICT_RUNTIME_ERROR] = 4, [VERDICT_TIME_LIMIT] = 5,
		[VERDICT_MEMORY_LIMIT] = 5, [VERDICT_JUDGE_ERROR] = 6,
	};
	Group *root = problem->root;

	memcpy(problem->severity, ranks, sizeof ranks);
	problem->rerun_time_limits = moj_setting_flag(conf, "TLERERUN", TRUE);
	problem->marked_data = moj_setting_flag(conf, "ALLOWBOM", FALSE);
	root->decision = DECIDE_BY_WORST;
	if (g_strcmp0(g_getenv("MOJ_VERDICT_RULE"), "first") == 0 ||
	    g_strcmp0(moj_setting(conf, "ICPC_VERDICT_RULE"), "first") == 0)
		root->decision = DECIDE_BY_FIRST;
	root->stop_on = VERDICTS_FAILING;
	if (moj_setting_flag(conf, "STOPWHEN_WA", FALSE))
		root->always_stop_on |= VERDICT_BIT(VERDICT_WRONG_ANSWER) | VERDICT_BIT(VERDICT_PARTIAL);
	if (moj_setting_flag(conf, "STOPWHEN_TLE", FALSE))
		root->always_stop_on |= VERDICT_BIT(VERDICT_TIME_LIMIT);
	if (moj_setting_flag(conf, "STOPWHEN_RE", FALSE))
		root->always_stop_on |= VERDICT_BIT(VERDICT_RUNTIME_ERROR) | VERDICT_BIT(VERDICT_OUTPUT_LIMIT) |
		                        VERDICT_BIT(VERDICT_MEMORY_LIMIT);
}

static gboolean policy_names_root(const char *root)
{
	g_autoptr(Lane) lane = lane_take(NULL);

	return lane != NULL && folders_find(&lane_offer(lane)->roots, root) >= 0;
}

/* The cage takes any folder of the caller's as a root, so an author could otherwise read the judge's home. */
static gboolean check_root(const MojLoad *load, const char *name, const char *hosts, GError **error)
{
	const char *root = moj_setting(load->conf, "%s", name);

	if (root == NULL || g_strcmp0(root, hosts) == 0 || g_strcmp0(root, g_getenv(name)) == 0 ||
	    moj_may_reach(load->problem->directory, root) || policy_names_root(root))
		return TRUE;
	return moj_settings_refuse(
		load->conf, name,
		"this host offers no such root; its operator can name one in cage.ini or in " MOJ_TRUSTED_VARIABLE,
		error);
}

static char *root_named(const MojSettings *conf, const char *name, const char *inherited)
{
	const char *root = g_hash_table_lookup(conf->values, name);

	if (root == NULL)
		root = inherited;
	return root != NULL && *root != '\0' ? g_canonicalize_filename(root, NULL) : NULL;
}

static gboolean read_roots(const MojLoad *load, GError **error)
{
	const char *hosts = load->options->root != NULL ? load->options->root : g_getenv("CAGE_ROOT");
	Problem *problem = load->problem;
	GHashTableIter languages;
	gpointer language, rules;

	if (!check_root(load, "CAGE_ROOT", hosts, error))
		return FALSE;
	problem->default_rules.root = root_named(load->conf, "CAGE_ROOT", hosts);
	g_hash_table_iter_init(&languages, problem->rules);
	while (g_hash_table_iter_next(&languages, &language, &rules)) {
		g_autofree char *upper = g_strcanon(g_ascii_strup(language, -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
		g_autofree char *name = g_strconcat("CAGE_ROOT_", upper, NULL);
		char *root;

		if (!check_root(load, name, hosts, error))
			return FALSE;
		root = root_named(load->conf, name, g_getenv(name));
		((Rules *)rules)->root = root != NULL ? root : g_strdup(problem->default_rules.root);
	}
	return TRUE;
}

gboolean moj_load_conf(MojLoad *load, GError **error)
{
	Limits *compile = &load->problem->compile_limits;

	read_cpus(load->conf, load->problem);
	read_verdict_rules(load->conf, load->problem);
	if (!read_amount(load->conf, "COMPILEMEMLIMIT", 1024, &compile->memory_kb, error))
		return FALSE;
	compile->memory_cap_kb = compile->memory_kb;
	return read_limits(load->conf, &load->pattern.limits, error) && read_roots(load, error);
}
