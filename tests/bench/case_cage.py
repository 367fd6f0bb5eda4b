"""One caged run: its cost, and how truly it is measured."""
import contextlib
import json
import os
import shutil
import statistics
import time
from pathlib import Path
from typing import Any, Iterator, Optional

from harness import Bench, Row, Trial, busy_seconds, case, expect, timed

ISOLATE = os.environ.get("ISOLATE")
RUNS = 1000
KNOWN_COST = """#include <stdlib.h>
int main(int argc, char **argv) {
    volatile char *held = malloc((atol(argv[2]) << 20) + 1);
    volatile unsigned long state = argc;
    for (long i = 0; i < atol(argv[2]) << 20; i += 4096) held[i] = 1;
    for (long i = atol(argv[1]) * 100000; i > 0; i--) state = state * 6364136223846793005UL % 1000000007 + 1;
}
"""


def build(bench: Bench, text: str) -> Path:
    program = bench.put("bin/program.c", text).with_suffix("")
    timed("gcc", "-O2", "-static", program.with_suffix(".c"), "-o", program)
    return program


def boxed(program: Path, *arguments: object, repeat: int = 1) -> list[object]:
    return ["cagejudge", "box", *(["--repeat", repeat] if repeat > 1 else []), "--memory", 512, "--json",
            "--dir", program.parent, "--", f"/tmp/bin/{program.name}", *arguments]


@contextlib.contextmanager
def isolated(program: Path) -> Iterator[Optional[list[str]]]:
    """The start of a command that runs in a box that is already made."""
    if ISOLATE is None:
        yield None
        return
    shutil.copy(program, Path(timed(ISOLATE, "--init")[1].strip()) / "box")
    yield [ISOLATE, "--silent", "--run"]
    timed(ISOLATE, "--cleanup")


def spawn(*command: object) -> Any:
    words = [str(word) for word in command]
    _, status, usage = os.wait4(os.posix_spawnp(words[0], words, os.environ), 0)
    expect(status == 0, f"{command} failed")
    return usage


def each_ms(runs: int, *command: object) -> Trial:
    def trial() -> float:
        start = time.perf_counter()
        for _ in range(runs):
            spawn(*command)
        return (time.perf_counter() - start) * 1000 / runs
    return trial


@case
def caged_run(bench: Bench) -> Iterator[Row]:
    program = build(bench, "int main(void) { return 0; }\n")
    cpu_ms = []

    def ours() -> float:
        before = busy_seconds()
        seconds, _ = timed(*boxed(program, repeat=RUNS))
        cpu_ms.append((busy_seconds() - before) * 1000 / RUNS)
        return seconds * 1000 / RUNS

    work = "One caged run, sustained"
    with isolated(program) as isolate:
        theirs = each_ms(300, *isolate, "--", "program") if isolate else None
        yield bench.race(work, ours, "isolate", theirs, 2, "ms", warm_up=1)
    bwrap = each_ms(100, "bwrap", "--unshare-all", "--ro-bind", program.parent, "/bin", "/bin/program")
    yield bench.race(work, ours, "bwrap", bwrap, unit="ms", warm_up=0)
    yield bench.race(work, ours, "fork+exec", each_ms(RUNS, program), unit="ms", warm_up=0)
    yield Row("  CPU time of the whole machine, per run", cpu_ms, "ms")
    yield bench.race("cagejudge box, started for one run", lambda: timed(*boxed(program))[0] * 1000,
                     "bwrap", bwrap, unit="ms")


@case
def accuracy(bench: Bench) -> Iterator[Row]:
    program, meta = build(bench, KNOWN_COST), bench.folder / "meta"
    with isolated(program) as isolate:
        for work, megabytes in (0, 0), (10, 0), (200, 0), (0, 200):
            cpu: dict[str, list[float]] = {"ours": [], "bare": [], "isolate": []}
            peak: dict[str, list[float]] = {"ours": [], "bare": [], "isolate": []}
            for _ in range(7 * bench.rounds):
                run = json.loads(timed(*boxed(program, work, megabytes))[1])
                cpu["ours"].append(run["cpu_ms"])
                peak["ours"].append(run["memory_kb"] / 1024)
                usage = spawn(program, work, megabytes)
                cpu["bare"].append((usage.ru_utime + usage.ru_stime) * 1000)
                peak["bare"].append(usage.ru_maxrss / 1024)
                if isolate:
                    spawn(*isolate, f"--meta={meta}", "--", "program", work, megabytes)
                    told = dict(line.split(":") for line in meta.read_text().split())
                    cpu["isolate"].append(float(told["time"]) * 1000)
                    peak["isolate"].append(int(told["max-rss"]) / 1024)
            name, unit, samples = ("Peak memory", "MB", peak) if megabytes else ("CPU time", "ms", cpu)
            median = {who: statistics.median(values) for who, values in samples.items() if values}
            note = f"off by {median['ours'] - median['bare']:+.2f} {unit}"
            if isolate:
                note += f"; isolate by {median['isolate'] - median['bare']:+.2f}"
            yield Row(f"{name} reported", samples["ours"], unit, "uncaged", samples["bare"], note=note)
