#include "author/validate_junk.h"

static const struct {
	const char *name, *text;
} junk[] = {
	{ "an empty file", "" },
	{ "random bytes", "\x01\xfe%n\x7f #\x80\n\xff&\x1b\n" },
	{ "huge numbers", "-99999999999999999999999 1e999 -1\n4294967297 nan 2147483647\n" },
};

static Specimen *add_junk(IcpcPackage *package, SpecimenKind kind, const char *name, const Test *test)
{
	Specimen *specimen = specimen_add(&package->specimens, kind, name, test != NULL ? test->input.path : NULL);

	specimen->is_junk = TRUE;
	return specimen;
}

void validate_add_junk(IcpcPackage *package)
{
	const Test *test = package->problem->tests->pdata[0];
	const GPtrArray *arguments = ((const Specimen *)package->specimens->pdata[0])->arguments;

	for (size_t i = 0; i < G_N_ELEMENTS(junk); i++) {
		g_autoptr(GBytes) bytes = g_bytes_new_static(junk[i].text, strlen(junk[i].text));
		Specimen *specimen;

		if (arguments->len > 0) {
			specimen = add_junk(package, SPECIMEN_INVALID_INPUT, junk[i].name, NULL);
			specimen->input.bytes = g_bytes_ref(bytes);
			for (guint j = 0; j < arguments->len; j++)
				g_ptr_array_add(specimen->arguments, g_strdupv(arguments->pdata[j]));
		}
		if (test->checker != NULL && test->checker->program != NULL) {
			specimen = add_junk(package, SPECIMEN_INVALID_OUTPUT, junk[i].name, test);
			specimen->answer.path = g_strdup(test->answer.path);
			specimen->output.bytes = g_bytes_ref(bytes);
			specimen->checker = test->checker;
		}
	}
}
