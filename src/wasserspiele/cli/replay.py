"""`wasserspiele replay`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from wasserspiele.cli.terminal import reading, user_words
from wasserspiele.games.recordfile import open_record
from wasserspiele.games.replay import replay as play_through


def replay(record: Annotated[Path, typer.Argument(metavar="RECORD.json", help="A downloaded game.")]) -> None:
    """Play a record through and show where it ends, as JSON. With their secret, the rolls are checked too."""
    t = user_words()
    with reading(record) as data:
        played = play_through(game := open_record(data))
    typer.echo(json.dumps(played.last.position()))
    if game.dice and game.dice.secret:
        message = t("{verified} of {rolls} rolls follow from the secret.", verified=played.verified, rolls=played.rolls)
        typer.echo(message, err=True)
    elif game.dice and game.dice.hash:
        typer.echo(t("The rolls were not checked: the secret is published when the game ends."), err=True)
    if game.dice and game.dice.public:
        typer.echo(t("The dice were public: anyone could know the rolls in advance."), err=True)
    if game.dice and game.dice.source == "seeded" and (n := game.dice.undone):
        typer.echo(
            t.plural("{n} roll was taken back, and came again.", "{n} rolls were taken back, and came again.", n),
            err=True,
        )
