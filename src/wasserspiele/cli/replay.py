"""`wasserspiele replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.cli.terminal import user_words
from wasserspiele.core.errors import InvalidInput


def replay(record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="A downloaded game.")]) -> None:
    """Check a record, its rolls too if it has their secret, and print its last position as JSON."""
    from wasserspiele.core.files import MAX_BYTES
    from wasserspiele.games.recordfile import open_record
    from wasserspiele.games.replay import replay as play_through

    t = user_words()
    with record.open("rb") as stream:
        data = stream.read(MAX_BYTES + 1)
    try:
        played = play_through(game := open_record(data))
    except InvalidInput as error:
        raise ValueError(f"{record}: {error.worded(t)}") from None
    typer.echo(json.dumps(played.last.position()))
    if game.dice and game.dice.secret:
        message = t("{verified} of {rolls} rolls follow from the secret.", verified=played.verified, rolls=played.rolls)
        typer.echo(message, err=True)
    elif game.dice and game.dice.hash:
        typer.echo(t("The rolls were not checked: the secret is published when the game ends."), err=True)
    if game.dice and game.dice.source == "seeded" and (n := game.dice.undone):
        typer.echo(
            t.plural("{n} roll was taken back, and came again.", "{n} rolls were taken back, and came again.", n),
            err=True,
        )
