#!/bin/bash
# shellcheck disable=SC1090,SC1091
# Marks the problem as interactive. It is sourced.
_mt=${MOJTOOLS_DIR:-$PWD}
[[ -f $_mt/lang/${LANGUAGE-}/prep.sh ]] && source "$_mt/lang/$LANGUAGE/prep.sh" "$@"
source "$_mt/interactive/prep.sh" "$@"
