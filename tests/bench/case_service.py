"""The server: throughput beside `cagejudge run`, status latency under load, and the queue with no judging."""
import asyncio
import json
import os
import re
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator

from harness import PREFIX, Bench, Row, Skip, case, expect, timed
from packages import SUMS, fresh_source, make_package

CAGEJUDGE = PREFIX / "bin/cagejudge"
POLLERS, POLL_INTERVAL_S = 200, 0.1


@contextmanager
def running(log: Path, sign: str, *command: object) -> Iterator[str]:
    """Yields the group that `sign` captures in what the command prints."""
    with log.open("w") as output, subprocess.Popen([str(word) for word in command], stderr=output) as process:
        try:
            while not (found := re.search(sign, log.read_text())):
                expect(process.poll() is None, log.read_text())
                time.sleep(0.02)
            yield found[1]
        finally:
            process.terminate()


class Api:
    """One kept connection. It costs less than http.client, and shares the cores with what is measured."""

    def __init__(self, port: int, token: str) -> None:
        self.port, self.token = port, token

    async def connect(self) -> "Api":
        api = Api(self.port, self.token)
        api.reader, api.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return api

    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter

    async def call(self, path: str, **body: object) -> Any:
        data = json.dumps(body) if body else ""
        self.writer.write(f"{'POST' if body else 'GET'} /api/{path} HTTP/1.1\r\nHost: bench\r\n"
                          f"Authorization: Bearer {self.token}\r\n"
                          f"Content-Length: {len(data)}\r\n\r\n{data}".encode())
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode()
        answer = await self.reader.readexactly(int(head.partition("Content-Length:")[2].split()[0]))
        expect(head.startswith("HTTP/1.1 20"), answer.decode())
        return json.loads(answer)


@contextmanager
def server(bench: Bench, *options: object) -> Iterator[Api]:
    data = bench.folder / "data"
    token = timed(CAGEJUDGE, "token", "add", "bench", "--data", data)[1].strip()
    with running(bench.folder / "serve.log", r"listening on http://127.0.0.1:(\d+),", CAGEJUDGE, "serve",
                 bench.folder / "problems", "--data", data, "--listen", "127.0.0.1:0", "--rate", 0,
                 *options) as port:
        yield Api(int(port), token)


async def judge_all(api: Api, language: str, sources: list[str]) -> float:
    start, api = time.perf_counter(), await api.connect()
    sent = [await api.call("judge", problem="sum", language=language, code=code, wait=False) for code in sources]
    for submission in sent:
        result = await api.call(f"submissions/{submission['id']}?wait=300")
        expect(result["verdict"] == "Accepted", str(result))
    api.writer.close()
    return time.perf_counter() - start


@case
def served(bench: Bench) -> Iterator[Row]:
    package = make_package(bench, 20, "problems/sum")

    def sources() -> list[Path]:
        return [fresh_source(bench, f"{n}.c", SUMS["c"]) for n in range(20)]

    with server(bench) as api:
        yield bench.race("Serve 20 C submissions of 20 tests",
                         lambda: asyncio.run(judge_all(api, "c", [path.read_text() for path in sources()])),
                         "run in a loop",
                         lambda: sum(timed(CAGEJUDGE, "run", package, path)[0] for path in sources()),
                         must=0.9, warm_up=1)


async def poll(api: Api, path: str, delay: float, times: list[float]) -> None:
    api = await api.connect()
    await asyncio.sleep(delay)
    for _ in range(30):
        start = time.perf_counter()
        await api.call(path)
        times.append(time.perf_counter() - start)
        await asyncio.sleep(POLL_INTERVAL_S)
    api.writer.close()


async def poll_busy_server(api: Api, bench: Bench) -> list[float]:
    """The 99th percentile of each round, in ms. The lanes spin all the while."""
    api, lanes, rounds = await api.connect(), len(os.sched_getaffinity(0)), []
    ids = [(await api.call("judge", problem="sum", language="sh", code="while :; do :; done", wait=False))["id"]
           for _ in range(max(POLLERS, 20 * lanes))]
    for _ in range(bench.rounds):
        times: list[float] = []
        await asyncio.gather(*(poll(api, f"submissions/{id}", bench.random.uniform(0, POLL_INTERVAL_S), times)
                               for id in ids[:POLLERS]))
        rounds.append(sorted(times)[len(times) * 99 // 100] * 1000)
    listed = (await api.call("submissions?limit=1000"))["submissions"]
    expect(any(submission["status"] == "queued" for submission in listed), "the lanes ran out of work")
    api.writer.close()
    return rounds


@case
def status_latency(bench: Bench) -> Iterator[Row]:
    make_package(bench, 1, "problems/sum")
    with server(bench) as api:
        yield Row(f"Status request, 99th percentile, {POLLERS} pollers, all lanes busy",
                  asyncio.run(poll_busy_server(api, bench)), "ms", must=50)


async def carry(api: Api, jobs: int, clients: int = 16) -> float:
    """Guard blocks these sources, so a worker does everything for them but start a cage."""
    async def client() -> None:
        own = await api.connect()
        for _ in range(jobs // clients):
            result = await own.call("judge", problem="sum", language="c", code="int main(void) { fork(); }")
            expect(result["verdict"] == "Compilation Error" and result["guard"], str(result))
        own.writer.close()

    start = time.perf_counter()
    await asyncio.gather(*(client() for _ in range(clients)))
    return jobs / (time.perf_counter() - start)


@case
def queue(bench: Bench) -> Iterator[Row]:
    nats = shutil.which("nats-server", path=os.environ["PATH"] + ":/usr/sbin")
    if nats is None:
        raise Skip("nats-server is not installed")
    bench.put("problems/sum.json", json.dumps({"version": 2, "cases": [{"in": "1 2", "out": "3"}]}))
    with (running(bench.folder / "nats.log", r"client connections on (\S+)\n", nats, "--addr", "127.0.0.1",
                  "--port", -1, "--jetstream", "--store_dir", bench.folder / "nats") as address,
          server(bench, "--nats", address) as api,
          running(bench.folder / "worker.log", "(connected) to", CAGEJUDGE, "worker", "--nats", address,
                  "--lanes", 8, "--lang", "c")):
        asyncio.run(carry(api, 32))
        yield Row("Jobs through HTTP, database, NATS and a worker, with nothing to run",
                  [asyncio.run(carry(api, 800)) for _ in range(bench.rounds)], "jobs/s", more_is_better=True)
