"""completions.py SHELL SET-UP LINE...: types each line and a Tab into the shell, and prints what results."""
import os
import pty
import sys
from pathlib import Path

COMMANDS = {"bash": "bash --norc -i", "zsh": "zsh -fi", "fish": "fish --private -i"}


def main(shell: str, set_up: str, *lines: str) -> None:
    pid, terminal = pty.fork()
    if pid == 0:
        os.execvpe(shell, COMMANDS[shell].split(), os.environ | {"TERM": "xterm"})
    screen = b""

    def run(keys: str, number: int) -> None:
        """Keys that arrive while a command runs would miss the line editor."""
        nonlocal screen
        os.write(terminal, f"{keys}; echo done''{number}\n".encode())
        while b"ready>" not in screen.partition(b"done%d" % number)[2]:
            screen += os.read(terminal, 4096)

    run(set_up, 0)
    for number, line in enumerate(lines, 1):
        run(f"{line}\t\x01echo >>typed \x05", number)
    print(Path("typed").read_text(), end="")


if __name__ == "__main__":
    main(*sys.argv[1:])
