#include "box/box.h"
#include "box/temp.h"
#include "model/error.h"

#include <fcntl.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include <cmocka.h>

static Spec *script(const char *text)
{
	Spec *spec = spec_new();

	spec_add_arguments(spec, (const char *[]){ "sh", "-c", text, NULL });
	return spec;
}

static void assert_output(Lane *lane, const Spec *spec, const char *expected)
{
	g_autoptr(Box) box = box_open(lane, spec, NULL);

	assert_true(box != NULL && box_start(box, NULL, -1, NULL) && box_wait(box, -1, NULL));
	assert_string_equal(g_bytes_get_data(box_output(box), NULL), expected);
}

static gboolean enter_temporary_folder(void)
{
	g_autofree char *folder = temp_folder_new(NULL);

	return folder != NULL && chdir(folder) == 0;
}

/* In a process of its own, since a temporary folder stays with the process that made the first one. */
static void test_temporary_folders_go(void **state [[maybe_unused]])
{
	static const struct {
		const char *rule;
		int signal;
		gboolean stays;
	} cases[] = {
		{ "at exit", 0, FALSE },
		{ "on Ctrl-C", SIGINT, FALSE },
		{ "not on SIGKILL", SIGKILL, TRUE },
		{ "but with the next process, and on SIGTERM", SIGTERM, FALSE },
	};
	g_autofree char *parent = g_strdup("/tmp/test-box.XXXXXX");

	assert_non_null(mkdtemp(parent));
	for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
		g_autoptr(GPtrArray) left = NULL;
		int status;

		fflush(NULL);
		if (fork() == 0) {
			signal(SIGINT, SIG_DFL);
			g_setenv("TMPDIR", parent, TRUE);
			exit(!enter_temporary_folder() || !file_put(AT_FDCWD, "a", "", 0, NULL) ||
			     raise(cases[i].signal) != 0);
		}
		wait(&status);
		left = folder_list(AT_FDCWD, parent, NULL);
		if (status != cases[i].signal || left->len != (guint)cases[i].stays)
			fail_msg("%s", cases[i].rule);
	}
	rmdir(parent);
}

static void test_a_spare_serves_only_the_same_run(void **state [[maybe_unused]])
{
	g_autoptr(Lane) lane = lane_take(NULL);
	g_autoptr(TempFolder) first = temp_folder_new(NULL);
	g_autoptr(TempFolder) second = temp_folder_new(NULL);
	const struct {
		const char *script, *folder, *copy, *output;
	} runs[] = {
		{ "cat copy; ls share", first, "1", "1" },
		{ "cat copy; ls share", first, "2", "2" },
		{ "cat copy; ls share", second, "3", "3name\n" },
		{ "ls share; cat copy", second, "4", "name\n4" },
	};
	auto_fd int folder = open(second, O_PATH | O_CLOEXEC);

	assert_true(file_put(folder, "name", "", 0, NULL));
	for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
		g_autoptr(Spec) spec = script(runs[i].script);

		spec->repeats = TRUE;
		spec_place(spec, PLACE_SHARE, runs[i].folder, "/tmp/share");
		spec_place_text(spec, PLACE_COPY, runs[i].copy, "/tmp/copy");
		assert_output(lane, spec, runs[i].output);
	}
}

static void test_a_run_is_cancelled_or_dropped(void **state [[maybe_unused]])
{
	g_autoptr(Lane) lane = lane_take(NULL);
	g_autoptr(Spec) sleeper = script("sleep 60");
	g_autoptr(Spec) next = script("echo next");
	auto_fd int cancel = eventfd(1, EFD_CLOEXEC);
	Box *box = box_open(lane, sleeper, NULL);

	assert_true(box_start(box, NULL, -1, NULL) && box_wait(box, cancel, NULL));
	assert_int_equal(box_usage(box)->ending, ENDED_BY_CALLER);
	box_free(box);
	box = box_open(lane, sleeper, NULL);
	assert_true(box_start(box, NULL, -1, NULL));
	box_free(box);
	box_free(box_open(lane, sleeper, NULL));
	assert_output(lane, next, "next\n");
}

static void test_boxes_open_together_or_not_at_all(void **state [[maybe_unused]])
{
	g_autoptr(Lane) one = lane_take(NULL);
	g_autoptr(Lane) two = lane_take(NULL);
	g_autoptr(Spec) good = script("echo good");
	g_autoptr(Spec) bad = script("true");
	g_autoptr(GError) error = NULL;
	Box *boxes[2];

	spec_place(bad, PLACE_WRITABLE, NULL, "/no/such/folder");
	assert_false(box_open_together((Lane *[]){ one, two }, (Spec *[]){ good, bad }, boxes, 2, &error));
	assert_true(boxes[0] == NULL && boxes[1] == NULL && strstr(error->message, "/no/such/folder") != NULL);
	assert_true(box_open_together((Lane *[]){ one, two }, (Spec *[]){ good, good }, boxes, 2, NULL));
	box_free(boxes[0]);
	box_free(boxes[1]);
}

static void test_copies_are_read_only_unless_asked(void **state [[maybe_unused]])
{
	g_autoptr(Spec) spec = script("echo x >fixed; rm -f fixed; ./bin/tool >open; echo out");
	g_autoptr(GError) error = NULL;

	spec->read_back = spec->merge_errors = TRUE;
	spec_place_text(spec, PLACE_COPY, "kept", "/tmp/fixed");
	spec_place_text(spec, PLACE_COPY_PROGRAM, "#!/bin/sh\ncat fixed", "/tmp/bin/tool");
	spec_place(spec, PLACE_COPY_WRITABLE, NULL, "/tmp/open");
	g_autoptr(Box) box = box_run(spec, NULL, NULL);
	g_autoptr(GBytes) open = box_read_file(box, "/tmp/open", 100, NULL);

	assert_string_equal(g_bytes_get_data(open, NULL), "kept");
	assert_true(g_str_has_suffix(g_bytes_get_data(box_errors(box), NULL), "\nout\n"));
	assert_true(box_has_file(box, "/tmp/fixed") && !box_has_file(box, "/tmp/missing"));
	assert_null(box_read_file(box, "/tmp/missing", 100, &error));
	assert_true(g_error_matches(error, JUDGE_ERROR, ERROR_CONTENT));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(test_temporary_folders_go),
		cmocka_unit_test(test_a_spare_serves_only_the_same_run),
		cmocka_unit_test(test_a_run_is_cancelled_or_dropped),
		cmocka_unit_test(test_boxes_open_together_or_not_at_all),
		cmocka_unit_test(test_copies_are_read_only_unless_asked),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
