"""`wasserspiele lab`."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from wasserspiele.cli.terminal import GameName, start_in_file, user_words
from wasserspiele.contracts.game import Game
from wasserspiele.contracts.tally import CAP
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.games import game_named
from wasserspiele.lab import MAX_GAMES, NODES, simulate
from wasserspiele.locales import Phrase

INTERRUPTED = 130
"""The exit status by which shells report Ctrl-C."""


def lab(
    game: GameName,
    bots: Annotated[
        str,
        typer.Option(
            metavar="A,B",
            help="Who plays: level1 to level8, easy, medium, strong, random, or module:Class. "
            "strong@200 searches 200 nodes.",
        ),
    ] = "easy",
    games: Annotated[int, typer.Option(metavar="N", help="Games per variant.")] = 100,
    seed: Annotated[int, typer.Option(metavar="S", help="The same seed gives the same results.")] = 0,
    option: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=VALUE,…", help="An option of the game. Each combination of values is a variant."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of tables.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row per game.")] = None,
    html: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a report with plots.")] = None,
    records: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep each game's record.")] = None,
    nodes: Annotated[int, typer.Option(metavar="N", help="The most that our bots search for a move.")] = NODES,
    cap: Annotated[int, typer.Option(metavar="N", help="Cut a game off after this many actions.")] = CAP,
    measure: Annotated[
        list[str] | None,
        typer.Option(metavar="MODULE:FUNCTION", help="A measure of your own: a function of a finished game's states."),
    ] = None,
    precision: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=MARGIN", help="Go on until these intervals are so narrow, as in wins=0.02."),
    ] = None,
    max_games: Annotated[int, typer.Option(metavar="N", help="Give up on a precision after so many.")] = MAX_GAMES,
    time_limit: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="End the run if a move takes longer. 0 is no limit. Your own bots get 60 by default.",
        ),
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Worker processes: one per core by default. 0 plays in this one.")
    ] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")] = None,
) -> None:
    """Let bots play many games over a grid of options, and compare the variants."""
    grid = read_options(game_named(game), option or [])
    if ":" in bots or measure:
        sys.path.append(str(Path.cwd()))
    results = simulate(
        game,
        bots=[name.strip() for name in bots.split(",")],
        games=games,
        seed=seed,
        options={key: values[0] for key, values in grid.items() if len(values) == 1},
        vary={key: values for key, values in grid.items() if len(values) > 1},
        nodes=nodes,
        cap=cap,
        measures=measure,
        precision=read_precision(precision or []),
        max_games=max_games,
        time_limit=time_limit,
        workers=workers,
        scheduler=scheduler,
        csv=csv,
        html=html,
        records=records,
        progress=True,
        lang=user_words().lang,
    )
    typer.echo(json.dumps(results, indent=2) if as_json else results)
    if not results["complete"]:
        typer.echo(user_words()("The run was stopped early. These are the games that were done."), err=True)
        raise typer.Exit(INTERRUPTED)


def read_options(game: Game[Any], arguments: list[str]) -> dict[str, list[Any]]:
    """Each option's values. A key that is given again gets further values.

    >>> read_options(game_named("entengruetze"), ["goal=30,[30, 60]", "driven_eats=False", "each_step=marker"])
    {'goal': [30, [30, 60]], 'driven_eats': [False], 'each_step': ['marker']}
    """
    grid: dict[str, list[Any]] = {}
    for argument in arguments:
        key, _, values = (part.strip() for part in argument.partition("="))
        if not key or not values:
            raise InvalidInput("--option", Phrase("must look like key=value,value, not {value}", value=quote(argument)))
        outside_brackets = r",(?![^\[]*\])"
        grid.setdefault(key, []).extend(_value(game, key, text.strip()) for text in re.split(outside_brackets, values))
    return grid


def read_precision(arguments: list[str]) -> dict[str, float]:
    """Each key's margin.

    >>> read_precision(["wins=2%", "rounds=0.5"])
    {'wins': 0.02, 'rounds': 0.5}
    """
    margins = {}
    for argument in arguments:
        key, _, margin = (part.strip() for part in argument.partition("="))
        if key in margins:
            raise InvalidInput(f"--precision {key}", Phrase("is given twice"))
        try:
            margins[key] = float(margin[:-1]) / 100 if key == "wins" and margin.endswith("%") else float(margin)
        except ValueError:
            cause = Phrase("must look like wins=0.02, not {value}", value=quote(argument))
            raise InvalidInput("--precision", cause) from None
    return margins


def _value(game: Game[Any], key: str, text: str) -> Any:
    if Path(text).suffix[1:].isalpha():
        return _from_file(game, key, Path(text))
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except (ValueError, RecursionError):
        return text


def _from_file(game: Game[Any], key: str, path: Path) -> Any:
    """An option from a file that the editor saved, such as a board. Without a name it gets the file's."""
    value = start_in_file(game, path).position()["options"].get(key)
    return value | {"name": path.stem[:40]} if isinstance(value, dict) and not value.get("name") else value
