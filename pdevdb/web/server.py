"""Listen on the loopback address."""

import logging
import secrets
import socket

from werkzeug.serving import make_server

from pdevdb.api.tagging import Desk
from pdevdb.common.errors import PdevdbError
from pdevdb.web.app import create_app

_LOOPBACK = "127.0.0.1"
_USUAL_PORTS = range(20_000, 30_000)  # below those that systems hand out for outgoing connections


class PageServer:
    """It listens as soon as it is made, and answers once `run` is called. Port 0 is any free one."""

    def __init__(self, desk: Desk, port: int | None = None) -> None:
        if port is None:
            # A browser keeps unsaved tags by port, so the same work must come back to the same one.
            port = _USUAL_PORTS[int(desk.identity, 16) % len(_USUAL_PORTS)]
        token = secrets.token_urlsafe(24)
        logging.getLogger("werkzeug").setLevel(logging.WARNING)  # or it lists every request, with the token
        with _listen(port) as listener:
            port = listener.getsockname()[1]
            app = create_app(desk, token, port)
            self._server = make_server(_LOOPBACK, port, app, threaded=True, fd=listener.fileno())
        self._desk = desk
        self.address = f"http://{_LOOPBACK}:{port}/{token}/"

    def run(self) -> None:
        """Answer until Ctrl-C, and then let a save that is under way finish."""
        self._server.serve_forever()
        self._desk.turn.acquire()


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except OSError as error:
        raise PdevdbError(
            f"Cannot listen on port {port}: {(error.strerror or str(error)).partition(' (')[0]}",
            "If `pdevdb tag` is running already, use its page. Otherwise give another --port.",
        ) from None
