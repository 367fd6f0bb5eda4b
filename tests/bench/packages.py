"""Seeded MOJ packages, and timed calls of either implementation's scripts."""
import os
import shutil
from pathlib import Path
from typing import Optional

from harness import PREFIX, Bench, Row, Trial, expect, timed

OURS = PREFIX / "share/cagejudge/mojtools"
MOJTOOLS = Path(os.environ["MOJTOOLS_SRC"]) if os.environ.get("MOJTOOLS_SRC") else None

# Each adds two numbers. NONCE makes every timed source one that was never seen before.
SUMS = {
    "c": '#include <stdio.h>\nlong nonce = NONCE;\n'
         'int main(void) { long a, b; scanf("%ld %ld", &a, &b); printf("%ld\\n", a + b); }\n',
    "cpp": '#include <bits/stdc++.h>\nusing namespace std;\nlong nonce = NONCE;\n'
           'int main() { long a, b; cin >> a >> b; cout << a + b << "\\n"; }\n',
    "py": "nonce = NONCE\nprint(sum(map(int, input().split())))\n",
    "java": "public class Main { static int nonce = NONCE; public static void main(String[] arguments) {\n"
            "java.util.Scanner in = new java.util.Scanner(System.in);\n"
            "System.out.println(in.nextLong() + in.nextLong()); } }\n",
}


def make_package(bench: Bench, tests: int, name: str = "package") -> Path:
    bench.put(f"{name}/conf", "ULIMITS[-u]=10000\nALLOWPARALLELTEST=y\n")
    bench.put(f"{name}/tl", "TL[default]=20\n")
    for n in range(tests):
        a, b = bench.random.randrange(10**9), bench.random.randrange(10**9)
        add_test(bench, n, f"{a} {b}\n", f"{a + b}\n", name)
    return bench.folder / name


def add_test(bench: Bench, number: int, given: str, answer: str, package: str = "package") -> None:
    bench.put(f"{package}/tests/input/t{number:05}", given)
    bench.put(f"{package}/tests/output/t{number:05}", answer)


def fresh_source(bench: Bench, name: str, text: str) -> Path:
    return bench.put(name, text.replace("NONCE", str(bench.random.randrange(10**9))))


def submit(tools: Path, language: str, source: Path, package: Path, env: Optional[dict[str, str]] = None) -> float:
    seconds, output = timed("bash", tools / "build-and-test.sh", language, source, package, "y", env=env)
    work, *_, verdict = output.splitlines()
    expect(verdict.startswith("Accepted") and (Path(work) / "report.html").is_file(), f"{tools}: {verdict}")
    shutil.rmtree(work)
    return seconds


def submission(bench: Bench, tools: Path, package: Path, language: str, text: str = "",
               env: Optional[dict[str, str]] = None) -> Trial:
    name, text = f"Main.{language}", text or SUMS[language]
    return lambda: submit(tools, language, fresh_source(bench, name, text), package, env)


def race_submission(bench: Bench, work: str, package: Path, language: str, must: Optional[float], text: str = "",
                    env: Optional[dict[str, str]] = None) -> Row:
    theirs = submission(bench, MOJTOOLS, package, language, text, env) if MOJTOOLS else None
    return bench.race(work, submission(bench, OURS, package, language, text, env), "mojtools", theirs, must)
