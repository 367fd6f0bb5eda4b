#include "config.h"
#include "filters/bpf.h"
#include "formats/text.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>

#include <cmocka.h>

#define ALLOWED SCMP_ACT_ALLOW
#define ABSENT SCMP_ACT_ERRNO(ENOSYS)
#define NO_FAMILY SCMP_ACT_ERRNO(EAFNOSUPPORT)
#define HIGH ((uint64_t)1 << 32)
#define POINTER 0x7ffc00001000

static const char *const profiles[] = { "test", "compile", "sanitizer", "mpi" };

static GBytes *installed_filter(const char *profile)
{
	g_autofree char *path = g_strdup_printf(LIBEXEC_DIR "/filters/%s.bpf", profile);
	GBytes *code = text_read_bytes(path, NULL);

	assert_non_null(code);
	return code;
}

static void test_each_filter_follows_its_own_text_and_no_other(void **state [[maybe_unused]])
{
	for (size_t i = 0; i < G_N_ELEMENTS(profiles); i++) {
		g_autofree char *path = g_strdup_printf(POLICY_DIR "/seccomp/%s.policy", profiles[i]);
		g_autoptr(GArray) rules = profile_read(path, NULL);

		assert_non_null(rules);
		for (size_t k = 0; k < G_N_ELEMENTS(profiles); k++) {
			g_autoptr(GBytes) code = installed_filter(profiles[k]);

			if (bpf_verify(code, rules, NULL) != (i == k))
				fail_msg("the text of %s against the filter of %s", profiles[i], profiles[k]);
		}
	}
}

static void test_decisions(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *profile, *call; /* NULL is every profile */
		uint64_t arguments[3];
		uint32_t action;
	} cases[] = {
		{ "the core limit can be read", NULL, "prlimit64", { 0, RLIMIT_CORE, 0 }, ALLOWED },
		{ "but not set", NULL, "prlimit64", { 0, RLIMIT_CORE, POINTER }, ABSENT },
		{ "nor from an address with a zero half", NULL, "prlimit64", { 0, RLIMIT_CORE, HIGH }, ABSENT },
		{ "nor under bits that the kernel drops",
		  NULL,
		  "prlimit64",
		  { 0, HIGH | RLIMIT_CORE, POINTER },
		  ABSENT },
		{ "nor by the old call", NULL, "setrlimit", { RLIMIT_CORE, POINTER }, ABSENT },
		{ "the stack limit can be read", NULL, "prlimit64", { 0, RLIMIT_STACK, 0 }, ALLOWED },
		{ "and set", NULL, "prlimit64", { 0, RLIMIT_STACK, POINTER }, ALLOWED },
		{ "the last limit can be read", NULL, "prlimit64", { 0, RLIMIT_RTTIME, 0 }, ALLOWED },
		{ "threads start", NULL, "clone", { CLONE_VM | CLONE_SIGHAND | CLONE_THREAD }, ALLOWED },
		{ "namespaces do not", NULL, "clone", { CLONE_NEWUSER }, ABSENT },
		{ "nothing is typed into a terminal", NULL, "ioctl", { 0, TIOCSTI }, ABSENT },
		{ "no file is leased", NULL, "fcntl", { 0, F_SETLEASE }, ABSENT },
		{ "no pipe is kept locked", NULL, "sendfile", { 1, 3 }, SCMP_ACT_ERRNO(EINVAL) },
		{ "affinity is ignored", NULL, "sched_setaffinity", { 0 }, SCMP_ACT_ERRNO(0) },
		{ "local sockets work", NULL, "socket", { AF_UNIX }, ALLOWED },
		{ "a hypervisor is out of reach", NULL, "socket", { AF_VSOCK }, NO_FAMILY },
		{ "a test has no TCP", "test", "socket", { AF_INET }, NO_FAMILY },
		{ "MPI has", "mpi", "socket", { AF_INET }, ALLOWED },
		{ "and of netlink only routes", "mpi", "socket", { AF_NETLINK, SOCK_RAW, 9 }, NO_FAMILY },
		{ "a test takes no lock", "test", "fcntl", { 0, F_SETLK }, ABSENT },
		{ "a compiler does", "compile", "fcntl", { 0, F_SETLK }, ALLOWED },
		{ "a sanitizer stops its threads", "sanitizer", "ptrace", { PTRACE_ATTACH }, ALLOWED },
		{ "init is never made a tracer", NULL, "ptrace", { PTRACE_TRACEME }, ABSENT },
		{ "no tracer holds back an exit", NULL, "ptrace", { PTRACE_SETOPTIONS }, ABSENT },
		{ "nor as it attaches", NULL, "ptrace", { PTRACE_SEIZE }, ABSENT },
	};

	for (size_t k = 0; k < G_N_ELEMENTS(profiles); k++) {
		g_autoptr(GBytes) code = installed_filter(profiles[k]);

		assert_int_equal(bpf_decide(code, &(struct seccomp_data){ .arch = SCMP_ARCH_X86 }),
		                 SCMP_ACT_KILL_PROCESS);
		for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
			struct seccomp_data call = { .nr = seccomp_syscall_resolve_name(cases[i].call),
				                     .arch = seccomp_arch_native() };

			memcpy(call.args, cases[i].arguments, sizeof cases[i].arguments);
			if ((cases[i].profile == NULL || strcmp(cases[i].profile, profiles[k]) == 0) &&
			    bpf_decide(code, &call) != cases[i].action)
				fail_msg("%s: %s", profiles[k], cases[i].rule);
		}
	}
}

static void test_mistakes(void **state [[maybe_unused]])
{
	static const struct {
		const char *text, *message;
	} cases[] = {
		{ "\nallow reed", "P:2: no system call is named 'reed'" },
		{ "allow if 0 = 1", "P:1: the rule names no system call" },
		{ "fail 65536 read", "P:1: '65536' is not an error's number" },
		{ "allow read if 6 = 1", "P:1: a condition is" },
		{ "allow read if 0 > 1 2", "P:1: > takes one value" },
		{ "allow read\nfail EPERM read", "read: two rules" },
		{ "allow read\nfail EPERM read if 0 = 3", "read: two rules" },
		{ "allow read if 0 > 2\nfail EPERM read if 1 = 0", "read: two rules" },
	};

	for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GError) error = NULL;
		g_autoptr(GArray) rules = profile_parse(cases[i].text, "P", NULL, &error);
		g_autoptr(GBytes) code = rules != NULL ? bpf_compile(rules, &error) : NULL;

		if ((code != NULL && bpf_verify(code, rules, &error)) ||
		    strstr(error->message, cases[i].message) == NULL)
			fail_msg("%s", cases[i].message);
	}
}

static void test_a_dropped_rule_is_noticed(void **state [[maybe_unused]])
{
	g_autoptr(GArray) rules =
		profile_parse("allow prlimit64 if 2 = 0\nallow prlimit64 if 1 = 3 7", "P", NULL, NULL);

	for (guint i = 0; i < rules->len; i++) {
		g_autoptr(GArray) fewer = g_array_remove_index(g_array_copy(rules), i);
		g_autoptr(GBytes) code = bpf_compile(fewer, NULL);

		assert_false(bpf_verify(code, rules, NULL));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_each_filter_follows_its_own_text_and_no_other),
		                            cmocka_unit_test(test_decisions), cmocka_unit_test(test_mistakes),
		                            cmocka_unit_test(test_a_dropped_rule_is_noticed) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
