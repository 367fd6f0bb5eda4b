"""The built-in checkers, each on 100 MB."""
import json
from typing import Any, Iterator

from harness import PREFIX, Bench, Row, case, expect, peak_megabytes, timed

MEGABYTES = 100
NUMBER = r"\d++\.\d++"
FIELD_RULES = [">=0", {"type": "float"}, {"type": "token"}, "*"]
# Each checker and the form of its output. Only exact gets the expected bytes, which all accept without parsing.
CHECKERS: list[tuple[dict[str, Any], str]] = [
    ({"type": "exact"}, "same"),
    ({"type": "trim"}, "padded"),
    ({"type": "token"}, "crlf"),
    ({"type": "lines"}, "crlf"),
    ({"type": "unordered_lines"}, "shuffled"),
    ({"type": "float"}, "nearby"),
    ({"type": "range", "expr": "[0,1000]"}, "same"),
    ({"type": "regex", "pattern": rf"(?:{NUMBER}\s*+)*+"}, "same"),
    ({"type": "fields", "rules": FIELD_RULES}, "crlf"),
]


def put_outputs(bench: Bench) -> None:
    """Rows of four numbers with six decimals."""
    rows = [[bench.random.uniform(0, 999) for _ in range(4)] for _ in range(23000)]
    lines = [" ".join(f"{number:.6f}" for number in row) + "\n" for row in rows]
    block = "".join(lines)
    copies = MEGABYTES * 10**6 // len(block) + 1
    bench.put("same", block * copies)
    bench.put("padded", "\n" + block * copies + "\n")
    bench.put("crlf", block.replace("\n", "\r\n") * copies)
    bench.put("shuffled", "".join(reversed(lines)) * copies)
    bench.put("nearby", "".join(" ".join(f"{number:.7f}" for number in row) + "\n" for row in rows) * copies)


@case
def checkers(bench: Bench) -> Iterator[Row]:
    put_outputs(bench)
    source = bench.put("copy.sh", "exec cat\n")
    for checker, output in CHECKERS:
        limits = {"output_limit_kb": 200000, "time_limit_ms": 20000}
        test = {"in_file": output, "out_file": "same", "checker": checker}
        suite = bench.put("suite.json", json.dumps({"version": 2, "defaults": limits, "cases": [test]}))
        command = [PREFIX / "bin/cagejudge", "run", "--json", suite, source]

        def trial() -> float:
            seconds, text = timed(*command)
            result = json.loads(text)
            expect(result["verdict"] == "Accepted", text)
            return float(MEGABYTES / (seconds - result["tests"][0]["wall_ms"] / 1000))

        yield Row(f"Checker {checker['type']}, {MEGABYTES} MB", [trial() for _ in range(bench.rounds)], "MB/s",
                  must=200, more_is_better=True, note="all of the command's time but the submission's")
        # A pattern needs the whole output mapped.
        yield Row("  the orchestrator's memory", [peak_megabytes(*command)[0]], "MB",
                  must=None if checker["type"] == "regex" else 32)
