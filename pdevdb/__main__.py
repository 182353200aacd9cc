"""Where the `pdevdb` command starts and ends: settings for the whole process, which a library must not impose."""

import atexit
import gc
import io
import os
import sys
from contextlib import suppress


def main() -> None:
    # At its default, the collector takes a third of the time to read a dictionary, and slows every import.
    gc.set_threshold(2_000_000)
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller; print() would send notes to the other one
            setattr(sys, name, io.StringIO())
    succeeded = False

    @atexit.register  # before any library's, so that it runs after them
    def skip_freeing_memory() -> None:
        if succeeded:
            with suppress(OSError):  # Python's own ending then reports it
                sys.stdout.flush()
                os._exit(0)

    try:
        from pdevdb.cli import app

        app(prog_name="pdevdb")
    except KeyboardInterrupt:  # before typer has started, which then does the same
        raise SystemExit(130) from None
    except SystemExit as end:
        succeeded = not end.code
        raise


if __name__ == "__main__":
    main()
