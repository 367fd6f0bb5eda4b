#!/bin/bash
# MOJ's name for the language of an extension. Source this for lang_canon, or run it.
lang_canon() {
	case ${1,,} in
	c++ | cc | cxx | hpp) printf cpp ;;
	h) printf c ;;
	py2 | py3) printf py ;;
	*) printf %s "${1,,}" ;;
	esac
}

[[ ${BASH_SOURCE[0]} != "$0" ]] || lang_canon "${1-}"
