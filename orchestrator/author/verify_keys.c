#include "author/verify_parts.h"

#include "config.h"
#include "formats/digest.h"
#include "formats/moj.h"
#include "judge/toolchain.h"

#include <stdint.h>
#include <sys/stat.h>

struct Keys {
	GPtrArray *tests;
	GHashTable *files; /* by device and inode, as subtasks share tests through links */
};

/* A digest that remembers whether anything could not be read. */
typedef struct {
	Digest *digest;
	gboolean spoilt;
} Key;

static char *finish(Key *key)
{
	g_autoptr(Digest) digest = key->digest;

	return key->spoilt ? NULL : digest_finish(digest);
}

static void add_data(Key *key, const Data *data)
{
	digest_add_text(key->digest, data_is_set(data) ? "data" : NULL);
	key->spoilt |= data_is_set(data) && !digest_add_data(key->digest, data, NULL);
}

static void add_files(Key *key, const GPtrArray *files)
{
	digest_add_text(key->digest, files != NULL ? "files" : NULL);
	for (guint i = 0; files != NULL && i < files->len; i++) {
		digest_add_text(key->digest, ((const NamedData *)files->pdata[i])->name);
		add_data(key, &((const NamedData *)files->pdata[i])->data);
	}
}

static void add_numbers(Key *key, const double *numbers, gsize size)
{
	digest_add_bytes(key->digest, numbers, size);
}

/* The time limit is left out: a result can hold under many. */
static void add_limits(Key *key, const Limits *limits)
{
	const double numbers[] = { limits->clock,
		                   (double)limits->memory_kb,
		                   (double)limits->memory_cap_kb,
		                   (double)limits->output_kb,
		                   (double)limits->stack_kb,
		                   (double)limits->address_kb,
		                   (double)limits->scratch_kb,
		                   (double)limits->tasks,
		                   (double)limits->open_files };

	add_numbers(key, numbers, sizeof numbers);
}

static void add_step(Key *key, const Language *language, const Step *step, const char *root)
{
	g_autofree char *stamp = step->command != NULL ? toolchain_stamp(language, step, root) : NULL;

	digest_add_text(key->digest, stamp);
	digest_add_words(key->digest, step->command);
	digest_add_words(key->digest, step->environment);
}

static void add_program(Key *key, const Program *program, const char *root)
{
	const Language *language = program->language;

	digest_add_text(key->digest, program->name);
	digest_add_text(key->digest, program->entry);
	add_data(key, &program->source);
	add_files(key, program->included);
	digest_add_words(key->digest, program->flags);
	if (language == NULL)
		return;
	digest_add_words(key->digest, language->flags);
	digest_add_words(key->digest, language->sanitize_flags);
	add_step(key, language, &language->compile, toolchain_root(language, root));
	add_step(key, language, &language->run, toolchain_root(language, root));
}

static char *key_of_checker(const Problem *problem, const Checker *checker)
{
	Key key = { digest_new(), FALSE };

	for (; checker != NULL; checker = checker->next) {
		const double numbers[] = { checker->convention, checker->scores, checker->limits.time_s };

		add_numbers(&key, numbers, sizeof numbers);
		add_limits(&key, &checker->limits);
		digest_add_words(key.digest, checker->arguments);
		if (checker->program != NULL)
			add_program(&key, checker->program, problem->default_rules.root);
	}
	return finish(&key);
}

static void add_known(Key *key, const char *known)
{
	digest_add_text(key->digest, known);
	key->spoilt |= known == NULL;
}

static void add_test_data(Key *key, Keys *keys, const Data *data)
{
	struct stat status;
	g_autofree char *identity = NULL;

	if (data->path == NULL || stat(data->path, &status) != 0) {
		add_data(key, data);
		return;
	}
	identity = g_strdup_printf("%jx %jx", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
	if (!g_hash_table_contains(keys->files, identity)) {
		Key file = { digest_new(), FALSE };

		add_data(&file, data);
		g_hash_table_insert(keys->files, g_strdup(identity), finish(&file));
	}
	add_known(key, g_hash_table_lookup(keys->files, identity));
}

/* Built-in checkers keep their settings to themselves, and scripts read what they like: the files stand for both.
 */
static char *key_of_settings(const Problem *problem, const char *path)
{
	static const char *const parts[] = { "conf", "scripts", "problem.json" };
	Key key = { digest_new(), FALSE };

	if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
		add_data(&key, &(Data){ .path = (char *)path });
	for (size_t i = 0; problem->directory != NULL && i < G_N_ELEMENTS(parts); i++) {
		g_autofree char *part = g_build_filename(problem->directory, parts[i], NULL);

		if (g_file_test(part, G_FILE_TEST_EXISTS))
			add_data(&key, &(Data){ .path = part });
	}
	digest_add_words(key.digest, problem->environment);
	return finish(&key);
}

Keys *keys_new(const Problem *problem, const char *path)
{
	g_autoptr(GHashTable) checkers = g_hash_table_new_full(NULL, NULL, NULL, g_free);
	g_autofree char *settings = key_of_settings(problem, path);
	Keys *keys = g_new(Keys, 1);

	*keys = (Keys){ g_ptr_array_new_with_free_func(g_free),
		        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free) };
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];
		const Checker *both[] = { test->checker, test->referee };
		const double numbers[] = { test->passes, test->any_exit };
		Key key = { digest_new(), FALSE };

		for (size_t j = 0; j < G_N_ELEMENTS(both); j++) {
			if (!g_hash_table_contains(checkers, both[j]))
				g_hash_table_insert(checkers, (gpointer)both[j], key_of_checker(problem, both[j]));
			add_known(&key, g_hash_table_lookup(checkers, both[j]));
		}
		add_known(&key, settings);
		digest_add_text(key.digest, test->name);
		add_test_data(&key, keys, &test->input);
		add_test_data(&key, keys, &test->answer);
		digest_add_words(key.digest, test->arguments);
		add_files(&key, test->files);
		add_limits(&key, &test->limits);
		add_numbers(&key, numbers, sizeof numbers);
		g_ptr_array_add(keys->tests, finish(&key));
	}
	return keys;
}

void keys_free(Keys *keys)
{
	g_ptr_array_unref(keys->tests);
	g_hash_table_unref(keys->files);
	g_free(keys);
}

const char *keys_of_test(const Keys *keys, const Test *test)
{
	return keys->tests->pdata[test->index];
}

char *keys_of_program(const Problem *problem, const Program *program, gboolean sanitized)
{
	const Rules *rules = problem_rules(problem, program->language);
	Key key = { digest_new(), FALSE };

	digest_add_words(key.digest, (GStrv)(const char *[]){ VERSION, moj_host(), problem->name,
	                                                      sanitized ? "sanitized" : "", rules->root, NULL });
	add_program(&key, program, rules->root);
	add_files(&key, rules->included);
	digest_add_words(key.digest, rules->flags);
	return finish(&key);
}

char *keys_of_input(Keys *keys, const Specimen *specimen, GStrv arguments)
{
	Key key = { digest_new(), FALSE };

	add_test_data(&key, keys, &specimen->input);
	add_data(&key, &(Data){ .path = specimen->files });
	digest_add_words(key.digest, arguments);
	return finish(&key);
}
