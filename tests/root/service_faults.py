"""Submits while things break, then checks that each acknowledged submission has one result, and the right one.

It runs as root in network and mount namespaces of its own; the servers and workers run as TEST_ACCOUNT.
"""
import argparse
import errno
import http.client
import json
import os
import pwd
import random
import shutil
import sqlite3
import subprocess
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any, Callable

ACCOUNT = pwd.getpwnam(os.environ["TEST_ACCOUNT"])
AS_ACCOUNT = ["setpriv", "--reuid", ACCOUNT.pw_name, "--regid", str(ACCOUNT.pw_gid), "--init-groups", "--"]
HTTP_PORT, NATS_PORT, LEASE_S, WORKERS, STUCK_S = 8080, 4222, 2, 2, 180
CHANCE = random.Random(9)


def shell(command: str) -> str:
    return subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE, text=True).stdout.strip()


class Daemon:
    def __init__(self, name: str, command: str, prefix: str = "") -> None:
        self.name = name
        self.command = prefix.split() + AS_ACCOUNT + command.split()
        self.start()

    def start(self) -> None:
        places = {"HOSTNAME": self.name, "XDG_CACHE_HOME": f"{Path.cwd()}/disk/{self.name}",
                  "TMPDIR": f"{Path.cwd()}/disk"}
        with open(f"{self.name}.log", "a") as log:
            self.process = subprocess.Popen(self.command, stdout=log, stderr=log, env=os.environ | places)

    def kill(self) -> None:
        assert self.process.poll() is None, f"{self.name} ended by itself, with {self.process.returncode}"
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        time.sleep(CHANCE.uniform(0, 0.2))
        self.start()


class Trial:
    def __init__(self, count: int, rounds: int) -> None:
        self.count, self.rounds, self.share = count, rounds, count // rounds
        self.moved_at = time.monotonic()
        self.daemons: list[Daemon] = []
        self.acknowledged: dict[int, int] = {}
        self.tally: Counter[str] = Counter()
        self.stopped = threading.Event()
        self.allowed = 0
        self.token = shell(" ".join(AS_ACCOUNT) + " cagejudge token add ada --data disk/data")

    def start(self, name: str, command: str, prefix: str = "") -> None:
        self.daemons.append(Daemon(name, command, prefix))

    def wait_until(self, condition: Callable[[], object]) -> None:
        while not condition():
            assert time.monotonic() < self.moved_at + STUCK_S and not self.stopped.is_set(), f"stuck: {self.tally}"
            time.sleep(0.05)

    def call(self, path: str, body: Any = None, key: str = "none") -> Any:
        """None if the server is away, or cannot store."""
        connection = http.client.HTTPConnection("127.0.0.1", HTTP_PORT, timeout=60)
        try:
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None,
                               {"Authorization": f"Bearer {self.token}", "Idempotency-Key": key})
            response = connection.getresponse()
            answer = json.load(response)
        except (OSError, http.client.HTTPException):
            return None
        finally:
            connection.close()
        assert response.status in (200, 202, 503), answer
        if response.status != 503:
            return answer
        self.tally["refusals"] += 1
        return None

    def submit(self, number: int) -> None:
        body = {"problem": "sum", "language": "sh", "wait": False,
                "code": f"read a b; echo $((a + b + {number % 2})) # {number} {'x' * 3000}"}

        def attempt() -> bool:
            answer = number < self.allowed and self.call("/api/judge", body, str(number))
            if answer:
                self.acknowledged[number] = answer["id"]
                self.moved_at = time.monotonic()
            return bool(answer)
        self.wait_until(attempt)

    def done(self) -> int:
        """How many, counted from the first, have a result."""
        while self.tally["seen"] in self.acknowledged:
            number = self.tally["seen"]
            answer = self.call(f"/api/submissions/{self.acknowledged[number]}")
            if not answer or answer["status"] != "done":
                break
            assert answer["verdict"] == ("Accepted", "Wrong Answer")[number % 2], answer
            self.tally["seen"] += 1
            self.moved_at = time.monotonic()
        return self.tally["seen"]

    def run(self, fault: Callable[["Trial"], None]) -> None:
        """Each round lets in a share of the submissions, and breaks something while they are under way."""
        with ThreadPoolExecutor(4) as pool:
            try:
                submitted = pool.map(self.submit, range(self.count))
                for number in range(1, self.rounds + 1):
                    self.allowed = self.count * number // self.rounds
                    fault(self)
                list(submitted)
                self.wait_until(lambda: self.done() == self.count)
            finally:
                self.stopped.set()

    def check(self) -> None:
        database = sqlite3.connect("disk/data/cagejudge.db")
        ids = sorted(self.acknowledged.values())
        assert [row[0] for row in database.execute("SELECT id FROM submissions ORDER BY 1")] == ids
        assert [row[0] for row in database.execute("SELECT submission_id FROM results ORDER BY 1")] == ids
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        again, = database.execute("SELECT count(*) FROM results WHERE deliveries > 1").fetchone()
        hosts = dict(database.execute("SELECT host, count(*) FROM results GROUP BY 1").fetchall())
        print(f"{len(ids)} submissions with one right result each; {again} delivered again;", hosts,
              dict(self.tally))


