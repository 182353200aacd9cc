"""Where the folders schema/, sql/ and data/ are."""

from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package; a checkout keeps them at its top.
_ROOT = _PACKAGE if (_PACKAGE / "schema").is_dir() else _PACKAGE.parent

SCHEMA = _ROOT / "schema"
VIEWS = _ROOT / "sql"
SAMPLE = _ROOT / "data"
