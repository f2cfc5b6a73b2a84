"""What the lab counts in each game. The first measure is the length. Without a tally, that is counted in actions."""

import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any

from wasserspiele.bots.classes import load_class
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Event, State
from wasserspiele.locales import N_, Phrase

LARGEST = 1e100
"""No value of a user's measure may be larger, so that its square is a float too."""

Function = Callable[[Sequence[State]], object]
Given = Sequence[str | Function] | Mapping[str, str | Function]
Value = int | Fraction | None


def labels(game: Game[Any]) -> dict[str, str]:
    """The measures' names for people, as messages of the catalogue, by their keys."""
    if not game.has("tally"):
        return {"actions": N_("Actions")}
    return {each.key: each.label for each in game.tally.measures} | {
        each.key: each.label for each in game.tally.derived
    }


def seat_labels(game: Game[Any]) -> dict[str, str]:
    """The same for the measures that have a number for each seat."""
    return {measure.key: measure.label for measure in game.tally.by_seat} if game.has("tally") else {}


def counts(game: Game[Any], players: int, actions: Sequence[str], events: Sequence[Event]) -> tuple[int, ...]:
    """The measures of one game that was played, in the order of `labels`."""
    if not game.has("tally"):
        return (len(actions),)
    length, *incidents = (sum(map(measure.counts, events)) for measure in game.tally.measures)
    derived = (measure.value(events, players) for measure in game.tally.derived)
    return (ceil(length / players) if game.tally.in_rounds else length, *incidents, *derived)


def seat_counts(game: Game[Any], players: int, events: Sequence[Event]) -> tuple[tuple[int, ...], ...]:
    """Each seat's number for each measure in `seat_labels`."""
    by_seat = game.tally.by_seat if game.has("tally") else ()
    return tuple(
        tuple(sum(each.amount(event, seat) for event in events) for seat in range(players)) for each in by_seat
    )


@dataclass(frozen=True)
class OwnMeasure:
    """A user's function of a finished game's states."""

    name: str
    source: str | Function
    """The function, or `module:function`."""

    @property
    def module(self) -> str | None:
        return (
            self.source.partition(":")[0] if isinstance(self.source, str) else getattr(self.source, "__module__", None)
        )

    def value(self, states: Sequence[State]) -> Value:
        """The function's number as an exact one, or None if the game is not to count."""
        answer = (load_class(self.source) if isinstance(self.source, str) else self.source)(states)
        if answer is None:
            return None
        if not hasattr(answer, "__float__") or not abs(number := float(answer)) <= LARGEST:
            raise TypeError(f"a measure must return a finite number or None, not {quote(answer)}")
        return int(number) if number.is_integer() else Fraction(number)


def own_measures(given: Given | None, taken: Callable[[str], bool]) -> tuple[OwnMeasure, ...]:
    """A list's measures are named after their functions. `taken` tells the names that the results use already."""
    if isinstance(given, str) or not isinstance(given, Sequence | Mapping | None):
        raise InvalidInput("measures", Phrase("must be a list, not {value}", value=quote(given)))
    found: dict[str, OwnMeasure] = {}
    for key, source in given.items() if isinstance(given, Mapping) else ((None, each) for each in given or ()):
        function = _loaded(source) if isinstance(source, str) and ":" in source else source
        if not callable(function):
            cause = Phrase("must be a function or module:function, not {value}", value=quote(source))
            raise InvalidInput("measures", cause)
        usual = source.partition(":")[2].rpartition(".")[2] if isinstance(source, str) else None
        name = key or usual or getattr(function, "__name__", None)
        if not isinstance(name, str) or not name.isidentifier():
            cause = Phrase("a measure needs a name of letters, digits and _, not {value}", value=quote(name))
            raise InvalidInput("measures", cause)
        if name in found or taken(name):
            raise InvalidInput("measures", Phrase("the name {name} is taken", name=quote(name)))
        found[name] = OwnMeasure(name, source)
    return tuple(found.values())


def _loaded(name: str) -> object:
    try:
        with redirect_stdout(sys.stderr):
            return load_class(name)
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}"
        cause = Phrase("{bot} cannot be loaded: {cause}", bot=quote(name), cause=problem)
        raise InvalidInput("measures", cause) from error
