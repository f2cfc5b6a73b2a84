"""The command that trains a game's networks."""

from collections.abc import Callable, Mapping
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Protocol

import typer

from wasserspiele.search.lanes import Matrix
from wasserspiele.search.storage import WeightFiles

REPORT_EVERY = 250
"""The rounds between two lines of progress."""


class Trainer(Protocol):
    """One set of weights in training. It is made from the set's name and a seed."""

    weights: Matrix

    def round(self, done: int, rounds: int) -> str:
        """Play some games and learn from them. Returns a few words on how they went."""


NewTrainer = Callable[[str, int], Trainer]


def train(new_trainer: NewTrainer, name: str, rounds: int, seed: int) -> Matrix:
    trainer = new_trainer(name, seed)
    for done in range(rounds):
        progress = trainer.round(done, rounds)
        if done % REPORT_EVERY == 0:
            typer.echo(f"{name}: round {done + 1} of {rounds}, {progress}")
    return trainer.weights


def training_command(new_trainer: NewTrainer, rounds: Mapping[str, int], files: WeightFiles) -> typer.Typer:
    """`rounds` gives the usual length of the training for each set of weights."""
    app = typer.Typer(add_completion=False)

    @app.command()
    def main(
        seed: Annotated[int, typer.Option(min=0)] = 1,
        out: Annotated[Path, typer.Option(file_okay=False, help="The folder for the weights.")] = files.folder,
        share: Annotated[float, typer.Option(min=0, max=100, help="The length of the training, as a multiple.")] = 1.0,
        only: Annotated[str | None, typer.Option(help=f"Train one set alone: {' or '.join(rounds)}.")] = None,
    ) -> None:
        """Train the game's networks, side by side."""
        if only is not None and only not in rounds:
            raise typer.BadParameter(f"must be {' or '.join(rounds)}", param_hint="--only")
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise typer.BadParameter(str(error), param_hint="--out") from None
        with ProcessPoolExecutor(len(rounds)) as pool:
            runs = {
                name: pool.submit(train, new_trainer, name, max(1, round(share * usual)), seed)
                for name, usual in rounds.items()
                if only in (None, name)
            }
            for name, run in runs.items():
                typer.echo(f"wrote {replace(files, folder=out).save(name, run.result())}")

    return app
