"""The bots of a run: our levels, and users' own classes."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from importlib import import_module
from inspect import signature
from operator import attrgetter
from pathlib import Path
from typing import Any, Protocol

from wasserspiele.bots import BOTS, LADDER, bot
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.locales import Phrase

_SEARCHING = (*LADDER, "medium", "strong")


class Player(Protocol):
    def choose(self, state: State) -> str: ...


@dataclass(frozen=True)
class Entrant:
    name: str
    """A level, or `module:Class`."""
    given: type | None = None
    """The class, if the caller gave it and not its name. Dask ships those from scripts and notebooks."""

    @property
    def searches(self) -> bool:
        return self.name in _SEARCHING

    @property
    def file(self) -> Path | None:
        """The module of a user's bot, if it is one file that other computers can be sent."""
        module = sys.modules.get(self.given.__module__ if self.given else self.name.partition(":")[0])
        if self.name in BOTS or module is None or module.__name__ == "__main__" or module.__package__:
            return None
        path = Path(getattr(module, "__file__", None) or "")
        return path if path.suffix == ".py" else None

    def player(self, seed: int, nodes: int) -> Player:
        if self.name in BOTS:
            return bot(self.name, seed=seed, nodes=nodes if self.searches else None)
        player: Player = (self.given or _load(self.name))(seed=seed)
        return player


def entrants(bots: Sequence[str | type]) -> tuple[Entrant, ...]:
    if isinstance(bots, str) or not isinstance(bots, Sequence):
        raise InvalidInput("bots", Phrase("must be a list, not {value}", value=quote(bots)))
    if not bots:
        raise InvalidInput("bots", Phrase("must not be empty"))
    found: dict[object, Entrant] = {}
    for given in bots:
        entrant = _entrant(given)
        if given not in found and any(other.name == entrant.name for other in found.values()):
            # Classes from one factory share their name, and their wins must not be added up.
            entrant = Entrant(f"{entrant.name}#{len(found) + 1}", entrant.given)
        found.setdefault(given, entrant)
    return tuple(found[given] for given in bots)


def _entrant(given: object) -> Entrant:
    if isinstance(given, type):
        entrant = Entrant(f"{given.__module__}:{given.__name__}", given)
        kind = given
    elif isinstance(given, str) and given in BOTS:
        return Entrant(given)
    elif isinstance(given, str) and ":" in given:
        entrant = Entrant(given)
        try:
            with redirect_stdout(sys.stderr):
                kind = _load(given)
        except (Exception, SystemExit) as error:
            problem = f"{type(error).__name__}: {error}"
            cause = Phrase("{bot} cannot be loaded: {cause}", bot=quote(given), cause=problem)
            raise InvalidInput("bots", cause) from error
    else:
        cause = Phrase(
            "must be one of {levels} or module:Class, not {value}", levels=", ".join(BOTS), value=quote(given)
        )
        raise InvalidInput("bots", cause)
    if not callable(getattr(kind, "choose", None)):
        raise InvalidInput("bots", Phrase("{bot} has no method choose(state)", bot=quote(entrant.name)))
    try:
        with suppress(ValueError):  # Compiled classes may not tell their signature.
            signature(kind).bind(seed=0)
    except TypeError as error:
        cause = Phrase("{bot} must take seed=…, and need no other argument", bot=quote(entrant.name))
        raise InvalidInput("bots", cause) from error
    return entrant


def _load(name: str) -> Any:
    module, _, path = name.partition(":")
    return attrgetter(path)(import_module(module))
