"""The copy of Vega that a report holds. vl-convert takes over a second to bundle it, so the user's cache keeps it."""

import gzip
import zlib
from contextlib import suppress
from importlib.metadata import version

import platformdirs

from pdevdb.common.errors import PdevdbError
from pdevdb.common.files import new_file


def vega_script() -> str:
    """Return a script that defines `vegaEmbed`. A cache that is damaged or cannot be written only costs time."""
    folder = platformdirs.user_cache_path("pdevdb", appauthor=False)
    kept = folder / f"vega-of-vl-convert-{version('vl-convert-python')}.js.gz"  # gzip checks what it reads.
    script = ""
    with suppress(OSError, EOFError, zlib.error):
        script = gzip.decompress(kept.read_bytes()).decode()
    if not script:
        import vl_convert

        script = vl_convert.javascript_bundle("window.vegaEmbed = vegaEmbed;")
        with suppress(OSError, PdevdbError), new_file(kept, overwrite=True) as scratch:
            scratch.write_bytes(gzip.compress(script.encode(), compresslevel=1))
    return script
