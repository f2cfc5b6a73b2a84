"""The command line. A user's mistake ends with a message and exit status 1, never with a traceback."""

import io
import sys
from importlib import import_module
from importlib.util import find_spec

import typer

from wasserspiele.cli import backup, replay, serve
from wasserspiele.cli.terminal import user_words
from wasserspiele.core.errors import WordedError

app = typer.Typer(
    help="Entengrütze and #meeresart. Without a command: serve on this computer and open the browser.",
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(replay.replay)
if find_spec("wasserspiele.cli.printing"):
    app.command("print")(import_module("wasserspiele.cli.printing").print_kit)
if find_spec("wasserspiele.cli.board"):
    app.add_typer(import_module("wasserspiele.cli.board").app, name="board")
if find_spec("wasserspiele.cli.lab"):
    app.command()(import_module("wasserspiele.cli.lab").lab)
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
