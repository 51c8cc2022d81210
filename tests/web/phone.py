"""The phone app on a plain static host, for the tests and the benchmark."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

PATH = "/play/dice/"


class StaticHost:
    """Serves a built site under a sub-path, on loopback, with no compression or special headers."""

    def __init__(self, folder):
        self.folder = Path(folder)
        # Every path asked for.
        self.asked = []
        # While this is False, every connection is dropped.
        self.online = True
        # Paths that contain this are cut off halfway.
        self.cut_off = None
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self._server.handle_error = lambda *_: None
        self.url = f"http://127.0.0.1:{self._server.server_port}{PATH}"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments, directory=host.folder)

    def translate_path(self, path):
        inside = path.startswith(PATH)
        return super().translate_path(path.removeprefix(PATH[:-1]) if inside else "/nothing")

    def send_head(self):
        if not self.host.online:
            raise ConnectionError
        self.host.asked.append(self.path)
        # Two builds within a second have the same date, which must not pass for "not modified".
        del self.headers["if-modified-since"]
        return super().send_head()

    def send_error(self, code, *_):
        page = (self.host.folder / "404.html").read_bytes()
        self.send_response(code)
        self.send_header("content-type", "text/html")
        self.end_headers()
        self.wfile.write(b"" if self.command == "HEAD" else page)

    def copyfile(self, source, target):
        content, cut = source.read(), self.host.cut_off
        target.write(content[: len(content) // 2] if cut and cut in self.path else content)

    def log_message(self, *_):
        pass
