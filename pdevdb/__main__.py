"""Where the `pdevdb` command starts: settings for the whole process, which a library must not impose."""

import gc


def main() -> None:
    # At its default, the collector takes a third of the time to read a dictionary, and slows every import.
    gc.set_threshold(200_000)
    from pdevdb.cli import app

    try:
        app(prog_name="pdevdb")
    finally:
        gc.freeze()  # spares a last collection on the way out


if __name__ == "__main__":
    main()
