"""A stand-in for MOJ's server, on loopback, that a test drives through a folder.

    port              written once it listens
    packages/ID/      what it serves
    orders/*.json     answers to heartbeats, one each, in name order
    posts/NAME.jsonl  what was posted to /judge/NAME
"""
import http.server
import io
import json
import pathlib
import sys
import tarfile
import threading
import urllib.parse

FOLDER = pathlib.Path(sys.argv[1])
LOCK = threading.Lock()


def next_order(heartbeat: dict[str, int]) -> object:
    for path in sorted(FOLDER.glob("orders/*.json"))[:1]:
        order = json.loads(path.read_text())
        if "command" in order or heartbeat["free_slots"] >= max(1, len(order.get("assigned", []))):
            path.unlink()
            return order
    return {}


class Handler(http.server.BaseHTTPRequestHandler):
    def answer(self, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def do_GET(self) -> None:
        url = urllib.parse.urlsplit(self.path)
        name = urllib.parse.parse_qs(url.query)["id"][0]
        package = FOLDER / "packages" / name
        if url.path.endswith("/package-meta"):
            self.answer(json.dumps({"exists": package.is_dir(), "checksum": "0123456789abcdef"}).encode())
            return
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:gz") as tar:
            tar.add(package, arcname="package")
        self.answer(archive.getvalue())

    def do_POST(self) -> None:
        name = self.path.rsplit("/", 1)[1]
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        with LOCK:
            reply = next_order(body) if name == "heartbeat" else {"success": True}
            with open(FOLDER / "posts" / f"{name}.jsonl", "a") as log:
                log.write(json.dumps(body) + "\n")
        self.answer(json.dumps(reply).encode())

    def log_message(self, *_: object) -> None:
        pass


if __name__ == "__main__":
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    (FOLDER / "port").write_text(str(server.server_port))
    server.serve_forever()
