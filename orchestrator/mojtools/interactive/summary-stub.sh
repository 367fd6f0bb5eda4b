#!/bin/bash
# shellcheck disable=SC1091
# Has the judge's tools add up the referee's scores. It is sourced.
source "${MOJTOOLS_DIR:-$PWD}/interactive/summary-score.sh"
