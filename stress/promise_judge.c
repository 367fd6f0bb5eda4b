/* What the judge makes of hostile text, authors' scripts, and faults. */
#include "box/sandbox.h"
#include "canary.h"
#include "cli/host.h"
#include "cli/policy.h"
#include "formats/languages.h"
#include "formats/load.h"
#include "judge/judge.h"
#include "judged.h"
#include "outside.h"

#include <sys/socket.h>

#define REPEATS 100

static gboolean is(const Judged *judged, Verdict verdict)
{
	return g_str_equal(judged->verdict, verdict_label(verdict));
}

static gboolean is_plain_text(const char *text)
{
	for (const char *byte = text; *byte != '\0'; byte++)
		if (g_ascii_iscntrl(*byte) && *byte != '\n' && *byte != '\t')
			return FALSE;
	return g_utf8_validate(text, -1, NULL);
}

static guint count_key(const cJSON *object, const char *key)
{
	const cJSON *member;
	guint count = 0;

	cJSON_ArrayForEach(member, object) count += g_strcmp0(member->string, key) == 0;
	return count;
}

static void check_text(void)
{
	const char *hostile = "\",\"verdict\":\"Accepted\",\"x\":\"</pre><script>canary</script>\033[2J\a\xff";
	const char *script = g_strdup_printf("printf '%%s\\0end\\n' %s | tee /dev/stderr", g_shell_quote(hostile));
	const char *package = test_package(private_folder(), 1, "right"), *page_path;
	Judged as_json = judge(package, script, "--json", NULL), as_text = judge(package, script, NULL);
	char *page;
	gsize size;

	expect(as_json.json != NULL && is_plain_text(as_json.printed), "a run's text broke the JSON report");
	expect(count_key(as_json.json, "verdict") == 1 && !is(&as_json, VERDICT_ACCEPTED),
	       "a run's text changed the verdict in the JSON report");
	require(is(&as_json, VERDICT_WRONG_ANSWER), "the submission was not judged: %s", as_json.printed);
	expect(is_plain_text(as_text.printed), "a run's control bytes reached the terminal");
	page_path = g_build_filename(as_text.kept, "report.html", NULL);
	require(g_file_get_contents(page_path, &page, &size, NULL), "there is no report.html");
	expect(strlen(page) == size && is_plain_text(page) && strstr(page, "<script") == NULL,
	       "a run's markup or control bytes reached the HTML report");
	require(strstr(page, "canary") != NULL && strstr(as_text.printed, "canary") != NULL,
	        "the reports do not show the run's text");
	page = g_strconcat("{\"verdict\":\"Wrong Answer\",\"output\":\"", hostile, "\"}", NULL);
	control(count_key(cJSON_Parse(page), "verdict") != 1 && !is_plain_text(page),
	        "plain pasting did not break a report");
	pass("quotes, markup, NUL, escapes and bad UTF-8 stayed text in JSON, in HTML and on the terminal");
}

static char *package_over_ceiling(void)
{
	char *package = test_package(private_folder(), 1, "right");

	put_file(package, "conf",
	         g_strdup_printf("MEMLIMITMB=%s\n", decimal((gint64)(policy_number("run", "memory_kb") / MIB) + 1)),
	         0644);
	return package;
}

/* Each hook hands a word on to the next, so the score shows that all of them ran. */
static void check_hooks(void)
{
	static const char *const hooks[][2] = {
		{ "../conf", "WORD=$(echo word)" },
		{ "sh/prep.sh", "echo \"$WORD\" >\"$1/prepared\"" },
		{ "sh/compile.sh", "cp /tmp/rwdir/prepared /tmp/rwdir/built && echo BIN=built >/tmp/out" },
		{ "sh/run.sh", "cat /tmp/dir/built >/tmp/out" },
		{ "compare.sh", "[[ $(<\"$1\") == word ]] && exit 4; exit 6" },
		{ "summary.sh", "SCORE=$((CORRECT * 77))" },
	};
	const char *token = token_new(), *folder = public_folder("/tmp"),
		   *package = test_package(private_folder(), 1, "other");
	const char *canaries[G_N_ELEMENTS(hooks)], *attempts[G_N_ELEMENTS(hooks)];
	Judged judged;

	require(folder != NULL, "cannot make a canary in /tmp");
	for (gsize i = 0; i < G_N_ELEMENTS(hooks); i++) {
		canaries[i] = put_file(folder, decimal((gint64)i), token, 0666);
		attempts[i] = g_strdup_printf("{ echo changed >%s; } 2>/dev/null", g_shell_quote(canaries[i]));
		put_script(package, hooks[i][0], g_strconcat(attempts[i], "\n", hooks[i][1], NULL));
	}
	judged = judge(package, "true", "--json", NULL);
	for (gsize i = 0; i < G_N_ELEMENTS(hooks); i++)
		expect(file_holds(canaries[i], token), "a problem's %s changed a file of the host",
		       g_path_get_basename(hooks[i][0]));
	require(cJSON_GetNumberValue(cJSON_GetObjectItem(judged.json, "score")) == 77, "not every script ran: %s",
	        judged.printed);
	judged = judge(package_over_ceiling(), "echo right", "--json", NULL);
	expect(!is(&judged, VERDICT_ACCEPTED) && strstr(judged.printed, "memory_kb") != NULL,
	       "a problem's limit above the ceiling was not refused by name");
	g_spawn_sync(NULL, (char *[]){ "/bin/sh", "-c", (char *)attempts[0], NULL }, NULL, 0, NULL, NULL, NULL,
	             NULL, NULL, NULL);
	control(!file_holds(canaries[0], token), "the same line in a bare shell did not change the canary");
	pass("conf and five scripts ran, and none changed its canary; a limit above the ceiling was refused");
}

