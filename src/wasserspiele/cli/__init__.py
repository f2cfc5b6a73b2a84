"""The command line. A user's mistake ends with a message and exit status 1, never with a traceback."""

import io
import sys

import typer

from wasserspiele.cli import backup, board, lab, printing, replay, serve, site
from wasserspiele.cli.terminal import user_words
from wasserspiele.core.errors import WordedError

app = typer.Typer(
    help="Entengrütze and #meeresart. Without a command, the games open in your browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(replay.replay)
app.command("print")(printing.print_kit)
app.add_typer(board.app, name="board")
app.command()(lab.lab)
app.command()(site.site)
app.command()(backup.backup)
app.command()(backup.prune)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console has every letter.
    try:
        app(sys.argv[1:] or ["serve"], prog_name="wasserspiele")
    except WordedError as error:
        sys.exit(f"wasserspiele: {error.worded(user_words())}")
    except OSError as error:
        sys.exit(f"wasserspiele: {error.filename}: {error.strerror}" if error.filename else f"wasserspiele: {error}")
    except ValueError as error:
        sys.exit(f"wasserspiele: {error}")
