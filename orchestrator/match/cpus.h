/* Keeping runs off each other's CPUs, so that one's threads cannot run down another's clock. */
#pragma once

#include <glib.h>
#include <sched.h>

/* One of `parts` equal shares of the calling thread's CPUs. They overlap only if there are too few. */
cpu_set_t cpus_share(guint part, guint parts);
/* All the shares, as lists such as "0,1". */
GStrv cpus_lists(guint parts);
