"""What the cases share. A case is a function in a file named case_*.py, marked with @case, that yields rows."""
import os
import random
import statistics
import subprocess
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator, Optional, Union

PREFIX = Path(os.environ.get("PREFIX", "/usr/local"))
Trial = Callable[[], float]


class Skip(Exception):
    """The case cannot run here, for the reason given."""


class WrongResult(Exception):
    """A timed program did not do its job, so its time does not count."""


@dataclass
class Row:
    """Samples of ours and, in step with them, of what we are compared with."""

    work: str
    ours: list[float]
    unit: str = "s"
    peer: str = ""
    theirs: list[float] = field(default_factory=list)
    must: Optional[float] = None  # the least ratio theirs/ours; with no peer, a bound on our own figure
    more_is_better: bool = False
    note: str = ""

    def ratios(self) -> list[float]:
        return sorted(a / b if self.more_is_better else b / a for a, b in zip(self.ours, self.theirs))

    def reached(self) -> Optional[bool]:
        if self.must is None or (self.peer and not self.theirs):
            return None
        if self.peer:
            return statistics.median(self.ratios()) >= self.must
        ours = statistics.median(self.ours)
        return ours >= self.must if self.more_is_better else ours <= self.must


@dataclass
class Bench:
    """One case's empty folder, seeded generator and number of rounds."""

    folder: Path
    random: random.Random
    rounds: int

    def put(self, name: str, content: Union[str, bytes], executable: bool = False) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        path.chmod(0o755 if executable else 0o644)
        return path

    def race(self, work: str, ours: Trial, peer: str = "", theirs: Optional[Trial] = None,
             must: Optional[float] = None, unit: str = "s", warm_up: int = 2) -> Row:
        """Alternates the two, so that both meet the same machine. A peer slower than 10 s runs once."""
        row = Row(work, [], unit, peer, must=must)
        for _ in range(warm_up):
            ours()
        for _ in range(self.rounds):
            row.ours.append(ours())
            if theirs is not None:
                slow = unit == "s" and row.theirs and row.theirs[0] > 10
                row.theirs.append(row.theirs[0] if slow else theirs())
        return row


Case = Callable[[Bench], Iterator[Row]]
CASES: dict[str, Case] = {}


def case(function: Case) -> Case:
    CASES[function.__name__.replace("_", "-")] = function
    return function


def expect(condition: object, what: str) -> None:
    if not condition:
        raise WrongResult(what)


def timed(*command: object, env: Optional[dict[str, str]] = None, status: int = 0) -> tuple[float, str]:
    """Seconds and standard output of a command that must exit with `status`."""
    start = time.perf_counter()
    done = subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL, capture_output=True,
                          env={**os.environ, **(env or {})}, text=True, errors="replace")
    seconds = time.perf_counter() - start
    said = done.stdout[-300:] + done.stderr[-300:]
    expect(done.returncode == status, f"{command}: exit {done.returncode}: {said}")
    return seconds, done.stdout


def peak_megabytes(*command: object) -> tuple[float, str]:
    """The peak resident size of a command and of the children it waits for, which caged runs are not."""
    _, output = timed("time", "-f", "%M", "-o", "/dev/stdout", *command)
    *lines, peak = output.splitlines()
    return int(peak) / 1024, "\n".join(lines)


def busy_seconds() -> float:
    """CPU time spent by the whole machine so far, kernel threads included."""
    user, nice, system, _, _, irq, softirq = map(int, Path("/proc/stat").read_text().split()[1:8])
    return (user + nice + system + irq + softirq) / os.sysconf("SC_CLK_TCK")
