/* A problem of any format, with what validators it has. */
#include "author/verify_parts.h"

#include "formats/moj.h"
#include "formats/moj_about.h"

static gboolean add_moj_validator(IcpcPackage *package, GError **error)
{
	const Problem *problem = package->problem;
	g_autofree char *path = moj_file(problem->directory, "scripts/validator.cpp");
	Program *program = path != NULL ? moj_testlib_program(path, error) : NULL;

	if (program == NULL)
		return path == NULL;
	package->input_validators = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
	g_ptr_array_add(package->input_validators, program);
	for (guint i = 0; i < problem->tests->len; i++) {
		const Test *test = problem->tests->pdata[i];

		g_ptr_array_add(
			specimen_add(&package->specimens, SPECIMEN_VALID_INPUT, test->name, test->input.path)
				->arguments,
			NULL);
	}
	return TRUE;
}

IcpcPackage *package_load(const char *path, const LoadOptions *load, GError **error)
{
	g_autoptr(IcpcPackage) package = NULL;

	if (!moj_recognise(path) && icpc_recognise(path))
		return icpc_package_load(path, load, error);
	package = g_new0(IcpcPackage, 1);
	package->problem = problem_load(path, load, error);
	if (package->problem == NULL || (moj_recognise(path) && !add_moj_validator(package, error)))
		return NULL;
	return g_steal_pointer(&package);
}
