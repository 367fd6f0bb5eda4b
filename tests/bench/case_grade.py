"""A class of 300, with four small C programs each and five tests for each program."""
import csv
import json
import os
import resource
import shutil
from pathlib import Path
from typing import Iterator

from harness import PREFIX, Bench, Row, busy_seconds, case, expect, timed

STUDENTS = 300
TESTS = 5
OPERATORS = {"add.c": "+", "subtract.c": "-", "multiply.c": "*", "remainder.c": "%"}
SOURCE = """#include <stdio.h>

int main(void)
{{
    long {name}, b;

    if (scanf("%ld %ld", &{name}, &b) != 2)
        return 1;
    printf("The answer is %ld\\n", {name} {operator} b{slip});
    return 0;
}}
"""


def put_class(bench: Bench) -> dict[str, int]:
    """No two sources are alike, and one in ten is wrong. Returns each student's total."""
    problems = []
    for file, operator in OPERATORS.items():
        cases = []
        for _ in range(TESTS):
            a, b = bench.random.randrange(1, 10**4), bench.random.randrange(1, 10**4)
            answer = {"+": a + b, "-": a - b, "*": a * b, "%": a % b}[operator]
            cases.append({"input": f"{a} {b}\n", "output": f"is {answer}$"})
        problems.append({"name": file, "deny_list": ["system", "fork"], "test_cases": cases})
    bench.put("class/grade.yaml", json.dumps(problems))
    totals = {}
    for number in range(STUDENTS):
        student = f"s{number:03}"
        totals[student] = 0
        for file, operator in OPERATORS.items():
            right = bench.random.random() >= 0.1
            bench.put(f"class/{student}/{file}",
                      SOURCE.format(name=student, operator=operator, slip="" if right else " + 1"))
            totals[student] += 5 if right else 1
    return totals


def compiler_seconds(sources: list[Path], program: Path) -> float:
    """The CPU time of plain gcc, outside any cage."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for source in sources:
        timed("gcc", source, "-o", program, "-lm")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@case
def grade(bench: Bench) -> Iterator[Row]:
    totals = put_class(bench)
    sources = sorted(bench.folder.glob("class/*/*.c"))
    cores = len(os.sched_getaffinity(0))
    out = bench.folder / "out"

    def trial(judged: int) -> float:
        seconds, text = timed(PREFIX / "bin/cagejudge", "grade", bench.folder / "class", "--out", out, "--json")
        expect(json.loads(text)["judged"] == judged, f"it did not judge {judged} programs")
        with open(out / "summary_class.csv", newline="") as sheet:
            found = {row["student_id"]: int(row["total"]) for row in csv.DictReader(sheet)}
        expect(found == totals, "wrong totals")
        return seconds

    floors, firsts, agains, cpu = [], [], [], []
    for _ in range(bench.rounds):
        shutil.rmtree(out, ignore_errors=True)
        floors.append(compiler_seconds(sources, bench.folder / "program") / cores)
        before = busy_seconds()
        firsts.append(trial(len(sources)))
        cpu.append((busy_seconds() - before) / cores)
        agains.append(trial(0))
    peer = f"gcc / {cores}"
    yield Row(f"Grading {STUDENTS} students x {len(OPERATORS)} programs x {TESTS} tests", firsts, "s", peer, floors,
              must=1 / 1.3, note="against gcc's own CPU time for each core")
    yield Row("  the machine's CPU time for each core", cpu, "s", peer, floors)
    yield Row("  again, with nothing changed", agains, "s", peer, floors, must=50 / 1.3)
