"""How many games a run plays: as many as were asked for, or as many as a precision takes.

A run that stopped as soon as its intervals looked narrow would favour lucky streaks, which have little spread. So a
trial with other dice decides the number of games beforehand, and its own games count for nothing.
"""

from collections.abc import Callable
from dataclasses import replace
from math import ceil

from scipy.special import chdtri

from wasserspiele.lab.results import Summary

LEAST_BLOCKS = 20
"""Fewer would tell too little about the spread."""
ASSURANCE = 0.9
"""How often the games that are planned should be enough, so that more are rarely added."""

Play = Callable[[Summary, range], None]
"""Plays these jobs of a summary's plan, and adds them to it. It returns early if the user stops the run."""


def play_stages(summary: Summary, play: Play) -> None:
    plan = summary.plan
    if (precision := plan.precision) is None:
        play(summary, summary.extend(plan.games))
        return
    block = plan.shared_block(*plan.variants)
    most = precision.max_games // block * block or precision.max_games

    def play_at_least(stage: Summary, games: float) -> None:
        play(stage, stage.extend(min(most, ceil(min(most, games) / block) * block)))

    def games_needed(stage: Summary) -> float:
        # The spread that was seen may be too small by chance.
        freedom = max(1, stage.planned // block - 1)
        allowance = freedom / float(chdtri(freedom, ASSURANCE))
        excess = precision.excess(stage.variants())
        return stage.planned * max(1, excess * excess * allowance)

    trial = Summary(replace(plan, is_trial=True))
    play_at_least(trial, max(plan.games, LEAST_BLOCKS * block))
    if trial.complete:
        play_at_least(summary, games_needed(trial))
    while summary.complete and summary.planned < most and precision.excess(summary.variants()) > 1:
        play_at_least(summary, games_needed(summary))
