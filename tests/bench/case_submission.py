"""Whole submissions, calibration and checksums, through the scripts that the agent calls."""
from pathlib import Path
from typing import Iterator

from harness import Bench, Row, Trial, case, expect, peak_megabytes, timed
from packages import MOJTOOLS, OURS, SUMS, add_test, fresh_source, make_package, race_submission, submission

# Prints its input's line as often as the input says.
REPEATER = """#include <stdio.h>
#include <string.h>
long nonce = NONCE;
int main(void) {
    static char line[1024], buffer[1 << 16];
    long count;
    scanf("%ld ", &count);
    fgets(line, sizeof line, stdin);
    setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
    while (count--) fputs(line, stdout);
}
"""


def make_loud_package(bench: Bench, tests: int, megabytes: int, name: str = "package") -> Path:
    package = make_package(bench, 0, name)
    for n in range(tests):
        line = bench.random.randbytes(499).hex() + ".\n"
        add_test(bench, n, f"{megabytes * 1000} {line}", line * (megabytes * 1000), name)
    return package


@case
def c_1(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "C, 1 test", make_package(bench, 1), "c", 3)


@case
def c_100(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "C, 100 small tests", make_package(bench, 100), "c", 30)


@case
def c_1000(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "C, 1,000 small tests", make_package(bench, 1000), "c", 40)


@case
def cpp_20(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "C++ with bits/stdc++.h, 20 tests", make_package(bench, 20), "cpp", 5)


@case
def python_20(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "Python, 20 tests", make_package(bench, 20), "py", 3)


@case
def java_20(bench: Bench) -> Iterator[Row]:
    yield race_submission(bench, "Java, 20 tests", make_package(bench, 20), "java", 2)


@case
def large_output(bench: Bench) -> Iterator[Row]:
    package = make_loud_package(bench, 10, 20)
    yield race_submission(bench, "10 tests with 20 MB of output each", package, "c", 3, REPEATER)


@case
def calibration(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 20)

    def calibrate(tools: Path) -> Trial:
        def trial() -> float:
            for name in "abc":
                fresh_source(bench, f"package/sols/good/{name}.c", SUMS["c"])
            (package / "tl").unlink()
            seconds, log = timed("bash", tools / "calibreitor.sh", package)
            expect("TL[c]=" in (package / "tl").read_text() and "was waiting" not in log, log)
            return seconds
        return trial

    theirs = calibrate(MOJTOOLS) if MOJTOOLS else None
    yield bench.race("Calibrate 3 solutions on 20 tests", calibrate(OURS), "mojtools", theirs, 8)


@case
def checksum(bench: Bench) -> Iterator[Row]:
    package, sums = make_loud_package(bench, 25, 20), set()

    def summed(tools: Path) -> Trial:
        def trial() -> float:
            seconds, output = timed("bash", tools / "tl-checksum.sh", package)
            sums.add(output)
            expect(len(sums) == 1 and len(output) == 17, f"the checksums differ: {sums}")
            return seconds
        return trial

    yield bench.race("Checksum of 500 MB", summed(OURS), "mojtools", summed(MOJTOOLS) if MOJTOOLS else None, 3)


@case
def scaling(bench: Bench) -> Iterator[Row]:
    def measure(work: str, package: Path, text: str) -> tuple[Row, Row]:
        source = fresh_source(bench, "a.c", text)
        command = ["bash", OURS / "build-and-test.sh", "c", source, package, "y"]
        peak, output = peak_megabytes(*command)
        timed("rm", "-r", output.splitlines()[0])
        expect(output.endswith("Accepted,100p"), output)
        return (bench.race(work, submission(bench, OURS, package, "c", text), warm_up=0),
                Row("  the orchestrator's memory", [peak], "MB", must=64))

    def compare(small: tuple[Row, Row], large: tuple[Row, Row]) -> Iterator[Row]:
        yield from small + large
        growth = [b / a for a, b in zip(small[0].ours, large[0].ours)]
        yield Row("  ten times the work costs", growth, "times", must=11)

    yield from compare(measure("1,000 tests", make_package(bench, 1000, "few"), SUMS["c"]),
                       measure("10,000 tests", make_package(bench, 10000, "many"), SUMS["c"]))
    yield from compare(measure("2 outputs of 20 MB", make_loud_package(bench, 2, 20, "small"), REPEATER),
                       measure("2 outputs of 200 MB", make_loud_package(bench, 2, 200, "large"), REPEATER))
