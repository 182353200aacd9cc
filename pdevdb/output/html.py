"""What pdevdb's HTML pages share: templates that escape every value, and the hashes that allow their own scripts."""

import base64
import hashlib
from pathlib import Path

import jinja2

from pdevdb import __version__
from pdevdb.common.wording import counted, listed

_BASE_STYLE = Path(__file__).with_name("static") / "base.css"


def templates(folder: Path) -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folder),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    environment.filters |= {"counted": counted, "listed": listed}
    environment.globals["version"] = __version__
    return environment


def style(own: Path) -> str:
    """Return the common look, followed by a page's own rules."""
    return _BASE_STYLE.read_text(encoding="utf-8") + own.read_text(encoding="utf-8")


def script_hash(code: str) -> str:
    """Return the script's name in a Content-Security-Policy."""
    return "sha256-" + base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
