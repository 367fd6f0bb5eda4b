#include "cli/command.h"
#include "cli/daemon.h"
#include "cli/terminal.h"
#include "service/tokens.h"
#include "service/values.h"

static gboolean admin;
static char *data, *whose;

static gboolean add(Database *database, const char *user, GError **error)
{
	gint64 id = 0;
	g_autofree char *token = token_add(database, user, admin, &id, error);
	cJSON *object;

	if (token == NULL)
		return FALSE;
	if (!cli_wants_json()) {
		puts(token);
		return TRUE;
	}
	object = cJSON_CreateObject();
	json_add_number(object, "id", (double)id);
	json_add_text(object, "user", user);
	json_add_text(object, "role", admin ? "admin" : "user");
	json_add_text(object, "token", token);
	cli_print_json(object);
	return TRUE;
}

static gboolean list(Database *database, const char *none [[maybe_unused]], GError **error)
{
	g_autoptr(cJSON) tokens = tokens_list(database, error);
	const cJSON *token;

	if (tokens == NULL)
		return FALSE;
	if (cli_wants_json()) {
		cJSON *object = cJSON_CreateObject();

		json_add(object, "tokens", g_steal_pointer(&tokens));
		cli_print_json(object);
		return TRUE;
	}
	terminal_print(stdout, INK_BOLD, "%5s  %-7s  %-10s  %s\n", "ID", "ROLE", "CREATED", "USER");
	cJSON_ArrayForEach(token, tokens)
		terminal_print(stdout, INK_PLAIN, "%5.0f  %-7s  %.10s  %s\n", member_number(token, "id"),
	                       member_text(token, "revoked_at") != NULL ? "revoked" : member_text(token, "role"),
	                       member_text(token, "created_at"), member_text(token, "user"));
	return TRUE;
}

static gboolean revoke_some(Database *database, const char *id, GError **error)
{
	if (!token_revoke(database, count_parse(id), whose, error))
		return FALSE;
	if (cli_wants_json())
		cli_print_json(cJSON_CreateObject());
	return TRUE;
}

typedef gboolean (*Action)(Database *database, const char *operand, GError **error);

static Action action_of(const char *verb, const char *operand)
{
	if (g_str_equal(verb, "add") && operand != NULL && whose == NULL)
		return add;
	if (g_str_equal(verb, "list") && operand == NULL && whose == NULL)
		return list;
	return g_str_equal(verb, "revoke") && (operand == NULL) != (whose == NULL) ? revoke_some : NULL;
}

int main(int argc, char **argv)
{
	const GOptionEntry entries[] = {
		OPTION_DATA(data),
		{ "admin", 0, 0, G_OPTION_ARG_NONE, &admin, "The new token sees everything, and may rejudge",
		  NULL },
		{ "user", 0, 0, G_OPTION_ARG_STRING, &whose, "Revoke all of this user's tokens", "USER" },
		G_OPTION_ENTRY_NULL,
	};
	const Syntax syntax = {
		.name = "token",
		.operands = "add USER | list | revoke ID",
		.least = 1,
		.most = 2,
		.about = "Manages who may call 'cagejudge serve'. A change holds at once.",
		.example = "cagejudge token add ada >ada.token\ncagejudge token revoke --user ada",
		.options = entries,
		.json = TRUE,
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	Action action = action_of(operands[0], operands[1]);
	g_autofree char *folder = daemon_data_folder(data);
	g_autoptr(GError) error = NULL;
	Database *database;

	if (action == NULL)
		return cli_fail_usage("expected 'add USER', 'list', 'revoke ID' or 'revoke --user USER'");
	database = database_open(folder, &error);
	return cli_finish(database != NULL && action(database, operands[1], &error) ? EXIT_WELL : cli_fail(error));
}
