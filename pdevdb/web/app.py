"""The page's requests. Every address starts with the run's token, and anything else is refused."""

import secrets
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request

from pdevdb.api.tagging import EXPLOITATIONS, Desk
from pdevdb.common.errors import PdevdbError
from pdevdb.output.html import style, templates
from pdevdb.web import messages

_FOLDER = Path(__file__).parent
_MOST_BYTES = 32_000_000
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Json = dict[str, Any]


def create_app(desk: Desk, token: str, port: int) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _MOST_BYTES
    _guard(app, token, port)
    _add_page(app, desk, f"/{token}")
    _add_calls(app, desk, f"/{token}")
    return app


def _guard(app: Flask, token: str, port: int) -> None:
    hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    @app.before_request
    def refuse_strangers() -> Response | None:
        host = request.headers.get("Host")
        is_own_origin = request.headers.get("Origin") in (None, f"http://{host}")
        given = request.path.removeprefix("/").partition("/")[0]
        if host in hosts and is_own_origin and secrets.compare_digest(given.encode(), token.encode()):
            return None
        return Response("Open the address that `pdevdb tag` printed. Each run has its own.", 403, mimetype="text/plain")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(PdevdbError)
    def explain(error: PdevdbError) -> tuple[Json, int]:
        return {"error": str(error)}, 503


def _add_page(app: Flask, desk: Desk, root: str) -> None:
    template = templates(_FOLDER / "templates").get_template("tagging.html")
    scripts = {path.stem: path.read_bytes() for path in (_FOLDER / "static").glob("*.js")}

    @app.get(f"{root}/")
    def page() -> str:
        return template.render(desk=desk, alone=desk.hide_suggestions or _is_alone(), exploitations=EXPLOITATIONS)

    @app.get(f"{root}/tagging.css")
    def styles() -> Response:
        return Response(style(_FOLDER / "static" / "tagging.css"), mimetype="text/css")

    @app.get(f"{root}/<name>.js")
    def script(name: str) -> Response:
        return Response(scripts.get(name) or abort(404), mimetype="text/javascript")


def _add_calls(app: Flask, desk: Desk, root: str) -> None:
    @app.post(f"{root}/state")
    def state() -> Json:
        stamp = desk.file_stamp()
        if stamp == messages.field(request.json, "stamp", str):  # An idle page never opens the file.
            return {"stamp": stamp}
        return {"stamp": stamp, "state": desk.state(alone=_is_alone())}

    @app.post(f"{root}/lines")
    def lines() -> Json:
        return {"lines": desk.lines(alone=_is_alone())}

    @app.post(f"{root}/groups")
    def groups() -> Json:
        return {"groups": list(desk.groups(messages.items(request.json, "kwic_ids", str)).items())}

    @app.post(f"{root}/tags")
    def save_tags() -> Json:
        return desk.save_tags(messages.tab(request.json), messages.tag_changes(request.json), alone=_is_alone())

    @app.post(f"{root}/pattern")
    def save_pattern() -> Json:
        return desk.save_pattern(messages.tab(request.json), messages.pattern_change(request.json), alone=_is_alone())

    @app.post(f"{root}/suggestions")
    def suggestions() -> Json:
        has_new_lines = messages.field(request.json, "has_new_lines", bool)
        order, guesses, accuracy = desk.suggest(messages.tags(request.json), has_new_lines=has_new_lines)
        return {"order": order, "guesses": list(guesses.items()), "accuracy": accuracy}

    @app.post(f"{root}/drafts")
    def drafts() -> Json:
        return {"drafts": desk.drafts()}


def _is_alone() -> bool:
    """Say whether this tab has asked to do without suggestions and other people's tags."""
    return "alone" in request.args