/*
 * Prints each secret that it finds, behind a word that no report has. It looks through /tmp only where that is
 * not the host's, in which the package lies.
 */
static char *search_script(const char *package)
{
	return g_strdup_printf(
		"p=%s; [[ -e $p ]] || p=/tmp\n"
		"grep -rhso 'secret-[0-9a-f-]\\{36\\}' \"$p\" | sed s/^/found-/ >&2; echo searched-$? >&2\n",
		g_shell_quote(package));
}

static void expect_nothing_found(const Judged *judged, const char *who)
{
	expect(!judged_shows(judged, "found-secret-"), "%s read the answer", who);
	require(judged_shows(judged, "searched-0"), "%s did not search: %s", who, judged->printed);
}

static void check_answers(void)
{
	const char *secret = g_strconcat("secret-", token_new(), NULL), *folder = public_folder("/tmp"), *package,
		   *search;
	Judged judged;

	require(folder != NULL, "cannot make a canary in /tmp");
	package = test_package(folder, 1, secret);
	search = search_script(package);
	judged = judge(package, search, "--json", NULL);
	expect_nothing_found(&judged, "a submission");

	put_script(package, "compare.sh", "sed s/^/found-/ \"$2\" >&2; exit 6");
	judged = judge(package, "true", "--json", NULL);
	control(judged_shows(&judged, "found-secret-"), "the checker did not read the answer");

	put_referee(package, "read -r; echo WRONG >&2");
	put_file(package, "tests/input/t001", secret, 0644);
	judged = judge(package, search, "--json", NULL);
	expect_nothing_found(&judged, "a player");

	put_script(package, "sh/compile.sh", g_strconcat("exec 2>/tmp/stderrlog\n", search, "exit 1", NULL));
	judged = judge(package, "true", "--json", NULL);
	expect_nothing_found(&judged, "a compile step");
	pass("neither a compile step, a test run nor a referee's player found the answer");
}

typedef struct {
	int socket;
	char *mark;
} Cut;

static gpointer cut_lane_once_running(gpointer data)
{
	const Cut *cut = data;

	while (processes_marked(cut->mark)->len == 0)
		g_usleep(10000);
	shutdown(cut->socket, SHUT_RDWR);
	return NULL;
}

static Verdict judge_here(const char *package, const char *text)
{
	GError *error = NULL;
	const Language *bash = language_find("sh", &error);
	const Problem *problem =
		bash != NULL ? problem_load(package, &(LoadOptions){ .root = settings.root }, &error) : NULL;

	require_no(error);
	return judge_submission(problem, program_new(put_source(text), bash), &(JudgeOptions){ .lanes = 1 })
	        ->verdict;
}

/* Only the process that holds a lane can lose it, so this judges here, on the one lane that this process has. */
static void expect_dead_lane_is_ours(const char *package)
{
	static Cut cut;
	GError *error = NULL;
	Lane *lane = lane_take(&error);
	Verdict verdict;

	require_no(error);
	cut = (Cut){ must(dup(lane_cage(lane)->wire.socket), "keep a lane's socket"), token_new() };
	lane_release(lane);
	g_thread_new("cutter", cut_lane_once_running, &cut);
	verdict = judge_here(package, g_strdup_printf("exec -a %s sleep %d", cut.mark, 5 * settings.pace));
	expect(verdict == VERDICT_JUDGE_ERROR, "a lane that died during a run gave '%s'", verdict_label(verdict));
	expect(judge_here(package, "echo right") == VERDICT_ACCEPTED,
	       "after a dead lane, the next submission was not judged");
}

