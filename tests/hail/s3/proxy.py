"""A proxy on 127.0.0.1 that stands before a real S3 server, and makes things go wrong.

Usage: proxy.py DIRECTORY UPSTREAM_PORT SECRET_KEY

It writes its port to DIRECTORY/port, and that of a socket which refuses connections to
DIRECTORY/dead-port. Each request adds "CONNECTION IN_FLIGHT METHOD PATH RANGE LENGTH" to
DIRECTORY/log. DIRECTORY/rules has lines "FAULT TIMES PATTERN": the first whose pattern is found in
"METHOD PATH RANGE", and that has not been used up, is applied. TIMES may be "always".
"""

import contextlib
import hashlib
import hmac
import http.client
import re
import socket
import sys
import threading
import time
from collections import Counter
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, unquote

DIRECTORY = Path(sys.argv[1])
UPSTREAM_PORT = int(sys.argv[2])
SECRET_KEY = sys.argv[3]
HOP_HEADERS = {"connection", "content-length", "expect", "transfer-encoding"}
ERRORS = {
    "internal": (500, "InternalError"),
    "slow-down": (503, "SlowDown"),
    "too-many": (429, "TooManyRequests"),
    "request-timeout": (400, "RequestTimeout"),
    "denied": (403, "AccessDenied"),
    "no-upload": (404, "NoSuchUpload"),
    "error-in-200": (200, "InternalError"),
}


@dataclass
class Reply:
    status: int
    headers: dict[str, str]
    body: bytes


def error(status: int, code: str, message: str = "") -> Reply:
    body = f" \n <Error><Code>{code}</Code><Message>{message}</Message></Error>"
    return Reply(status, {}, body.encode())


def authorization(method: str, target: str, headers: dict[str, str]) -> str:
    """Signature Version 4, over the headers that the request's own signature names."""
    parts = re.match(r"\S+ Credential=(.*?)/(.*?), ?SignedHeaders=(.*?),", headers["authorization"])
    assert parts is not None
    key_id, scope, names = parts.groups()
    path, _, query = target.partition("?")
    pairs = sorted(
        [quote(unquote(word), safe="") for word in pair.partition("=")[::2]]
        for pair in query.split("&")
        if pair
    )
    canonical = [
        method,
        quote(unquote(path)),
        "&".join("=".join(pair) for pair in pairs),
        "".join(f"{name}:{headers[name]}\n" for name in names.split(";")),
        names,
        headers["x-amz-content-sha256"],
    ]
    digest = hashlib.sha256("\n".join(canonical).encode()).hexdigest()
    text = "\n".join(["AWS4-HMAC-SHA256", headers["x-amz-date"], scope, digest])
    key = f"AWS4{SECRET_KEY}".encode()
    for word in [*scope.split("/"), text]:
        key = hmac.digest(key, word.encode(), "sha256")
    return (
        f"AWS4-HMAC-SHA256 Credential={key_id}/{scope}, SignedHeaders={names}, "
        f"Signature={key.hex()}"
    )


class Rules:
    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.text = ""
        self.uses: Counter[str] = Counter()
        self.in_flight = 0

    def begin(self, connection: int, request: str, length: int) -> str:
        with self.lock:
            self.in_flight += 1
            with (DIRECTORY / "log").open("a") as log:
                print(connection, self.in_flight, request, length, file=log)
            text = (DIRECTORY / "rules").read_text()
            if text != self.text:
                self.text, self.uses = text, Counter()
            for rule in text.splitlines()[1:]:  # the first line makes each file differ
                fault, times, pattern = rule.split(" ", 2)
                if re.search(pattern, request) and str(self.uses[rule]) != times:
                    self.uses[rule] += 1
                    return fault
            return ""

    def end(self) -> None:
        with self.lock:
            self.in_flight -= 1


