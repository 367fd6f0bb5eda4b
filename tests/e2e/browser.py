"""Headless Chromium for the tests of our pages, driven over its DevTools pipe.

As a command, it opens one page and prints the value of each expression on a line, a string as it is and
anything else as JSON. A test with more steps imports Browser.
"""

import argparse
import base64
import json
import os
import pathlib
import shutil
import signal
import subprocess
import tempfile
import time
from typing import Any

CHROMIUM = os.environ.get("TEST_CHROMIUM", "chromium")
FLAGS = [
    "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
    "--disable-component-update", "--disable-sync", "--remote-debugging-pipe", "--hide-scrollbars",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
DEADLINE_SECONDS = 300


class Browser:
    def __init__(self, width: int = 1100, dark: bool = False) -> None:
        # Chromium's socket path must be short, which a test's TMPDIR is not.
        self.profile = tempfile.mkdtemp(dir="/tmp")
        flags = FLAGS + [f"--user-data-dir={self.profile}"] + (["--no-sandbox"] if os.geteuid() == 0 else [])
        # It reads commands from descriptor 3 and answers on 4.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", CHROMIUM, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, env={**os.environ, "TMPDIR": self.profile})
        self.unread = b""
        self.calls = 0
        self.events: list[dict[str, Any]] = []
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        self.call("Page.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": "dark" if dark else "light"}])

    def __enter__(self) -> "Browser":
        return self

    def __exit__(self, *_: object) -> None:
        # Chromium exits when its pipe closes.
        self.process.communicate()
        shutil.rmtree(self.profile, ignore_errors=True)

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            chunk = os.read(self.process.stdout.fileno(), 1 << 20)
            if not chunk:
                raise RuntimeError("Chromium has exited")
            self.unread += chunk
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def call(self, method: str, **params: Any) -> Any:
        assert self.process.stdin
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (message := self.receive()).get("id") != self.calls:
            self.events.append(message)
        if "error" in message:
            raise RuntimeError(f"{method}: {message['error']}")
        return message["result"]

    def open(self, page: str) -> None:
        """Takes a URL or a file's path, and returns once the page has loaded."""
        self.events.clear()
        answer = self.call("Page.navigate", url=page if "://" in page else pathlib.Path(page).resolve().as_uri())
        if "errorText" in answer:
            raise RuntimeError(f"{page}: {answer['errorText']}")
        while not any(event.get("method") == "Page.loadEventFired" for event in self.events):
            self.events.append(self.receive())

    def evaluate(self, expression: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, awaitPromise=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(f"{expression}: {answer['result'].get('description')}")
        return answer["result"].get("value")

    def wait_until(self, expression: str, seconds: float = 60) -> None:
        deadline = time.monotonic() + seconds
        while not self.evaluate(expression):
            if time.monotonic() > deadline:
                raise RuntimeError(f"still not true: {expression}")
            time.sleep(0.05)

    def screenshot(self, path: str) -> None:
        size = self.call("Page.getLayoutMetrics")["cssContentSize"]
        clip = {**size, "height": min(size["height"], 4000), "scale": 1}
        image = self.call("Page.captureScreenshot", captureBeyondViewport=True, clip=clip)
        pathlib.Path(path).write_bytes(base64.b64decode(image["data"]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("page", help="a file or a URL")
    parser.add_argument("expressions", nargs="*", help="JavaScript")
    parser.add_argument("--width", type=int, default=1100)
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--screenshot", metavar="PNG", help="taken after the expressions")
    arguments = parser.parse_intermixed_args()
    signal.alarm(DEADLINE_SECONDS)
    with Browser(arguments.width, arguments.dark) as browser:
        browser.open(arguments.page)
        for expression in arguments.expressions:
            value = browser.evaluate(expression)
            print(value if isinstance(value, str) else json.dumps(value))
        if arguments.screenshot:
            browser.screenshot(arguments.screenshot)


if __name__ == "__main__":
    main()
