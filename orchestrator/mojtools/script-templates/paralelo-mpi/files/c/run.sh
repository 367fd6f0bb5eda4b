#!/bin/bash
# shellcheck disable=SC1091
# One process for each CPU of the test. The judge has chosen the CPUs, so Open MPI must not.
source /tmp/dir/binfile.sh
exec mpirun --oversubscribe --bind-to none -n "${MOJ_TEST_CPUS:-1}" "/tmp/dir/$BIN" </tmp/in >/tmp/out 2>/tmp/stderrlog
