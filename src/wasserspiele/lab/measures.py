"""What the lab counts in each game. The first measure is the length. Without a tally, that is counted in actions."""

from collections.abc import Sequence
from math import ceil
from typing import Any

from wasserspiele.contracts.game import Game
from wasserspiele.core.state import Event
from wasserspiele.locales import N_


def labels(game: Game[Any]) -> dict[str, str]:
    """The measures' names for people, as messages of the catalogue, by their keys."""
    if not game.has("tally"):
        return {"actions": N_("Actions")}
    return {measure.key: measure.label for measure in game.tally.measures}


def counts(game: Game[Any], players: int, actions: Sequence[str], events: Sequence[Event]) -> tuple[int, ...]:
    """The measures of one game that was played, in the order of `labels`."""
    if not game.has("tally"):
        return (len(actions),)
    length, *incidents = (sum(map(measure.counts, events)) for measure in game.tally.measures)
    return (ceil(length / players) if game.tally.in_rounds else length, *incidents)
