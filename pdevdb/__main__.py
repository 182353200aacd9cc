"""Where the `pdevdb` command starts."""

import io
import sys


def main() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # closed by the caller; print() would send notes to the other one
            setattr(sys, name, io.StringIO())
    try:
        from pdevdb.cli import app

        app(prog_name="pdevdb")
    except KeyboardInterrupt:  # before typer has started, which then does the same
        raise SystemExit(130) from None


if __name__ == "__main__":
    main()
