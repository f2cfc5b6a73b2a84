"""The bots of a run: our levels, and users' own classes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from inspect import signature
from typing import Any

from wasserspiele.bots import BOTS, LADDER, bot
from wasserspiele.bots.classes import Player, checked_class, class_name, load_class
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase

MAX_BOTS = 40
"""The sums behind the ratings grow with the fourth power of the number of bots."""
_SEARCHING = (*LADDER, "medium", "strong")


@dataclass(frozen=True)
class Entrant:
    name: str
    """What the results call it."""
    source: str | type
    """A level, `module:Class` or a class. Dask ships the classes of scripts and notebooks."""
    nodes: int | None = None
    """Its budget, if it takes one."""

    @property
    def searches(self) -> bool:
        """Whether it is one of our levels that need the game's engine."""
        return self.source in _SEARCHING

    @property
    def module(self) -> str | None:
        """Where a user's bot is defined. None for our levels."""
        if isinstance(self.source, type):
            return self.source.__module__
        return None if self.source in BOTS else self.source.partition(":")[0]

    def player(self, seed: int) -> Player:
        if isinstance(self.source, str) and self.source in BOTS:
            return bot(self.source, seed=seed, nodes=self.nodes)
        kind: Any = load_class(self.source) if isinstance(self.source, str) else self.source
        player: Player = kind(seed=seed) if self.nodes is None else kind(seed=seed, nodes=self.nodes)
        return player


def entrants(bots: Sequence[str | type], nodes: int) -> tuple[Entrant, ...]:
    """An entrant for each of `bots`. Those of our levels that name no budget get `nodes`."""
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InvalidInput("bots", Phrase("must be a list, not {value}", value=quote(bots)))
    if not bots:
        raise InvalidInput("bots", Phrase("must not be empty"))
    if len(bots) > MAX_BOTS:
        raise InvalidInput("bots", Phrase("must not be more than {limit}", limit=MAX_BOTS))
    found: dict[object, Entrant] = {}
    for given in bots:
        entrant = _entrant(given, nodes)
        if given not in found and any(other.name == entrant.name for other in found.values()):
            # Classes from one factory share their name, and their wins must not be added up.
            entrant = replace(entrant, name=f"{entrant.name}#{len(found) + 1}")
        found.setdefault(given, entrant)
    return tuple(found[given] for given in bots)


def _entrant(given: object, usual_nodes: int) -> Entrant:
    if isinstance(given, type):
        return Entrant(class_name(given), checked_class("bots", given))
    source, at, budget = given.partition("@") if isinstance(given, str) else ("", "", "")
    if source not in BOTS and ":" not in source:
        cause = Phrase(
            "must be one of {levels} or module:Class, not {value}", levels=", ".join(BOTS), value=quote(given)
        )
        raise InvalidInput("bots", cause)
    kind = None if source in BOTS else checked_class("bots", source)
    if not at:
        return Entrant(source, source, usual_nodes if source in _SEARCHING else None)
    if not re.fullmatch("[1-9][0-9]{0,17}", budget):
        cause = Phrase("{bot} needs a number of nodes from 1 on after the @, as in strong@200", bot=quote(given))
        raise InvalidInput("bots", cause)
    if kind is not None:
        _check_takes_nodes(kind, source)
    elif source not in _SEARCHING:
        raise InvalidInput("bots", Phrase("{bot} does not search, so it takes no budget", bot=quote(source)))
    return Entrant(str(given), source, int(budget))


def _check_takes_nodes(kind: type, name: str) -> None:
    try:
        with suppress(ValueError):  # Compiled classes may not tell their signature.
            signature(kind).bind(seed=0, nodes=1)
    except TypeError as error:
        raise InvalidInput("bots", Phrase("{bot} must take nodes=… to get a budget", bot=quote(name))) from error
