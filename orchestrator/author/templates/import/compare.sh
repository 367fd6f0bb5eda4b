#!/bin/bash
# cagejudge passes over this file. Another judge would ignore conf's ICPC_VALIDATION, and give wrong verdicts.
echo 'this problem is checked by an ICPC validator, which needs cagejudge' >&2
exit 7
