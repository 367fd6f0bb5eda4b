"""Kills callers of the cage at random moments, and outwaits all that they started.

killed.py kill ROUNDS LONGEST_MS COMMAND...
killed.py soak RUNS CAGEJUDGE...
"""
import ctypes
import json
import os
import random
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PR_SET_CHILD_SUBREAPER = 36
CHUNK = 200
chance = random.Random(1)


def start(command: list[str]) -> subprocess.Popen[bytes]:
    return subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, start_new_session=True)


def kill_at_random(command: list[str], longest_ms: int) -> None:
    caller = start(command)
    time.sleep(chance.random() ** 2 * longest_ms / 1000)
    chance.choice([os.kill, os.killpg])(caller.pid, signal.SIGKILL)
    assert caller.wait() == -signal.SIGKILL, "the command ended by itself"


def assert_nothing_is_left() -> None:
    signal.alarm(20)
    try:
        while True:
            os.wait()
    except ChildProcessError:
        signal.alarm(0)
    subprocess.run(["bash", "-c", "nothing_is_left"], check=True)


def completed_runs(caller: subprocess.Popen[bytes]) -> int:
    output = caller.communicate()[0]
    assert caller.returncode == 0, output
    return int(json.loads(output)["runs"])


def children(pid: int) -> list[int]:
    return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


def status(pid: int, key: str) -> list[str]:
    return Path(f"/proc/{pid}/status").read_text().split(f"\n{key}:")[1].split("\n")[0].split()


def keeper_state(caller: int) -> tuple[int, int]:
    """Its own memory in KiB, and its descriptors but for the two that it holds for each sandbox."""
    keeper = children(caller)[0]
    if Path("/sys/fs/cgroup/cgroup.controllers").exists():
        keeper = children(keeper)[0]
    return int(status(keeper, "RssAnon")[0]), len(os.listdir(f"/proc/{keeper}/fd")) - 2 * len(children(keeper))


def sample_at_rest(caller: subprocess.Popen[bytes]) -> tuple[int, int] | None:
    """With its caller stopped, the keeper soon has nothing to do. None if the lane is not there."""
    caller.send_signal(signal.SIGSTOP)
    try:
        states: list[tuple[int, int]] = []
        while len(states) < 5 or len(set(states[-5:])) > 1:
            time.sleep(0.01)
            states.append(keeper_state(caller.pid))
        return states[-1]
    except (OSError, IndexError):
        return None
    finally:
        caller.send_signal(signal.SIGCONT)


def steady_lane(box: list[str], runs: int) -> int:
    caller = start([*box, str(runs), "true"])
    samples = []
    while caller.poll() is None:
        time.sleep(max(runs / 100_000, 0.1))
        samples.append(sample_at_rest(caller))
    # The first may be of a lane that is starting, and the last of one that is ending.
    steady = [sample for sample in samples if sample is not None][1:-1]
    assert len(steady) >= 2, "too few runs to sample"
    half = len(steady) // 2
    early, late = (tuple(min(column) for column in zip(*part)) for part in (steady[:half], steady[half:]))
    print(f"keeper (KiB, descriptors): {early} early, {late} late, of {len(steady)} samples")
    assert early == late
    return completed_runs(caller)


def troubled_lane(box: list[str], runs: int) -> int:
    done = kills = 0
    while done < runs:
        done += completed_runs(start([*box, str(CHUNK), "true"]))
        kill_at_random([*box, "1000000", "true"], 100)
        kills += 1
    print(f"{kills} callers killed")
    return done


def soak(runs: int, cagejudge: list[str]) -> None:
    box = [*cagejudge, "box", "--json", "--repeat"]
    with ThreadPoolExecutor() as pool:
        lanes = [pool.submit(lane, box, runs // 2) for lane in (steady_lane, troubled_lane)]
    print(f"{sum(lane.result() for lane in lanes)} runs completed")
    assert_nothing_is_left()


def main() -> None:
    # Orphans come to us, so having no child means that no process is left.
    assert ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    if sys.argv[1] == "soak":
        soak(int(sys.argv[2]), sys.argv[3:])
        return
    for _ in range(int(sys.argv[2])):
        kill_at_random(sys.argv[4:], int(sys.argv[3]))
        # Now, since the next lane would clear away what this one left.
        assert_nothing_is_left()


main()
