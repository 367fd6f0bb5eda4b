/* cagejudge image add|show|list|remove */
#include "cli/command.h"
#include "cli/terminal.h"
#include "formats/dockerfile.h"
#include "formats/image_language.h"
#include "image/registry.h"
#include "report/json.h"

#include <stdio.h>

/* These are always shown, as null if they are unset. */
static const char *const main_variables[] = {
	"RUN_COMMAND",        "COMPILATION_COMMAND",      "COMPILED_FILE_PATH",
	"SOLUTION_CODE_PATH", "SOLUTION_CODE_ENTRYPOINT", "MOUNT_POINT"
};

/* The key is copied, and may hold any bytes. */
static void add_variable(cJSON *object, const char *name, const char *value)
{
	g_autofree char *key = g_utf8_make_valid(name, -1);

	cJSON_AddItemToObject(object, key, json_string(value, -1));
}

static void print_json(GStrv variables, const char *root)
{
	cJSON *json = cJSON_CreateObject(), *environment;

	json_add_flag(json, "compiled", image_variable(variables, "COMPILATION_COMMAND") != NULL);
	json_add_text(json, "root", root);
	environment = json_add(json, "environment", cJSON_CreateObject());
	for (size_t i = 0; i < G_N_ELEMENTS(main_variables); i++) {
		g_autofree char *key = g_ascii_strdown(main_variables[i], -1);

		add_variable(json, key, image_variable(variables, main_variables[i]));
	}
	for (GStrv variable = variables; *variable != NULL; variable++) {
		g_auto(GStrv) pair = g_strsplit(*variable, "=", 2);

		if (g_strv_length(pair) != 2)
			continue;
		g_autofree char *key = g_ascii_strdown(pair[0], -1);

		add_variable(environment, pair[0], pair[1]);
		if (!cJSON_HasObjectItem(json, key))
			add_variable(json, key, pair[1]);
	}
	cli_print_json(json);
}

static int print_variables(GStrv variables, const char *root)
{
	if (cli_wants_json()) {
		print_json(variables, root);
		return EXIT_WELL;
	}
	terminal_print(stdout, INK_PLAIN, "%s language, on %s\n",
	               image_variable(variables, "COMPILATION_COMMAND") != NULL ? "A compiled" : "An interpreted",
	               root != NULL ? root : "the host's toolchain");
	for (GStrv variable = variables; *variable != NULL; variable++)
		terminal_print(stdout, INK_PLAIN, "  %s\n", *variable);
	return EXIT_WELL;
}

static int show_added(const char *name)
{
	g_autoptr(GError) error = NULL;
	g_autofree char *root = NULL;
	g_auto(GStrv) variables = registry_read(name, &root, &error);

	return variables != NULL ? print_variables(variables, root) : cli_fail(error);
}

static int show_dockerfile(const char *path)
{
	g_autoptr(GError) error = NULL;
	g_auto(GStrv) base = image_default_variables();
	g_auto(GStrv) variables = dockerfile_read(path, base, &error);

	if (variables == NULL)
		return cli_fail(error);
	if (image_check_variables(variables, &error))
		return print_variables(variables, NULL);
	g_prefix_error(&error, "%s: ", path);
	return cli_fail(error);
}

static int show(int argc, char **argv)
{
	static const Syntax syntax = {
		.name = "image show",
		.operands = "NAME|DOCKERFILE",
		.least = 1,
		.most = 1,
		.json = TRUE,
		.about = "Prints the variables of an added language, or those that a Dockerfile sets.",
		.example = "cagejudge image show cpp17/Dockerfile --json",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);

	return registry_has(operands[0]) ? show_added(operands[0]) : show_dockerfile(operands[0]);
}

static int add(int argc, char **argv)
{
	static ImageSources sources;
	static const GOptionEntry options[] = {
		{ "dockerfile", 0, 0, G_OPTION_ARG_FILENAME, &sources.dockerfile,
		  "Read the variables that this file sets", "FILE" },
		{ "rootfs", 0, 0, G_OPTION_ARG_FILENAME, &sources.rootfs,
		  "The root: a folder, an OCI or docker archive, or a tar", "PATH" },
		{ "tag", 0, 0, G_OPTION_ARG_STRING, &sources.tag, "Pick one of the archive's images", "TAG" },
		G_OPTION_ENTRY_NULL,
	};
	static const Syntax syntax = {
		.name = "image add",
		.operands = "NAME",
		.least = 1,
		.most = 1,
		.json = TRUE,
		.options = options,
		.about = "Adds a language for this account. Nothing is built or pulled.",
		.example = "cagejudge image add cpp17 --dockerfile cpp17/Dockerfile --rootfs cpp17.tar",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;

	if (sources.dockerfile == NULL && sources.rootfs == NULL)
		return cli_fail_usage("image add needs --dockerfile, --rootfs or both");
	sources.name = operands[0];
	return registry_add(&sources, &error) ? show_added(operands[0]) : cli_fail(error);
}

static int list(int argc, char **argv)
{
	static const Syntax syntax = {
		.name = "image list",
		.operands = "",
		.json = TRUE,
		.about = "Names the languages that were added.",
		.example = "cagejudge image list",
	};

	g_strfreev(cli_parse(&syntax, argc, argv));

	g_autoptr(GPtrArray) names = registry_names();

	if (cli_wants_json()) {
		cJSON *json = cJSON_CreateObject();

		json_add_texts(json, "images", names);
		cli_print_json(json);
		return EXIT_WELL;
	}
	for (guint i = 0; i < names->len; i++)
		puts(names->pdata[i]);
	return EXIT_WELL;
}

static int remove_language(int argc, char **argv)
{
	static const Syntax syntax = {
		.name = "image remove",
		.operands = "NAME",
		.least = 1,
		.most = 1,
		.about = "Removes an added language, and its unpacked root if no other uses that.",
		.example = "cagejudge image remove cpp17",
	};
	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);
	g_autoptr(GError) error = NULL;

	return registry_remove(operands[0], &error) ? EXIT_WELL : cli_fail(error);
}

int main(int argc, char **argv)
{
	static const Command actions[] = { { .name = "add", .run = add },
		                           { .name = "show", .run = show },
		                           { .name = "list", .run = list },
		                           { .name = "remove", .run = remove_language } };
	static const Syntax syntax = {
		.name = "image",
		.operands = "add|show|list|remove ...",
		.least = 1,
		.most = ANY_NUMBER,
		.options_first = TRUE,
		.about = "Makes languages of Dockerfiles and images, with no container engine. Each action has its "
			 "own --help.",
		.example = "cagejudge image add cpp17 --dockerfile cpp17/Dockerfile --rootfs cpp17.tar\ncagejudge "
			   "run PROBLEM bot.zip --lang cpp17",
	};

	for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(actions); i++)
		if (strcmp(argv[1], actions[i].name) == 0)
			return cli_finish(actions[i].run(argc - 1, argv + 1));

	g_auto(GStrv) operands = cli_parse(&syntax, argc, argv);

	return cli_finish(cli_fail_usage("image has no action '%s'; use add, show, list or remove", operands[0]));
}
