"""Reading a site's folder, and a host for it."""

import hashlib
import json
import mimetypes
import re
import zipfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import unquote, urlsplit

SITE = ["-o", "site/index.html", "--split"]
SMALL_GRIDS = ["--order", 3, "--level", "easy", "--no-verify", "--jobs", 1]


def unpack(sample):
    """Into the current folder."""
    with zipfile.ZipFile(Path(__file__).with_name(sample)) as archive:
        archive.extractall()


def data_in(path):
    text = Path(path).read_text("utf-8")
    return json.loads(re.search(r'application/json">(.*?)</script>', text)[1])


def files_in(folder="site"):
    return {path.name: path.read_bytes() for path in sorted(Path(folder).iterdir())}


def pages_in(folder="site"):
    return {name: data for name, data in files_in(folder).items() if re.match(r"index-\d", name)}


def puzzles_in(packs, folder="site"):
    """Those that a visitor is given."""
    texts = [Path(folder, pack["file"]).read_text("utf-8") for pack in packs]
    puzzles = [puzzle for text in texts for puzzle in json.loads(text[text.index("[") :])]
    listed = [row for pack in packs for row in pack["puzzles"]]
    assert listed == [[one["id"], one["number"], one["day"]] for one in puzzles]
    return puzzles


def series_in(folder="site"):
    return puzzles_in(data_in(Path(folder, "index.html"))["site"]["packs"], folder)


def shelves_in(folder="site"):
    shelves = data_in(Path(folder, "index.html"))["site"]["shelves"]
    return {f"{one['size']}-{one['level']}": puzzles_in(one["packs"], folder) for one in shelves}


class Host(ThreadingHTTPServer):
    """It serves a folder, and lets browsers keep every file for a week."""

    is_down = False

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder = Path(folder)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.proxy_cache = None
        """A dict makes it a proxy too, which never asks twice for one address."""

    def content_at(self, address):
        name = unquote(urlsplit(address).path[1:])
        path = self.folder / (f"{name}index.html" if name.endswith("/") else name)
        found = (path.name, path.read_bytes() if path.is_file() else None)
        return found if self.proxy_cache is None else self.proxy_cache.setdefault(address, found)

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            return
        name, content = self.server.content_at(self.path)
        if content is None:
            self.send_error(404)
            return
        tag = f'"{hashlib.sha256(content).hexdigest()}"'
        is_same = self.headers["If-None-Match"] == tag
        self.send_response(304 if is_same else 200)
        self.send_header("Cache-Control", "max-age=604800")
        self.send_header("ETag", tag)
        self.send_header("Content-Type", mimetypes.guess_type(name)[0] or "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        if not is_same:
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass


@contextmanager
def hosting(folder):
    with Host(folder) as host:
        Thread(target=host.serve_forever, args=[0.02]).start()
        try:
            yield host
        finally:
            host.shutdown()
