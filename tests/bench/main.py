"""Runs the benchmark's cases and prints their rows."""
import argparse
import dataclasses
import fnmatch
import importlib
import json
import random
import statistics
import sys
import tempfile
from pathlib import Path

from harness import CASES, Bench, Row, Skip, WrongResult

LINE = "{:<50} {:>13} {:>24} {:>21}  {}"


def figure(values: list[float], unit: str) -> str:
    median = statistics.median(values)
    return f"{median:.0f} {unit}" if median >= 100 else f"{median:.3g} {unit}"


def show(row: Row) -> str:
    ratios = row.ratios()
    ratio = f"{statistics.median(ratios):.3g}x ({ratios[0]:.3g}-{ratios[-1]:.3g})" if ratios else ""
    peer = f"{row.peer} {figure(row.theirs, row.unit) if row.theirs else 'absent'}" if row.peer else ""
    bound = f"{row.must:.3g}{'x' if row.peer else ' ' + row.unit}" if row.must is not None else ""
    target = {None: "", True: f"meets {bound} ", False: f"MISSES {bound} "}[row.reached()]
    return LINE.format(row.work, figure(row.ours, row.unit), peer, ratio, target + row.note).rstrip()


def main() -> int:
    for path in sorted(Path(__file__).parent.glob("case_*.py")):
        importlib.import_module(path.stem)
    parser = argparse.ArgumentParser(
        prog="make bench ARGS=", description="Peers are named by ISOLATE (a setuid isolate) and MOJTOOLS_SRC.",
        epilog="Cases: " + " ".join(CASES))
    parser.add_argument("cases", nargs="*", default=["*"], metavar="GLOB")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: a fresh one")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    picked = [name for name in CASES if any(fnmatch.fnmatch(name, glob) for glob in options.cases)]
    if not picked or options.rounds < 1:
        parser.error("no case matches, or no rounds")

    table = sys.stderr if options.json else sys.stdout
    rows, failures = [], 0
    print(LINE.format(f"Seed {options.seed}; medians of {options.rounds}", "cagejudge", "peer", "ratio (spread)",
                      ""), file=table)
    for name in picked:
        with tempfile.TemporaryDirectory(dir=Path.home()) as folder:
            try:
                bench = Bench(Path(folder), random.Random(f"{options.seed} {name}"), options.rounds)
                for row in CASES[name](bench):
                    print(show(row), file=table, flush=True)
                    rows.append({"case": name, **dataclasses.asdict(row), "ratios": row.ratios(),
                                 "reached": row.reached()})
            except (Skip, WrongResult) as reason:
                failures += isinstance(reason, WrongResult)
                print(f"{name}: {'skipped' if isinstance(reason, Skip) else 'FAILED'}: {reason}", file=table)
    if options.json:
        print(json.dumps({"seed": options.seed, "rows": rows}, indent=1))
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
