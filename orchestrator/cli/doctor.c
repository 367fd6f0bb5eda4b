#include "cli/doctor.h"

#include "cli/terminal.h"

void doctor_begin(Doctor *doctor, const char *id, const char *title)
{
	doctor->id = id;
	doctor->title = title;
	progress_show("%s", title);
}

G_GNUC_PRINTF(4, 0)
static void add(Doctor *doctor, Status status, const char *remedy, const char *format, va_list arguments)
{
	g_autofree char *detail = g_strdup_vprintf(format, arguments);

	findings_add(doctor->findings,
	             &(Finding){ (char *)doctor->id, (char *)doctor->title, status, detail, (char *)remedy });
}

void doctor_pass(Doctor *doctor, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(doctor, STATUS_PASS, NULL, format, arguments);
	va_end(arguments);
}

void doctor_fault(Doctor *doctor, Status status, const char *remedy, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	add(doctor, status, remedy, format, arguments);
	va_end(arguments);
}

void doctor_unknown(Doctor *doctor, const char *path)
{
	doctor_fault(doctor, STATUS_INCONCLUSIVE, "look at it as root, or on the machine that hosts this one",
	             "unknown: %s cannot be read", path);
}

void doctor_examine(Doctor *doctor, const char *required_language)
{
	doctor_check_cage(doctor);
	doctor_check_settings(doctor);
	doctor_check_toolchains(doctor, required_language);
}

void doctor_print(const Doctor *doctor)
{
	const GPtrArray *findings = doctor->findings;
	guint failed = findings_count(findings, STATUS_FAIL);

	for (guint i = 0; i < findings->len; i++)
		finding_print(findings->pdata[i], DOCTOR_ID_WIDTH);
	terminal_print(stdout, failed == 0 ? INK_GREEN : INK_RED,
	               "\n%u passed, %u failed, %u to look at, %u unknown\n", findings_count(findings, STATUS_PASS),
	               failed, findings_count(findings, STATUS_WARN),
	               findings_count(findings, STATUS_INCONCLUSIVE));
}
