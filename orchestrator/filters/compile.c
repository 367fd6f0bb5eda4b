/* compile-filter PROFILE OUTPUT: turns a profile of cage-seccomp(5) into the BPF program that the cage loads. */
#include "box/files.h"
#include "filters/bpf.h"
#include "model/error.h"

static gboolean compile(const char *profile, const char *output, GError **error)
{
	g_autoptr(GArray) rules = profile_read(profile, error);
	g_autoptr(GBytes) code = NULL;

	if (rules == NULL)
		return FALSE;
	code = bpf_compile(rules, error);
	if (code != NULL && bpf_verify(code, rules, error))
		return file_publish(output, g_bytes_get_data(code, NULL), g_bytes_get_size(code), error);
	g_prefix_error(error, "%s: ", profile);
	return FALSE;
}

int main(int argc, char **argv)
{
	g_autoptr(GError) error = NULL;

	if (argc != 3)
		fail_with(&error, ERROR_USAGE, "usage: compile-filter PROFILE OUTPUT");
	else
		compile(argv[1], argv[2], &error);
	if (error != NULL)
		g_printerr("%s\n", error->message);
	return error != NULL ? 2 : 0;
}
