#include "formats/load.h"

#include "formats/icpc.h"
#include "formats/moj.h"
#include "formats/suite.h"
#include "model/error.h"

#include <errno.h>
#include <sys/stat.h>

/* The first that recognises a path loads it. */
static const struct {
	const char *sign;
	gboolean (*recognise)(const char *path);
	Problem *(*load)(const char *path, const LoadOptions *options, GError **error);
} formats[] = {
	{ "a MOJ package (a folder with tests/input)", moj_recognise, moj_load },
	{ "an ICPC package (a folder or an archive with problem.yaml)", icpc_recognise, icpc_load },
	{ "a suite (a .json file, or a folder with problem.json)", suite_recognise, suite_load },
};

static void refuse_unknown(const char *path, GError **error)
{
	g_autoptr(GString) signs = g_string_new(NULL);

	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
		g_string_append_printf(signs, "%s%s", i > 0 ? ", or " : "", formats[i].sign);
	fail_with(error, ERROR_PROBLEM, "%s: not a problem; expected %s", path, signs->str);
}

Problem *problem_load(const char *path, const LoadOptions *options, GError **error)
{
	struct stat status;

	if (stat(path, &status) != 0) {
		fail_with(error, ERROR_PROBLEM, "%s: %s", path, g_strerror(errno));
		return NULL;
	}
	for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
		if (formats[i].recognise(path))
			return formats[i].load(path, options != NULL ? options : &(LoadOptions){}, error);
	refuse_unknown(path, error);
	return NULL;
}
