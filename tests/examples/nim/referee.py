"""Nim. In turn, each bot is told how many stones are left, and takes 1, 2 or 3. Who takes the last one wins."""
import sys


def say(line):
    print(line, flush=True)


def play(seats, stones):
    """Returns the seat that wins."""
    while len(seats) > 1:
        seat = seats.pop(0)
        say(f"send {seat} {stones}")
        say(f"ask {seat}")
        kind, _, answer = input().split(" ", 2)
        if kind == "gone":
            continue
        if answer.strip() not in ("1", "2", "3")[:stones]:
            say(f"drop {seat} an illegal move")
            continue
        stones -= int(answer)
        say(f"log seat {seat} leaves {stones}")
        if stones == 0:
            return seat
        seats.append(seat)
    return seats[0]


if __name__ == "__main__":
    # A bot may write any bytes.
    sys.stdin.reconfigure(errors="replace", newline="\n")
    count, seed = map(int, input().split()[1:])
    winner = play(list(range(1, count + 1)), 17 + seed % 6 * 4)
    say("end " + " ".join("1" if seat == winner else "0" for seat in range(1, count + 1)))
