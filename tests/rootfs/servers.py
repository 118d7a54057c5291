"""Loopback servers for the pull tests: a scriptable one, a registry and a proxy built on it, and a certificate."""
import select
import socket
import ssl
import subprocess
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Optional

from rootfs.images import Layout


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    cut_at: Optional[int] = None  # closes the connection after that many bytes of the body
    stated_length: bool = True


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.requests.append(self)
        self.send(self.server.answer(self))

    do_POST = do_CONNECT = do_GET

    def send(self, reply):
        if reply is None:
            return
        self.send_response(reply.status)
        if reply.stated_length:
            self.send_header("Content-Length", str(len(reply.body)))
        for name, value in reply.headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(reply.body[:reply.cut_at])

    def log_message(self, *arguments):
        pass


class Server(ThreadingHTTPServer):
    """Answers each request with answer(request), and keeps the requests."""

    def __init__(self, answer, certificate=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if certificate:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(certificate, certificate.with_suffix(".key"))
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.answer, self.requests = answer, []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if certificate else 'http'}://{self.host}"
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Registry(Layout):
    """Serves a layout's blobs, with `top` under every tag."""
    top = None

    def __call__(self, request):
        name = request.path.partition("?")[0].rpartition("/")[2]
        name = name if ":" in name else self.top["digest"]
        if name not in self.blobs:
            return Reply(404, b'{"errors": [{"code": "BLOB_UNKNOWN", "message": "blob unknown"}]}')
        blob = self.blobs[name]
        if wanted := request.headers["Range"]:
            start = int(wanted.removeprefix("bytes=").removesuffix("-"))
            return Reply(206, blob[start:], {"Content-Range": f"bytes {start}-{len(blob) - 1}/{len(blob)}"})
        return Reply(200, blob, {"Docker-Content-Digest": name})


def tunnel_to(server):
    """A proxy's answer to CONNECT, which reaches that one server."""
    def answer(request):
        assert request.path == server.host
        request.send(Reply(stated_length=False))
        with socket.create_connection(server.server_address) as far:
            other = {far: request.connection, request.connection: far}
            while True:
                for end in select.select(list(other), [], [])[0]:
                    if not (chunk := end.recv(65536)):
                        return None
                    other[end].sendall(chunk)
    return answer


def make_certificate(folder):
    """A self-signed certificate for 127.0.0.1. Its key is beside it, as .key."""
    subprocess.run(["openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2", "-subj", "/CN=test",
                    "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "test.key", "-out", "test.pem"],
                   cwd=folder, check=True, capture_output=True)
    return folder / "test.pem"
