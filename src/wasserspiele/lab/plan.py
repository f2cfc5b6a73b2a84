"""What a run is to play. Everything about a game follows from the plan and the game's number, on any computer."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any

from wasserspiele.bots.arguments import count
from wasserspiele.contracts.game import Game, MissingPart
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.games import GAMES, game_named
from wasserspiele.lab.entrants import Entrant, entrants
from wasserspiele.locales import Phrase

MAX_VARIANTS = 1000


@dataclass(frozen=True)
class Variant:
    varied: dict[str, str]
    """The options that set it apart, each value as a short text."""
    start: State

    @property
    def name(self) -> str:
        return " ".join(f"{key}={value}" for key, value in self.varied.items())


@dataclass(frozen=True)
class Plan:
    variants: tuple[Variant, ...]
    bots: tuple[Entrant, ...]
    games: int
    """How many games each variant gets."""
    seed: int
    nodes: int
    cap: int
    with_records: bool

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.variants[0].start.game]

    @property
    def jobs(self) -> int:
        """A job is one game of one variant.

        The variants take turns in the jobs' order, so a run that stops early has played each about equally often.
        """
        return self.games * len(self.variants)

    def lineup(self, number: int, players: int) -> list[Entrant]:
        """The bots move on by one seat from game to game."""
        return [self.bots[(seat + number) % len(self.bots)] for seat in range(players)]

    def secret(self, number: int, purpose: object) -> str:
        """The source of a game's dice, or of a seat's seed. It is the same in all variants, which pairs their games."""
        return hashlib.sha256(f"{self.seed}/{number}/{purpose}".encode()).hexdigest()


def make_plan(
    name: str,
    bots: Sequence[str | type],
    games: int,
    seed: int,
    options: Mapping[str, Any] | None,
    vary: Mapping[str, Iterable[Any]] | None,
    nodes: int,
    cap: int,
    *,
    with_records: bool,
) -> Plan:
    """Check all that the user asked for, before anything is played."""
    game = game_named(name)
    entered = entrants(bots)
    if any(entrant.searches for entrant in entered) and not game.has("engine"):
        raise MissingPart(game.title, "engine")
    fixed = _mapping("options", options)
    axes = _axes(_mapping("vary", vary))
    if both := sorted(fixed.keys() & axes.keys()):
        raise InvalidInput(both[0], Phrase("is given twice"))
    if len(entered) > 1:
        fixed.setdefault("players", min(len(entered), game.players[-1]))
    variants = []
    for combination in product(*(axis.items() for axis in axes.values())):
        texts = {key: text for key, (text, _) in zip(axes, combination, strict=True)}
        values = {key: value for key, (_, value) in zip(axes, combination, strict=True)}
        variants.append(Variant(texts, game.new(fixed | values)))
    return Plan(
        tuple(variants),
        entered,
        count("games", games, least=1),
        count("seed", seed, least=0),
        count("nodes", nodes, least=1),
        count("cap", cap, least=1),
        with_records,
    )


def _mapping(key: str, value: object) -> dict[str, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InvalidInput(key, Phrase("must be an object with keys and values, not {value}", value=quote(value)))
    return dict(value or {})


def _axes(vary: Mapping[str, Any]) -> dict[str, dict[str, Any]]:
    """For each varied option, its values by their short texts."""
    axes: dict[str, dict[str, Any]] = {}
    for key, values in vary.items():
        if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
            raise InvalidInput(f"vary.{key}", Phrase("must be a list, not {value}", value=quote(values)))
        axis = axes[key] = {}
        for place, value in enumerate(values, 1):
            if value in axis.values():
                raise InvalidInput(key, Phrase("has the value {value} twice", value=quote(value)))
            text = short_text(value)
            axis[f"{text}#{place}" if text in axis else text] = value
        if not axis:
            raise InvalidInput(f"vary.{key}", Phrase("must not be empty"))
    if (size := prod(map(len, axes.values()))) > MAX_VARIANTS:
        cause = Phrase("{size} variants are more than the limit of {limit}", size=size, limit=MAX_VARIANTS)
        raise InvalidInput("", cause)
    return axes


def short_text(value: object) -> str:
    """An option's value as one would type it. An object, such as a board, goes by its name."""
    if isinstance(value, Mapping):
        value = value.get("name") or "{…}"
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), default=repr)
    return "".join(char if char.isprintable() else " " for char in text)