def kill(trial: Trial) -> None:
    """Each in turn, in a random order and at random moments, while a backlog builds."""
    trial.wait_until(lambda: trial.done() >= (trial.allowed - trial.share) * 0.9)
    for victim in CHANCE.sample(trial.daemons, len(trial.daemons)):
        time.sleep(CHANCE.uniform(0.05, 0.7))
        victim.restart()
        trial.tally[f"kills of {victim.name}"] += 1


def fill_disk(trial: Trial) -> None:
    """Until the server has had to refuse. Its log of writes is emptied first, or that would have room to spare."""
    trial.allowed, share = len(trial.acknowledged), trial.allowed
    trial.wait_until(lambda: trial.call("/api/me"))
    trial.allowed = (trial.allowed + share) // 2
    trial.wait_until(lambda: len(trial.acknowledged) >= trial.allowed)
    with closing(sqlite3.connect("disk/data/cagejudge.db", timeout=30)) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    before = trial.tally["refusals"]
    with open("disk/filler", "wb", buffering=0) as filler:
        def is_full_and_refusing() -> bool:
            try:
                while filler.write(bytes(1 << 16)):
                    pass
            except OSError as error:
                assert error.errno == errno.ENOSPC
            trial.allowed = share
            return trial.tally["refusals"] > before + 40
        trial.wait_until(is_full_and_refusing)
        assert trial.call(f"/api/submissions/{trial.acknowledged[0]}"), "a full disk must not stop reading"
    os.remove("disk/filler")
    trial.tally["full disks"] += 1
    # nats-server turns JetStream off when a write fails, until it is started again.
    for daemon in trial.daemons:
        if daemon.name == "nats":
            daemon.restart()


def partition(trial: Trial) -> None:
    """Cuts a worker off for longer than its lease, while it has work."""
    worker = trial.tally["partitions"] % WORKERS
    trial.wait_until(lambda: len(trial.acknowledged) >= trial.allowed)
    trial.wait_until(lambda: trial.done() > trial.allowed - trial.share * 0.9)
    shell(f"ip link set hub{worker} down")
    trial.wait_until(lambda: trial.done() >= trial.allowed)
    shell(f"ip link set hub{worker} up")
    trial.tally["partitions"] += 1


def network_for(worker: int) -> tuple["subprocess.Popen[bytes]", str]:
    """A namespace that lasts while its holder's input is open, and the prefix that runs a command in it."""
    holder = subprocess.Popen(["unshare", "--net", "sh", "-c", "echo; read _"], stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE)
    assert holder.stdout and holder.stdout.readline()
    inside = f"nsenter --net=/proc/{holder.pid}/ns/net"
    shell(f"ip link add hub{worker} type veth peer name spoke netns {holder.pid} && "
          f"ip address add 10.9.{worker}.1/24 dev hub{worker} && ip link set hub{worker} up && "
          f"{inside} ip address add 10.9.{worker}.2/24 dev spoke && {inside} ip link set spoke up")
    return holder, inside


def prepare() -> None:
    assert "UP" not in shell("ip -o link"), "run this under unshare --net --mount"
    shell("ip link set lo up && mkdir disk problems && mount -t tmpfs -o size=96m tmpfs disk")
    shutil.chown("disk", ACCOUNT.pw_uid)
    Path("problems/sum.json").write_text(json.dumps({"version": 2, "cases": [{"in": "1 2\n", "out": "3\n"}]}))
    Path("secret").write_text("sesame\n")


def main() -> None:
    faults = {"kill": kill, "disk": fill_disk, "partition": partition}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fault", choices=faults)
    parser.add_argument("--workers", action="store_true", help="judge through NATS")
    parser.add_argument("--count", type=int, default=120)
    parser.add_argument("--rounds", type=int, default=2)
    options = parser.parse_args()
    prepare()
    trial = Trial(options.count, options.rounds)
    networks = [network_for(worker) for worker in range(WORKERS * options.workers)]
    queue = f"--nats-credentials secret --lease {LEASE_S} --nats nats://127.0.0.1:{NATS_PORT}" * options.workers
    try:
        if options.workers:
            trial.start("nats", f"nats-server --port {NATS_PORT} --auth sesame --jetstream --store_dir disk/nats")
        trial.start("server", f"cagejudge serve problems --data disk/data --listen 127.0.0.1:{HTTP_PORT} --rate 0 "
                    + queue)
        for worker, (_, inside) in enumerate(networks):
            trial.start(f"worker{worker}", "cagejudge worker --lanes 1 --lang sh --nats-credentials secret "
                        f"--nats nats://10.9.{worker}.1:{NATS_PORT}", inside)
        trial.run(faults[options.fault])
        assert all(daemon.process.poll() is None for daemon in trial.daemons), "one ended by itself"
    finally:
        for daemon in trial.daemons:
            daemon.process.kill()
            daemon.process.wait()
    trial.check()


if __name__ == "__main__":
    main()
