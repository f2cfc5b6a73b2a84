"""What all commands share: the user's language, and the option that names the database."""

import locale
import os
from typing import Annotated

import typer

from wasserspiele.locales import Words, words

Database = Annotated[
    str | None,
    typer.Option(
        "--db",
        metavar="PATH_OR_URL",
        envvar="WASSERSPIELE_DB",
        help="A SQLite file, or postgresql://…  By default a file in your data folder.",
    ),
]


def user_words() -> Words:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    chosen = next(filter(None, names), None) or locale.setlocale(locale.LC_CTYPE)
    return words("de" if chosen.lower().startswith(("de", "german")) else "en")
