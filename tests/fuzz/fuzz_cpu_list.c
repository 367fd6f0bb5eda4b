#include "judge/schedule.h"

int LLVMFuzzerTestOneInput(const char *bytes, size_t size)
{
	g_autofree char *list = g_strndup(size > 0 ? bytes : "", size), *twice = g_strjoin(",", list, list, NULL);
	cpu_set_t cpus, same;

	if (cpu_list_parse(list, &cpus))
		g_assert_true(cpu_list_parse(twice, &same) && CPU_EQUAL(&cpus, &same));
	return 0;
}
