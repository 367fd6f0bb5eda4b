"""`cagejudge verify` on a real contest: TEST_CONTEST is a folder of ICPC packages, TEST_VERIFYPROBLEM the peer."""
import json
import os
import tempfile
from pathlib import Path
from typing import Iterator

from harness import Bench, Row, Skip, case, expect, timed


@case
def verify_contest(bench: Bench) -> Iterator[Row]:
    if "TEST_CONTEST" not in os.environ:
        raise Skip("TEST_CONTEST names no folder of ICPC packages")
    problems = sorted(path.parent for path in Path(os.environ["TEST_CONTEST"]).glob("*/problem.yaml"))
    peer = os.environ.get("TEST_VERIFYPROBLEM")
    cache, solutions = "", 0

    def again() -> float:
        nonlocal solutions
        seconds, output = timed("cagejudge", "verify", "--json", *problems, env={"XDG_CACHE_HOME": cache})
        statuses = [row["status"] for problem in json.loads(output)["problems"] for row in problem["solutions"]]
        expect(set(statuses) == {"PASS"}, "some solution was not tried")
        solutions = len(statuses)
        return seconds

    def first() -> float:
        nonlocal cache
        cache = tempfile.mkdtemp(dir=bench.folder)
        return again()

    def theirs() -> float:
        """With all the cores too, and without the statements. It fails on rules that we do not check."""
        seconds, output = timed("sh", "-c", '"$@" || true', "sh", peer, "-j", len(os.sched_getaffinity(0)),
                                *problems, "-p", "data", "submissions")
        expect(output.count("Slowest AC runtime:") == len(problems), f"problemtools gave up: {output[-300:]}")
        return seconds

    # A contest takes minutes, so each side runs once.
    row = Row("", [first()], peer="problemtools", theirs=[theirs()] if peer else [], must=2)
    row.work = f"Verify {len(problems)} problems, {solutions} solutions, no cache"
    yield row
    yield Row("Verify them again", [again()], peer="problemtools", theirs=row.theirs)
