"""The app as static files, and a plain file host for them."""

import base64
import hashlib
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from tests.support.seeded_server import SECRET
from tests.support.servers import PATIENCE, free_port

SUBFOLDER = "/spiele/"

# Python draws 32 random bytes for a table's secret, and for nothing else.
_FIXED_DICE = f"""{{
    const random = crypto.getRandomValues.bind(crypto);
    const secret = {list(bytes.fromhex(SECRET))};
    crypto.getRandomValues = (bytes) => (bytes.byteLength === 32 ? (bytes.set(secret), bytes) : random(bytes));
}}
"""


def build_seeded(folder):
    """Build the app, and give all its tables the seeded server's secret. Returns the names of the offline files."""
    from wasserspiele.device.site.builder import build_site
    from wasserspiele.device.site.supplies import usual_cache

    names = list(build_site(folder, usual_cache()))
    prepend(folder, "pages.js", _FIXED_DICE)
    return names


def prepend(folder, script, code):
    """Put code before a script of a built app, and have the service worker accept the changed file."""
    (path,) = folder.glob(f"release-*/{script}")
    service, before = folder / "service-worker.js", path.read_bytes()
    after = code.encode() + before
    path.write_bytes(after)
    service.write_bytes(service.read_bytes().replace(_integrity(before), _integrity(after)))


def _integrity(content):
    return base64.b64encode(hashlib.sha256(content).digest())


class FileHost:
    """Hands out a folder under a subfolder, with no special headers. `asked` has the path of each request.

    Use it in a `with`. After `stop()`, `start()` brings it back at the same address. Of the file at the path `held`
    it sends only the first half, until `release()`.
    """

    def __init__(self, folder):
        self.folder = folder
        self.asked = []
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}{SUBFOLDER}"
        self.held = None
        self.released = threading.Event()
        self._server = None

    def release(self):
        self.released.set()

    def start(self):
        self._server = _QuietServer(("127.0.0.1", self.port), _Handler)
        self._server.host = self
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()
        return self

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
        self._server = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class _QuietServer(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A browser may hang up at any time."""


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host = self.server.host
        host.asked.append(self.path)
        if not self.path.startswith(SUBFOLDER):
            return self.send_error(404)
        self.directory = str(host.folder)
        self.path = "/" + self.path.removeprefix(SUBFOLDER)
        return super().do_GET()

    def copyfile(self, source, output):
        host, content = self.server.host, source.read()
        if host.held == SUBFOLDER + self.path[1:]:
            output.write(content[: len(content) // 2])
            content = content[len(content) // 2 :]
            host.released.wait(PATIENCE)
        output.write(content)

    def log_message(self, *_):
        pass
