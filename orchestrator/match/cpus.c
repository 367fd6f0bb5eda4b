#include "match/cpus.h"

cpu_set_t cpus_share(guint part, guint parts)
{
	cpu_set_t all, share;
	guint count, each, index = 0;

	CPU_ZERO(&share);
	if (sched_getaffinity(0, sizeof all, &all) < 0)
		return share;
	count = (guint)CPU_COUNT(&all);
	each = MAX(count / parts, 1);
	for (guint cpu = 0; cpu < CPU_SETSIZE; cpu++)
		if (CPU_ISSET(cpu, &all) && index++ / each == part % count)
			CPU_SET(cpu, &share);
	return share;
}

GStrv cpus_lists(guint parts)
{
	GStrv lists = g_new0(char *, parts + 1);

	for (guint part = 0; part < parts; part++) {
		cpu_set_t share = cpus_share(part, parts);
		GString *list = g_string_new(NULL);

		for (guint cpu = 0; cpu < CPU_SETSIZE; cpu++)
			if (CPU_ISSET(cpu, &share))
				g_string_append_printf(list, "%s%u", list->len > 0 ? "," : "", cpu);
		lists[part] = g_string_free(list, FALSE);
	}
	return lists;
}
