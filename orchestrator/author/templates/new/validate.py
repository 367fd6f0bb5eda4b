"""Exits with 42 if standard input is a valid test."""
import re
import sys

match = re.fullmatch(rb"(0|[1-9][0-9]*) (0|[1-9][0-9]*)\n", sys.stdin.buffer.read())
sys.exit(42 if match and all(int(number) <= 10**18 for number in match.groups()) else 43)
