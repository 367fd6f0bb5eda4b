#!/bin/bash
# The submission defines add(a, b). An input is a count, that many pairs, and the guard 424242.
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
sources=(./*.py*)
cat "${sources[0]}" - >/tmp/whole.py <<'END'


def _judge_main():
    import sys
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        print(add(int(next(words)), int(next(words))))  # EDIT-ME
    if next(words, None) != "424242":
        print("the function must not read the input")


_judge_main()
END
python3 -m py_compile /tmp/whole.py && cp /tmp/whole.py _judge.py && echo BIN=_judge.py
