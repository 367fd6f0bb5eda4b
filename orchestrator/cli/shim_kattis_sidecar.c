#include "author/kattis.h"
#include "cli/command.h"
#include "cli/mojtools.h"

static int run(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;

	if (argc < 3 || *argv[2] == '\0')
		return shim_usage("sidecar.sh PACKAGE ID [REPO]");
	/* The server saves a problem whether or not this works. */
	if (!kattis_write_sidecar(argv[1], argv[2], argc > 3 && *argv[3] != '\0' ? argv[3] : NULL, &error))
		return shim_fail(error, 0);
	return 0;
}

const Command shim_kattis_sidecar = { .name = "kattis/sidecar.sh", .run = run };
