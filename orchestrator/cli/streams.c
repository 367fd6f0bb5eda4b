#include "cli/streams.h"

#include "report/escape.h"

#include <sys/stat.h>
#include <unistd.h>

Data streams_choose_input(Spec *spec)
{
	struct stat status = {};

	fstat(STDIN_FILENO, &status);
	if (S_ISFIFO(status.st_mode) && !spec->repeats)
		spec->streams[0] = STDIN_FILENO;
	return (Data){ .path = S_ISREG(status.st_mode) ? "/dev/stdin" : NULL };
}

void streams_pass_on(GBytes *bytes, FILE *stream)
{
	g_autoptr(GString) safe = g_string_new(NULL);
	gsize size;
	const char *text = g_bytes_get_data(bytes, &size);

	if (isatty(fileno(stream))) {
		escape_terminal(safe, text, (gssize)size);
		text = safe->str;
		size = safe->len;
	}
	fwrite(text, 1, size, stream);
	fflush(stream);
}
