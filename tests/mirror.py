"""A download site on loopback that can misbehave, and small dumps to serve from it."""

import hashlib
import http.server
import threading
from contextlib import contextmanager, suppress
from xml.sax.saxutils import escape


class Mirror(http.server.ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = {}  # path -> bytes
        self.faults = []  # one for each coming request: "drop", "wrong", or a status
        self.ranges = True
        self.retry_after = None  # sent with each status of `faults`
        self.agents = []
        self.on_request = lambda: None
        self.requests = []  # (path, first byte sent)


class _Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        site, content = self.server, self.server.files.get(self.path)
        fault = site.faults.pop(0) if site.faults else None
        version = f'"{hashlib.sha256(content or b"").hexdigest()}"'
        resumed = site.ranges and "Range" in self.headers and self.headers.get("If-Range", version) == version
        start = int(self.headers["Range"][len("bytes=") : -1]) if resumed else 0
        site.requests.append((self.path, start))
        site.agents.append(self.headers["User-Agent"])
        site.on_request()
        if isinstance(fault, int) and site.retry_after:
            self.send_response(fault)
            self.send_header("Retry-After", site.retry_after)
            return self.end_headers()
        if content is None or isinstance(fault, int) or (resumed and start >= len(content)):
            return self.send_error(fault or (404 if content is None else 416))
        body = bytes(len(content) - start) if fault == "wrong" else content[start:]
        self.send_response(206 if resumed else 200)
        self.send_header("Content-Type", "text/html" if content.startswith(b"<html") else "application/octet-stream")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", version)
        self.end_headers()
        with suppress(ConnectionError):
            self.wfile.write(body[: len(body) // 2] if fault == "drop" else body)

    def log_message(self, *args):
        pass


@contextmanager
def serving():
    with Mirror() as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def dump_of(pages):
    """A MediaWiki export, all on one line, of (title, namespace, text)."""
    body = "".join(
        f"<page><title>{escape(title)}</title><ns>{space}</ns><id>{number}</id>"
        + ('<redirect title="x"/>' if text.startswith("#REDIRECT") else "")
        + f"<revision><id>9</id><text>{escape(text)}</text></revision></page>"
        for number, (title, space, text) in enumerate(pages, 1)
    )
    names = '<namespaces><namespace key="1">Talk</namespace><namespace key="10">Template</namespace></namespaces>'
    return (
        f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo>{names}</siteinfo>{body}</mediawiki>'
    )
