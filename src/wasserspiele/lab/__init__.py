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
    from wasserspiele.lab.results import Results

NODES = 2000
"""The most that one of our bots usually searches for a move. A budget in seconds would tie results to the computer."""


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
    `"module:Class"` or a class. `workers=0` plays in this process. Ctrl-C ends the run early, with `complete` false.

    >>> results = simulate("entengruetze", games=4, options={"goal": 10}, vary={"players": [2, 3]}, workers=0)
    >>> [(variant["name"], variant["finished"]) for variant in results["variants"]]
    [('players=2', 4), ('players=3', 4)]
    """
    with needs_extra("lab"):
        from wasserspiele.lab import files, running
        from wasserspiele.lab.plan import make_plan
        from wasserspiele.lab.results import Summary

    t = words(lang)
    plan = make_plan(game, bots, games, seed, options, vary, nodes, cap, with_records=records is not None)
    running.check_workers(workers, scheduler)
    files.check_targets(csv, html, records)
    summary = Summary(plan)
    with ExitStack() as stack:
        listeners: list[running.Listener] = [summary.add]
        if csv is not None:
            listeners.append(stack.enter_context(files.csv_writer(csv, plan)))
        if records is not None:
            listeners.append(files.record_writer(records, plan))
        if progress:
            listeners.append(stack.enter_context(running.progress_bar(plan, t)))
        try:
            running.run(plan, listeners, workers, scheduler, t)
        finally:
            if html is not None and summary.games:
                Path(html).write_text(summary.results(t).html(), encoding="utf-8")
    return summary.results(t)
