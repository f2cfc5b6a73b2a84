"""Simulate variants of a game with bots. Importing this needs no extra; `simulate` needs `lab`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from contextlib import ExitStack
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wasserspiele.contracts.tally import CAP
from wasserspiele.core.extras import needs_extra
from wasserspiele.locales import words

if TYPE_CHECKING:
    from wasserspiele.lab.measures import Given
    from wasserspiele.lab.results import Results

NODES = 2000
"""The most that one of our bots usually searches for a move. A budget in seconds would tie results to the computer."""
MAX_GAMES = 100_000
"""Where a run usually gives up on a precision."""


def simulate(
    game: str,
    *,
    bots: Sequence[str | type] = ("easy",),
    games: int = 100,
    seed: int = 0,
    options: Mapping[str, Any] | None = None,
    vary: Mapping[str, Iterable[Any]] | None = None,
    nodes: int = NODES,
    cap: int = CAP,
    measures: Given | None = None,
    precision: Mapping[str, float] | None = None,
    max_games: int = MAX_GAMES,
    time_limit: float | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    csv: str | PathLike[str] | None = None,
    html: str | PathLike[str] | None = None,
    records: str | PathLike[str] | None = None,
    progress: bool = False,
    lang: str = "en",
) -> Results:
    """Play `games` games of each variant, and return what `wasserspiele lab --json` prints.

    `options` hold for all variants, and each combination of the values in `vary` is one variant. A bot is a level,
    `"module:Class"` or a class, and `"strong@200"` has a budget of its own. Each of `measures` is a function of a
    finished game's states. With a `precision`, such as `{"wins": 0.02}`, the run goes on until those intervals reach no
    further from their means. `time_limit` is in seconds for a move. `workers=0` plays in this process.
    Ctrl-C ends the run early, with `complete` false.

    >>> results = simulate("entengruetze", games=4, options={"goal": 10}, vary={"players": [2, 3]}, workers=0)
    >>> [(variant["name"], variant["finished"]) for variant in results["variants"]]
    [('players=2', 4), ('players=3', 4)]
    """
    with needs_extra("lab"):
        from wasserspiele.lab import files, running
        from wasserspiele.lab.plan import make_plan, with_time_limit
        from wasserspiele.lab.results import Summary

    t = words(lang)
    plan = make_plan(
        game,
        bots=bots,
        games=games,
        seed=seed,
        options=options,
        vary=vary,
        nodes=nodes,
        cap=cap,
        measures=measures,
        precision=precision,
        max_games=max_games,
        with_records=records is not None,
    )
    running.check_workers(workers, scheduler)
    plan = with_time_limit(plan, time_limit, has_workers=workers != 0)
    files.check_targets(csv, html, records)
    summary = Summary(plan)
    with ExitStack() as stack:
        listeners: list[running.Listener] = []
        if csv is not None:
            listeners.append(stack.enter_context(files.csv_writer(csv, plan)))
        if records is not None:
            listeners.append(files.record_writer(records, plan))
        try:
            running.run(summary, listeners, workers, scheduler, t, progress=progress)
        finally:
            if html is not None and summary.games:
                Path(html).write_text(summary.results(t).html(), encoding="utf-8")
    return summary.results(t)
