"""What else a host meets: authors' checkers, interaction, roots, large input, crowds and an empty cache."""
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Iterator

from harness import Bench, Row, Skip, Trial, case, timed
from packages import MOJTOOLS, OURS, SUMS, fresh_source, make_package, race_submission, submission, submit

CHECKER = """#include "testlib.h"
int main(int argc, char **argv) {
    registerTestlibCmd(argc, argv);
    quitf(ouf.readLong() == ans.readLong() ? _ok : _wa, "compared");
}
"""
COMPARE = '#!/bin/bash\nread -r got <"$1"\nread -r wanted <"$2"\n((got == wanted)) && exit 4\nexit 6\n'
REFEREE = """#include <cstdio>
int main() {
    for (long i = 1, reply; i <= 100000; i++) {
        printf("%ld\\n", i), fflush(stdout);
        if (scanf("%ld", &reply) != 1 || reply != 2 * i) return fputs("WRONG\\n", stderr), 0;
    }
    puts("0"), fflush(stdout), fputs("1\\n", stderr);
}
"""
PLAYER = """#include <stdio.h>
long n = NONCE;
int main(void) { while (scanf("%ld", &n) == 1 && n != 0) printf("%ld\\n", 2 * n), fflush(stdout); }
"""
COUNTER = """#include <stdio.h>
long nonce = NONCE;
int main(void) {
    static char buffer[1 << 16];
    long total = 0, count;
    while ((count = fread(buffer, 1, sizeof buffer, stdin)) > 0) total += count;
    printf("%ld\\n", total);
}
"""


def race_installed(bench: Bench, work: str, tests: int, installer: str, program: Path, text: str = "") -> Row:
    """Each side gets the package as its own installer lays it out."""
    def trial(tools: Path, name: str) -> Trial:
        package = make_package(bench, tests, name)
        timed("bash", tools / installer, package, program)
        return submission(bench, tools, package, "c", text)

    theirs = trial(MOJTOOLS, "theirs") if MOJTOOLS else None
    return bench.race(work, trial(OURS, "ours"), "mojtools", theirs, 2)


@case
def testlib_checker(bench: Bench) -> Iterator[Row]:
    if "TESTLIB_H" not in os.environ:
        raise Skip("TESTLIB_H names no testlib.h")
    yield race_installed(bench, "A testlib checker, 200 tests", 200, "testlib/install-checker.sh",
                         bench.put("checker.cpp", CHECKER))


@case
def bash_checker(bench: Bench) -> Iterator[Row]:
    bench.put("package/scripts/compare.sh", COMPARE, executable=True)
    yield race_submission(bench, "A bash compare.sh, 200 tests", make_package(bench, 200), "c", 2)


@case
def interactive(bench: Bench) -> Iterator[Row]:
    yield race_installed(bench, "Interactive, 100,000 exchanges", 1, "interactive/install-interactive.sh",
                         bench.put("arbitro.cpp", REFEREE), PLAYER)


@case
def own_root(bench: Bench) -> Iterator[Row]:
    if "TEST_SYSROOT" not in os.environ:
        raise Skip("TEST_SYSROOT names no root with gcc")
    timed("cp", "-RP", os.environ["TEST_SYSROOT"], bench.folder / "root")
    yield race_submission(bench, "A root of the caller's, C, 100 tests", make_package(bench, 100), "c", 2,
                          env={"CAGE_ROOT": str(bench.folder / "root")})


@case
def large_input(bench: Bench) -> Iterator[Row]:
    bench.put("package/tests/input/large", (bench.random.randbytes(499).hex() + ".\n") * 500_000)
    bench.put("package/tests/output/large", "500000000\n")
    yield race_submission(bench, "An input of 500 MB", make_package(bench, 0), "c", 2, COUNTER)


@case
def crowd(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 20)

    def eight(tools: Path) -> Trial:
        def trial() -> float:
            sources = [fresh_source(bench, f"{n}.c", SUMS["c"]) for n in range(8)]
            start = time.perf_counter()
            with ThreadPoolExecutor(len(sources)) as pool:
                list(pool.map(lambda source: submit(tools, "c", source, package), sources))
            return time.perf_counter() - start
        return trial

    theirs = eight(MOJTOOLS) if MOJTOOLS else None
    yield bench.race("Eight submissions at once, C, 20 tests", eight(OURS), "mojtools", theirs, 2)


@case
def command_line(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 20)
    yield bench.race("cagejudge run, C, 20 tests",
                     lambda: timed("cagejudge", "run", package, fresh_source(bench, "a.c", SUMS["c"]))[0],
                     "mojtools", submission(bench, MOJTOOLS, package, "c") if MOJTOOLS else None, 2)


@case
def cold_start(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 20)

    def cold() -> float:
        return submission(bench, OURS, package, "cpp", env={"XDG_CACHE_HOME": tempfile.mkdtemp(dir=bench.folder)})()

    yield bench.race("With an empty cache, C++, 20 tests", cold, "mojtools",
                     submission(bench, MOJTOOLS, package, "cpp") if MOJTOOLS else None, 2, warm_up=0)
