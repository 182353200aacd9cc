"""Where the `pdevdb` command starts: settings for the whole process, which a library must not impose."""

import gc


def main() -> None:
    # At its default, the collector takes a third of the time to read a dictionary, and slows every import.
    gc.set_threshold(2_000_000)
    try:
        from pdevdb.cli import app

        app(prog_name="pdevdb")
    except KeyboardInterrupt:  # before typer has started, which then does the same
        raise SystemExit(130) from None
    finally:
        gc.freeze()  # spares a last collection on the way out


if __name__ == "__main__":
    main()
