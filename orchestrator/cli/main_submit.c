#include "cli/command.h"
#include "cli/terminal.h"
#include "formats/text.h"
#include "service/client.h"
#include "service/retell.h"

#define TOKEN_MAX_BYTES 200

static Remote remote;
static char *token_file, *language;
static gboolean no_wait;

static char *read_token(GError **error)
{
	const char *named = token_file != NULL ? token_file : g_getenv("CAGEJUDGE_TOKEN_FILE");
	g_autofree char *usual = g_build_filename(g_get_user_config_dir(), "cagejudge", "token", NULL);
	g_autofree char *token = text_read(named != NULL ? named : usual, error);

	if (token == NULL)
		g_prefix_error(error, "cannot read your token (see --token-file): ");
	else if (text_is_plain(g_strstrip(token), TOKEN_MAX_BYTES))
		return g_steal_pointer(&token);
	else
		fail_with(error, ERROR_USAGE, "%s must hold a token and nothing else",
		          named != NULL ? named : usual);
	return NULL;
}

static char *make_body(const char *problem, const char *path, GError **error)
{
	g_autoptr(GBytes) source = text_read_bytes(path, error);
	g_autoptr(cJSON) body = cJSON_CreateObject();
	g_autofree char *name = g_path_get_basename(path), *encoded = NULL;

	if (source == NULL)
		return NULL;
	encoded = g_base64_encode(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
	json_add_text(body, "problem", problem);
	json_add_text(body, "language", language);
	json_add_text(body, "filename", name);
	json_add_text(body, "code_base64", encoded);
	json_add_flag(body, "wait", FALSE);
	return json_text(body);
}

static gboolean is_done(const cJSON *submission)
{
	return g_strcmp0(member_text(submission, "status"), "done") == 0;
}

static void show_progress(const cJSON *submission)
{
	const cJSON *tests = member_of(submission, "progress");
	double id = member_number(submission, "id");

	if (tests != NULL)
		progress_show("Submission %.0f: %.0f of %.0f tests", id, member_number(tests, "done"),
		              member_number(tests, "total"));
	else
		progress_show("Submission %.0f: %s", id,
		              g_strcmp0(member_text(submission, "status"), "queued") == 0 ? "queued" : "running");
}

static cJSON *submit(const char *problem, const char *path, GError **error)
{
	g_autofree char *body = make_body(problem, path, error), *key = g_uuid_string_random();
	cJSON *submission = body != NULL ? remote_call(&remote, "api/judge", body, key, error) : NULL;
	double id = member_number(submission, "id");
	g_autofree char *status = g_strdup_printf("api/submissions/%.0f?wait=1", id);

	while (submission != NULL && !no_wait && !is_done(submission)) {
		show_progress(submission);
		cJSON_Delete(submission);
		submission = remote_call(&remote, status, NULL, NULL, error);
		g_prefix_error(error, "submission %.0f is stored, but its result cannot be had: ", id);
	}
	return submission;
}

static int report(cJSON *submission)
{
	Verdict verdict = verdict_of_label(member_text(submission, "verdict"));
	g_autofree char *text = NULL;

	progress_clear();
	if (cli_wants_json()) {
		cli_print_json(cJSON_Duplicate(submission, TRUE));
	} else if (no_wait) {
		printf("%.0f\n", member_number(submission, "id"));
	} else {
		text = retell_submission(submission, terminal_has_colour(stdout));
		fputs(text, stdout);
	}
	if (no_wait || verdict == VERDICT_ACCEPTED)
		return EXIT_WELL;
	return verdict < VERDICT_JUDGE_ERROR ? EXIT_REJECTED : EXIT_JUDGE_ERROR;
}

int main(int argc, char **argv)
{
	const GOptionEntry entries[] = {
		{ "server", 's', 0, G_OPTION_ARG_STRING, &remote.url, "The server (http://127.0.0.1:8080)", "URL" },
		{ "token-file", 0, 0, G_OPTION_ARG_FILENAME, &token_file, "The file that holds your token",
		  "FILE" },
		{ "lang", 'l', 0, G_OPTION_ARG_STRING, &language, "The language, if the extension does not tell",
		  "ID" },
		{ "no-wait", 0, 0, G_OPTION_ARG_NONE, &no_wait, "Print the submission's id, and end", NULL },
		{ "ca", 0, 0, G_OPTION_ARG_FILENAME, &remote.authority, "Trust these certificates", "FILE" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "submit",
		.operands = "PROBLEM SOURCE",
		.least = 2,
		.most = 2,
		.about = "Sends a source to a 'cagejudge serve', and waits for the verdict.",
		.example = "cagejudge submit pairs solution.c --server https://judge.example.org --token-file "
			   "ada.token",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;
	g_autofree char *token = read_token(&error);
	g_autoptr(cJSON) submission = NULL;

	if (remote.url == NULL)
		remote.url = g_getenv("CAGEJUDGE_SERVER");
	if (remote.url == NULL)
		remote.url = "http://127.0.0.1:8080";
	remote.token = token;
	submission = token != NULL ? submit(operands[0], operands[1], &error) : NULL;
	return cli_finish(submission != NULL ? report(submission) : cli_fail(error));
}