RULES = Rules()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):
            super().handle()

    def forward(self, fault: str, body: bytes) -> Reply:
        headers = {name.lower(): value for name, value in self.headers.items()}
        target = self.path
        if headers["authorization"] != authorization(self.command, target, headers):
            return error(403, "SignatureDoesNotMatch")
        if fault == "token":  # the server behind has no sessions
            is_signed = ";x-amz-security-token" in headers["authorization"]
            if not is_signed or headers.pop("x-amz-security-token") != "the/token+":
                return error(403, "InvalidToken")
            headers["authorization"] = headers["authorization"].replace(";x-amz-security-token", "")
        if fault == "pages":
            target += "&max-uploads=1" if "uploads=" in target else "&max-keys=1"
        if fault == "ignore-range":
            del headers["range"]
        if fault == "corrupt":
            body = bytes([body[0] ^ 1]) + body[1:]
        if hashlib.sha256(body).hexdigest() != headers["x-amz-content-sha256"]:
            return error(400, "XAmzContentSHA256Mismatch")  # as S3 does, and SeaweedFS does not
        headers["authorization"] = authorization(self.command, target, headers)
        headers = {name: value for name, value in headers.items() if name not in HOP_HEADERS}
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", UPSTREAM_PORT)) as upstream:
            upstream.request(self.command, target, body, headers)
            reply = upstream.getresponse()
            kept = {k: v for k, v in reply.getheaders() if k.lower() not in HOP_HEADERS}
            return Reply(reply.status, kept, reply.read())

    def make_reply(self, fault: str, body: bytes) -> Reply:
        if fault in ERRORS:
            return error(*ERRORS[fault])
        if fault == "retry-after":
            return Reply(503, {"Retry-After": "1"}, b"")
        if fault == "redirect":
            return Reply(307, {"Location": f"http://{self.headers['Host']}/redirected"}, b"")
        if fault == "echo":
            key_id = re.split("[=/]", self.headers["Authorization"])[1]
            return error(403, key_id, str(self.headers))
        if fault == "web-page":
            return Reply(200, {}, b"<html><body>" + b"Please log in. " * 500 + b"</body></html>")
        if fault == "endless":
            page = "<IsTruncated>true</IsTruncated><NextContinuationToken>a</NextContinuationToken>"
            return Reply(200, {}, f"<ListBucketResult>{page}</ListBucketResult>".encode())
        if fault == "no-uploads":
            return Reply(200, {}, b"<ListMultipartUploadsResult/>")
        if fault == "latency":
            time.sleep(0.1)
        return self.forward(fault, body)

    def send(self, fault: str, reply: Reply) -> None:
        spaces = 12 if fault == "spaces" else 0
        self.send_response_only(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.send_header("Content-Length", str(spaces + len(reply.body)))
        self.end_headers()
        for _ in range(spaces):
            self.wfile.write(b" ")
            time.sleep(0.25)
        if fault == "trickle":
            for byte in reply.body:
                self.wfile.write(bytes([byte]))
                time.sleep(0.1)
        elif self.command != "HEAD":
            self.wfile.write(reply.body[: len(reply.body) // 2] if fault == "cut" else reply.body)

    def read_body(self, fault: str, length: int) -> bytes:
        pieces = []
        for left in range(length, 0, -1 << 18):
            pieces.append(self.rfile.read(min(left, 1 << 18)))
            time.sleep(0.1 if fault == "sip" else 0)
        return b"".join(pieces)

    def answer(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        request = f"{self.command} {self.path} {self.headers.get('Range', '-')}"
        fault = RULES.begin(self.client_address[1], request, length)
        try:
            body = self.read_body(fault, length)
            if fault == "stall":
                self.rfile.read(1)
            is_dropped = fault in {"stall", "drop"} or len(body) < length
            reply = None if is_dropped else self.make_reply(fault, body)
        finally:
            RULES.end()
        self.close_connection = reply is None or fault in {"cut", "lose-reply"}
        if fault == "lose-reply":
            reply = error(502, "BadGateway")
        if reply is not None:
            self.send(fault, reply)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = answer  # noqa: N815


class Server(ThreadingHTTPServer):
    request_queue_size = 256


def main() -> None:
    with Server(("127.0.0.1", 0), Handler) as server, socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        (DIRECTORY / "dead-port").write_text(str(dead.getsockname()[1]))
        (DIRECTORY / "port").write_text(str(server.server_address[1]))
        server.serve_forever()


main()
