#!/bin/bash
# Has the judge's tools read the referee's result.
exec "${MOJTOOLS_DIR:-$PWD}/interactive/compare.sh" "$@"
