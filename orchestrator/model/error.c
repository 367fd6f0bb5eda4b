#include "model/error.h"

#include <errno.h>

GQuark judge_error_quark(void)
{
	return g_quark_from_static_string("cagejudge-error");
}

gboolean fail_with(GError **error, ErrorCode code, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	g_propagate_error(error, g_error_new_valist(JUDGE_ERROR, (int)code, format, arguments));
	va_end(arguments);
	return FALSE;
}

gboolean fail_errno(GError **error, const char *format, ...)
{
	const char *cause = g_strerror(errno);
	g_autofree char *what = NULL;
	va_list arguments;

	va_start(arguments, format);
	what = g_strdup_vprintf(format, arguments);
	va_end(arguments);
	return fail_with(error, ERROR_HOST, "%s: %s", what, cause);
}

gboolean is_host_fault(const GError *error)
{
	return error != NULL &&
	       (error->domain != JUDGE_ERROR || error->code == ERROR_HOST || error->code == ERROR_BUSY);
}