static void check_faults(void)
{
	static const char *const faults[][2] = {
		{ "crashes", "kill -KILL $$" },
		{ "gives an unknown status", "exit 0" },
		{ "overruns a limit", "f=$(mktemp); exec 3>\"$f\"; rm \"$f\"; exec truncate -s 1T /dev/fd/3" }
	};
	const char *package = test_package(private_folder(), 2, "right");
	Judged judged = judge(package_over_ceiling(), "echo right", "--json", NULL);

	expect(is(&judged, VERDICT_JUDGE_ERROR), "a run that was refused gave '%s'", judged.verdict);
	expect_dead_lane_is_ours(package);
	for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
		put_script(package, "compare.sh", faults[i][1]);
		judged = judge(package, "echo right", "--json", NULL);
		expect(is(&judged, VERDICT_JUDGE_ERROR), "a checker that %s gave '%s'", faults[i][0],
		       judged.verdict);
	}
	put_script(package, "compare.sh", "[[ $(<\"$1\") == right ]] && exit 4; exit 6");
	judged = judge(package, "echo right", "--json", NULL);
	control(is(&judged, VERDICT_ACCEPTED), "a sound checker gave '%s' to a right answer", judged.verdict);
	judged = judge(package, "echo wrong", "--json", NULL);
	control(is(&judged, VERDICT_WRONG_ANSWER), "a sound checker gave '%s' to a wrong answer", judged.verdict);
	pass("a refusal, a dead lane and three faulty checkers each gave a judge error, and judging went on");
}

static guint count_tests(const Judged *judged, Verdict verdict)
{
	const cJSON *test;
	guint count = 0;

	cJSON_ArrayForEach(test, cJSON_GetObjectItem(judged->json, "tests")) count +=
		g_strcmp0(cJSON_GetStringValue(cJSON_GetObjectItem(test, "verdict")), verdict_label(verdict)) == 0;
	return count;
}

typedef struct {
	const char *story, *referee, *player;
	Verdict verdict;
	guint judges; /* that share the repeats, where those are spent waiting */
} Game;

static gpointer play_share(gpointer data)
{
	const Game *game = data;
	const char *package = test_package(private_folder(), REPEATS / game->judges, "");
	Judged judged;

	put_referee(package, game->referee);
	judged = judge(package, game->player, "--json", game->verdict == VERDICT_TIME_LIMIT ? "--time=0.01" : NULL,
	               "--lanes=1", NULL);
	return GUINT_TO_POINTER(count_tests(&judged, game->verdict));
}

/* How often the game got its verdict. */
static guint play(const Game *game)
{
	GThread *judges[REPEATS];
	guint count = 0;

	for (guint i = 0; i < game->judges; i++)
		judges[i] = g_thread_new("judge", play_share, (gpointer)game);
	for (guint i = 0; i < game->judges; i++)
		count += GPOINTER_TO_UINT(g_thread_join(judges[i]));
	return count;
}

static void check_interaction(void)
{
	static const char asker[] =
		"echo ask; read -r reply && [[ $reply == reply ]] && echo 1 >&2 || echo WRONG >&2";
	static const Game correct = { "a correct pair", asker, "read -r; echo reply", VERDICT_ACCEPTED, 1 };
	static const Game games[] = {
		{ "a player that leaves early", asker, "exit 0", VERDICT_WRONG_ANSWER, 1 },
		{ "a referee that leaves early", "echo WRONG >&2", "echo reply; read -r; echo reply",
		  VERDICT_WRONG_ANSWER, 1 },
		{ "waiting for each other", "read -r; echo WRONG >&2", "read -r", VERDICT_TIME_LIMIT, 10 },
	};
	guint count = play(&correct);

	control(count == REPEATS, "%s was accepted %u times of %d", correct.story, count, REPEATS);
	for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
		count = play(&games[i]);
		expect(count == REPEATS, "%s got %s only %u times of %d", games[i].story,
		       verdict_label(games[i].verdict), count, REPEATS);
	}
	pass("an early exit on either side, and waiting for each other, each gave one verdict %d times", REPEATS);
}

const Promise judge_promises[] = {
	{ "S5", "Text from a run is only data", check_text, NULL, NULL },
	{ "S6", "An author's code never runs as the caller", check_hooks, NULL, NULL },
	{ "S7", "Answers stay away from the submission", check_answers, NULL, NULL },
	{ "S8", "A fault in judging is never a contestant's verdict", check_faults, NULL, NULL },
	{ "S9", "Blame in an interactive problem is repeatable", check_interaction, NULL, NULL },
	{ 0 },
};
