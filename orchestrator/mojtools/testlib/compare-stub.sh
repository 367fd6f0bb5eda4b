#!/bin/bash
# Has the judge's tools build and run scripts/checker.cpp.
exec "${MOJTOOLS_DIR:-$PWD}/testlib/checker-bridge.sh" --pkg "$(dirname "$0")/.." "$@"
