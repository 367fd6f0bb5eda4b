#include "filters/bpf.h"

#include "box/files.h"
#include "model/error.h"

#include <errno.h>
#include <linux/filter.h>

#define UNLISTED SCMP_ACT_ERRNO(ENOSYS)
/* Beyond the last call of any architecture that the cage runs on. */
#define CALL_NUMBERS 1024
#define API_WITH_KILL_PROCESS 3
#define HIGH_BIT ((guint64)1 << 32)

static gboolean fail_call(GError **error, int call, const char *cause)
{
	g_autofree char *name = seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, call);

	return fail_with(error, ERROR_PROBLEM, "%s: %s", name != NULL ? name : "an unassigned call", cause);
}

static gboolean export_rules(scmp_filter_ctx filter, const GArray *rules, int fd, GError **error)
{
	/* A binary tree of calls is the quickest for the kernel to load, as it tries every number once. */
	if (filter == NULL || seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS) < 0 ||
	    seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2) < 0)
		return fail_with(error, ERROR_HOST, "libseccomp cannot start a filter");
	for (guint i = 0; i < rules->len; i++) {
		const CallRule *rule = &g_array_index(rules, CallRule, i);
		int status =
			seccomp_rule_add_array(filter, rule->action, rule->call, rule->count, rule->conditions);

		if (status < 0)
			return fail_call(error, rule->call, g_strerror(-status));
	}
	if (seccomp_export_bpf(filter, fd) < 0 || file_size(fd) > BPF_MAXINSNS * (gint64)sizeof(struct sock_filter))
		return fail_with(error, ERROR_PROBLEM, "it does not fit in a filter");
	return TRUE;
}

GBytes *bpf_compile(const GArray *rules, GError **error)
{
	auto_fd int fd = memory_file_new(error);
	scmp_filter_ctx filter;
	gboolean exported;

	/* Else the library asks the kernel at hand, which in a cross build is an emulator without seccomp. */
	seccomp_api_set(API_WITH_KILL_PROCESS);
	filter = seccomp_init(UNLISTED);
	exported = fd >= 0 && export_rules(filter, rules, fd, error);
	seccomp_release(filter);
	return exported ? file_read(fd, 0, G_MAXSIZE, error) : NULL;
}

/* It knows the instructions that libseccomp uses. Any other gives an action that no profile has. */
uint32_t bpf_decide(GBytes *code, const struct seccomp_data *call)
{
	gsize size;
	const struct sock_filter *steps = g_bytes_get_data(code, &size);
	uint32_t word = 0;

	for (gsize at = 0; at < size / sizeof *steps; at++) {
		const struct sock_filter *step = &steps[at];

		if (step->code == (BPF_LD | BPF_W | BPF_ABS) && step->k <= sizeof *call - sizeof word)
			memcpy(&word, (const char *)call + step->k, sizeof word);
		else if (step->code == (BPF_ALU | BPF_AND))
			word &= step->k;
		else if (step->code == (BPF_JMP | BPF_JA))
			at += step->k;
		else if (step->code == (BPF_JMP | BPF_JEQ))
			at += word == step->k ? step->jt : step->jf;
		else if (step->code == (BPF_JMP | BPF_JGT))
			at += word > step->k ? step->jt : step->jf;
		else if (step->code == (BPF_JMP | BPF_JGE))
			at += word >= step->k ? step->jt : step->jf;
		else
			return step->code == BPF_RET ? step->k : SCMP_ACT_TRAP;
	}
	return SCMP_ACT_TRAP;
}

/* One call, as it is being tried. */
typedef struct {
	GBytes *code;
	GPtrArray *rules;
	GArray *values[CALL_ARGUMENTS];
	struct seccomp_data call;
} Trial;

static gboolean rule_matches(const CallRule *rule, const struct seccomp_data *call)
{
	for (guint i = 0; i < rule->count; i++) {
		const struct scmp_arg_cmp *test = &rule->conditions[i];
		guint64 value = call->args[test->arg];

		if (test->op == SCMP_CMP_EQ   ? value != test->datum_a
		    : test->op == SCMP_CMP_NE ? value == test->datum_a
		    : test->op == SCMP_CMP_GT ? value <= test->datum_a
		                              : (value & test->datum_a) != 0)
			return FALSE;
	}
	return TRUE;
}

static gboolean try_call(const Trial *trial, GError **error)
{
	const CallRule *chosen = NULL;

	for (guint i = 0; i < trial->rules->len; i++) {
		const CallRule *rule = trial->rules->pdata[i];

		if (!rule_matches(rule, &trial->call))
			continue;
		if (chosen != NULL && chosen->action != rule->action)
			return fail_call(error, trial->call.nr, "two rules give it different actions");
		chosen = rule;
	}
	return bpf_decide(trial->code, &trial->call) == (chosen != NULL ? chosen->action : UNLISTED) ||
	       fail_call(error, trial->call.nr,
	                 "the filter would not do as its rules say; keep them from overlapping");
}

static gboolean try_arguments(Trial *trial, guint argument, GError **error)
{
	if (argument == CALL_ARGUMENTS)
		return try_call(trial, error);
	for (guint i = 0; i < trial->values[argument]->len; i++) {
		trial->call.args[argument] = g_array_index(trial->values[argument], guint64, i);
		if (!try_arguments(trial, argument + 1, error))
			return FALSE;
	}
	return TRUE;
}

static void add_value(GArray *values, guint64 value)
{
	for (guint i = 0; i < values->len; i++)
		if (g_array_index(values, guint64, i) == value)
			return;
	g_array_append_val(values, value);
}

/* A filter compares the two halves of an argument apart. */
static void add_values_near(GArray *values, const struct scmp_arg_cmp *test)
{
	const guint64 near[] = { test->datum_a, test->datum_a - 1, test->datum_a + 1, test->datum_a ^ HIGH_BIT,
		                 HIGH_BIT };

	for (gsize i = 0; i < G_N_ELEMENTS(near); i++)
		add_value(values, near[i]);
	for (guint bit = 0; test->op == SCMP_CMP_MASKED_EQ && bit < 64; bit++)
		add_value(values, (guint64)1 << bit);
}

static gboolean verify_call(GBytes *code, const GArray *rules, int number, GError **error)
{
	g_autoptr(GPtrArray) own = g_ptr_array_new();
	Trial trial = { code, own, .call = { .nr = number, .arch = seccomp_arch_native() } };
	gboolean agrees;

	for (guint i = 0; i < CALL_ARGUMENTS; i++) {
		trial.values[i] = g_array_new(FALSE, FALSE, sizeof(guint64));
		add_value(trial.values[i], 0);
	}
	for (guint i = 0; i < rules->len; i++) {
		CallRule *rule = &g_array_index(rules, CallRule, i);

		if (rule->call != number)
			continue;
		g_ptr_array_add(own, rule);
		for (guint k = 0; k < rule->count; k++)
			add_values_near(trial.values[rule->conditions[k].arg], &rule->conditions[k]);
	}
	agrees = try_arguments(&trial, 0, error);
	for (guint i = 0; i < CALL_ARGUMENTS; i++)
		g_array_unref(trial.values[i]);
	return agrees;
}

gboolean bpf_verify(GBytes *code, const GArray *rules, GError **error)
{
	for (int number = 0; number < CALL_NUMBERS; number++)
		if (!verify_call(code, rules, number, error))
			return FALSE;
	return TRUE;
}
