"""A move through the match runner, beside the same two programs on bare pipes."""
import json
import subprocess
from typing import Iterator

from harness import Bench, Row, case, expect, timed

MOVES = 20000
# With an argument it talks straight to the bot. Its score is the microseconds that a move took.
REFEREE = """#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
static double now(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec + t.tv_nsec / 1e9;
}
int main(int argc, char **argv) {
    const char *move = argc > 1 ? "e2e4\\n" : "send 1 e2e4\\nask 1\\n";
    const char *answer = argc > 1 ? move : "reply 1 e2e4\\n";
    char line[64];
    double start = 0;
    if (argc == 1 && read(0, line, sizeof line) <= 0) return 1;
    for (int i = -100; i < MOVES; i++) {
        if (i == 0) start = now();
        if (write(1, move, strlen(move)) < 0 || read(0, line, sizeof line) != strlen(answer)) return 1;
        if (memcmp(line, answer, strlen(answer)) != 0) return 1;
    }
    dprintf(argc > 1 ? 2 : 1, "end %f\\n", (now() - start) * 1e6 / MOVES);
}
""".replace("MOVES", str(MOVES))
BOT = """#include <unistd.h>
int main(void) {
    char line[64];
    for (long n; (n = read(0, line, sizeof line)) > 0;) if (write(1, line, n) < 0) break;
}
"""


@case
def match_move(bench: Bench) -> Iterator[Row]:
    referee, bot = bench.put("referee.c", REFEREE), bench.put("bot.c", BOT)
    for source in referee, bot:
        timed("gcc", "-O2", source, "-o", source.with_suffix(""))

    def bare() -> float:
        with subprocess.Popen([bot.with_suffix("")], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as player:
            done = subprocess.run([referee.with_suffix(""), "bare"], stdin=player.stdout, stdout=player.stdin,
                                  stderr=subprocess.PIPE, text=True)
        expect(done.returncode == 0, "the bare referee failed")
        return float(done.stderr.split()[1])

    def ours() -> float:
        _, output = timed("cagejudge", "match", "--referee", referee, bot, "--json", "--out", bench.folder / "game")
        return float(json.loads(output)["seats"][0]["score"])

    yield bench.race("A move of a match, with its transcript", ours, "bare pipes", bare, 1 / 3, "µs", warm_up=1)
