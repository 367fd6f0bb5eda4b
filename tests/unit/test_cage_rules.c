/* The cage's two readers of text, without privilege. */
#include "cage.h"

#include <setjmp.h>

#include <cmocka.h>

#define HOST "[host]\nfirst_uid=70000\nlanes=4\ncgroup=/c\nprofile=test\n"
#define RUN                                                                                                        \
	"[run]\ncpu_ms=9\nwall_ms=9\nmemory_kb=50%\nstack_kb=9\naddress_kb=9\nfile_kb=9\nscratch_kb=9\nscratch_"   \
	"files=9\ntasks=9\nopen_files=9\n"
#define TOTAL "[total]\nmemory_kb=500\ntasks=9\nscratch_kb=9\n"
#define POLICY HOST RUN TOTAL "[folders]\nbind=/opt/a b\n"
#define STRINGS(text) text, sizeof text

static const char *parse(const char *text, struct policy *policy)
{
	FILE *file = fmemopen((char *)text, strlen(text), "r");
	const char *refusal = policy_parse(file, 1000, policy);

	fclose(file);
	return refusal;
}

static void check(const char *rule, const char *refusal, const char *expected)
{
	if (expected == NULL ? refusal != NULL : refusal == NULL || strstr(refusal, expected) == NULL)
		fail_msg("%s: %s", rule, refusal != NULL ? refusal : "accepted");
}

static void test_policies(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule, *text, *refusal;
	} cases[] = {
		{ "a whole policy", POLICY, NULL },
		{ "as Windows saves it", "\xef\xbb\xbf" POLICY "\r\n[Host]\r\nLanes = 4 ; four\r\nprofile=MPI",
		  NULL },
		{ "an unknown key", "[host]\n\nlane=4\n", "line 3" },
		{ "a key in another section", POLICY "lanes=4\n", "line 23" },
		{ "an unknown profile", POLICY "[host]\nprofile=none\n", "line 24" },
		{ "zero is not unlimited", POLICY "[run]\ntasks=0\n", "line 24" },
		{ "a negative number", POLICY "[run]\ntasks=-1\n", "line 24" },
		{ "a unit", POLICY "[run]\nstack_kb=8M\n", "line 24" },
		{ "a number that would overflow", POLICY "[run]\nstack_kb=18014398509481984\n", "line 24" },
		{ "a share of what is no size", POLICY "[run]\ntasks=5%\n", "line 24" },
		{ "a path that climbs", POLICY "root=/a/../b\n", "line 23" },
		{ "a relative path", POLICY "mask=etc\n", "line 23" },
		{ "the uids of system accounts", POLICY "[host]\nfirst_uid=1\n", "first_uid" },
		{ "no ceilings", HOST TOTAL, "cpu_ms" },
		{ "no totals", HOST RUN, "[total]" },
		{ "a ceiling above its total", POLICY "[run]\nmemory_kb=51%\n", "memory_kb" },
	};
	struct policy policy;

	for (size_t i = 0; i < COUNT(cases); i++)
		check(cases[i].rule, parse(cases[i].text, &policy), cases[i].refusal);
}

static struct plan plan;

static const char *decide(struct source mount, const char *strings, size_t size)
{
	static struct policy policy;

	assert_null(parse(POLICY, &policy));
	plan.request.mounts[0] = mount;
	plan.request.strings_size = size;
	memcpy(plan.request.strings, strings, size);
	return request_refusal(&plan, &policy);
}

static void reset_plan(void)
{
	plan = (struct plan){ .request = { .mount_count = 1, .argument_count = 1 }, .fd_count = 3 };
	for (size_t i = 0; i < LIMIT_COUNT; i++)
		plan.request.limits[i] = i == LIMIT_MEMORY_KB ? 500 : 9;
}

static void test_mounts_and_strings(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule;
		struct source mount;
		const char *strings;
		size_t size;
		const char *refusal;
	} cases[] = {
		{ "a plain target", { SOURCE_SCRATCH, 0 }, STRINGS("/\0/tmp/...\0sh"), NULL },
		{ "a bind at its own path", { SOURCE_POLICY, 0 }, STRINGS("/\0\0sh"), NULL },
		{ "a bind elsewhere", { SOURCE_POLICY, 0 }, STRINGS("/\0/tmp\0sh"), "target" },
		{ "a bind past the list", { SOURCE_POLICY, 1 }, STRINGS("/\0\0sh"), "source" },
		{ "the host as a mount", { SOURCE_HOST, 0 }, STRINGS("/\0/tmp\0sh"), "source" },
		{ "a folder without its descriptor", { SOURCE_CALLER, 0 }, STRINGS("/\0/tmp\0sh"), "descriptors" },
		{ "a target that climbs", { SOURCE_SCRATCH, 0 }, STRINGS("/\0/tmp/..\0sh"), "target" },
		{ "the root as a target", { SOURCE_SCRATCH, 0 }, STRINGS("/\0/\0sh"), "target" },
		{ "a string too few", { SOURCE_SCRATCH, 0 }, STRINGS("/\0/tmp"), "string" },
		{ "a string too many", { SOURCE_SCRATCH, 0 }, STRINGS("/\0/tmp\0sh\0x"), "string" },
		{ "no final NUL", { SOURCE_SCRATCH, 0 }, "/\0/tmp\0sh", 9, "string" },
	};

	for (size_t i = 0; i < COUNT(cases); i++) {
		reset_plan();
		check(cases[i].rule, decide(cases[i].mount, cases[i].strings, cases[i].size), cases[i].refusal);
	}
}

static void test_fields_out_of_range(void **state [[maybe_unused]])
{
	static const char *const names[] = { LIMIT_NAMES };
	const struct {
		uint32_t *field, value;
		const char *refusal;
	} cases[] = {
		{ &plan.request.profile, PROFILE_MPI, "profile" },
		{ &plan.request.profile, 64, "profile" },
		{ &plan.request.flags, 2, "flags" },
		{ &plan.request.mount_count, PROTOCOL_MOUNTS + 1, "count" },
		{ &plan.request.argument_count, 0, "count" },
		{ &plan.request.variable_count, PROTOCOL_WORDS + 1, "count" },
		{ &plan.request.root.kind, SOURCE_SCRATCH, "root" },
		{ &plan.request.root.kind, SOURCE_POLICY, "root" },
		{ &plan.request.mounts[1].kind, SOURCE_SCRATCH, "source" },
	};
	const struct source scratch = { SOURCE_SCRATCH, 0 };

	for (size_t i = 0; i < COUNT(cases); i++) {
		reset_plan();
		*cases[i].field = cases[i].value;
		check(cases[i].refusal, decide(scratch, STRINGS("/\0/tmp\0sh")), cases[i].refusal);
	}
	for (size_t i = 0; i < 2 * (size_t)LIMIT_COUNT; i++) {
		reset_plan();
		plan.request.limits[i / 2] = i % 2 ? plan.request.limits[i / 2] + 1 : 0;
		check("zero, or one over the ceiling", decide(scratch, STRINGS("/\0/tmp\0sh")), names[i / 2]);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = { cmocka_unit_test(test_policies),
		                            cmocka_unit_test(test_mounts_and_strings),
		                            cmocka_unit_test(test_fields_out_of_range) };

	return cmocka_run_group_tests(tests, NULL, NULL);
}
