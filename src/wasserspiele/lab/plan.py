"""What a run is to play. Everything about a game follows from the plan and the game's number, on any computer."""

import hashlib
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import lcm, prod
from typing import Any

from wasserspiele.bots.arguments import count, positive
from wasserspiele.contracts.game import Game, MissingPart
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.games import GAMES, game_named
from wasserspiele.lab.entrants import Entrant, entrants
from wasserspiele.lab.lineups import Lineup, lineups
from wasserspiele.lab.measures import Given, OwnMeasure, labels, own_measures, seat_labels
from wasserspiele.lab.precision import Precision, checked_precision
from wasserspiele.locales import Phrase

MAX_VARIANTS = 1000
TIME_LIMIT = 60.0
LONGEST_LIMIT = 10.0**6
"""Timers overflow on much longer ones, and no run would notice the difference."""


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
    """How many games each variant gets. With a precision it is the least."""
    seed: int
    cap: int
    own_measures: tuple[OwnMeasure, ...] = ()
    precision: Precision | None = None
    time_limit: float | None = None
    """The seconds that one call of a bot or a measure may take."""
    in_own_process: bool = False
    """Whether the time limit is held by playing in a process that can be killed."""
    with_records: bool = False
    is_trial: bool = False
    """Whether its games only serve to tell how many the precision takes. They have other dice."""

    @property
    def game(self) -> Game[Any]:
        return GAMES[self.variants[0].start.game]

    @property
    def names(self) -> list[str]:
        """The bots' names, each once."""
        return list(dict.fromkeys(entrant.name for entrant in self.bots))

    @property
    def measures(self) -> list[str]:
        """The keys of the game's measures, and then those of the user's."""
        return [*labels(self.game), *(measure.name for measure in self.own_measures)]

    @property
    def modules(self) -> list[str]:
        """Where the user's bots and measures are defined."""
        found = [entrant.module for entrant in self.bots] + [measure.module for measure in self.own_measures]
        return [module for module in dict.fromkeys(found) if module]

    @property
    def most_games(self) -> int:
        return self.precision.max_games if self.precision else self.games

    def lineups(self, variant: Variant) -> tuple[Lineup, ...]:
        return lineups(tuple(entrant.name for entrant in self.bots), variant.start.players)

    def lineup(self, variant: Variant, number: int) -> list[Entrant]:
        block = self.lineups(variant)
        by_name = {entrant.name: entrant for entrant in self.bots}
        return [by_name[name] for name in block[number % len(block)]]

    def shared_block(self, *variants: Variant) -> int:
        """After so many games, the blocks of all these variants end together."""
        return lcm(*(len(self.lineups(variant)) for variant in variants))

    def dice(self, variant: Variant, number: int) -> int:
        """Which dice a game has: they go by the number of the first game of its block, in every variant."""
        return number - number % len(self.lineups(variant))

    def secret(self, variant: Variant, number: int, purpose: object) -> str:
        """The source of a game's rolls, or of a seat's seed."""
        trial = "/trial" if self.is_trial else ""
        return hashlib.sha256(f"{self.seed}/{self.dice(variant, number)}/{purpose}{trial}".encode()).hexdigest()


def make_plan(
    name: str,
    *,
    bots: Sequence[str | type],
    games: int,
    seed: int,
    options: Mapping[str, Any] | None,
    vary: Mapping[str, Iterable[Any]] | None,
    nodes: int,
    cap: int,
    measures: Given | None,
    precision: Mapping[str, float] | None,
    max_games: int,
    with_records: bool,
) -> Plan:
    """Check all that the user asked for, before anything is played."""
    game = game_named(name)
    entered = entrants(bots, count("nodes", nodes, least=1))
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
    plan = Plan(
        tuple(variants),
        entered,
        count("games", games, least=1),
        count("seed", seed, least=0),
        count("cap", cap, least=1),
        own_measures(measures, taken=partial(_is_taken, game, axes)),
        with_records=with_records,
    )
    for variant in variants:
        plan.lineups(variant)
    keys = [*plan.measures, *seat_labels(game)]
    if not game.cooperative:
        keys += ["wins", "ratings"] if len(plan.names) > 1 else ["wins"]
    return replace(plan, precision=checked_precision(precision, max_games, keys))


def with_time_limit(plan: Plan, given: float | None, *, has_workers: bool) -> Plan:
    """Unless a limit is given, users' code gets the usual one. Without workers it then stays in this process."""
    if given is None:
        return replace(plan, time_limit=TIME_LIMIT, in_own_process=has_workers) if plan.modules else plan
    if given == 0 and not isinstance(given, bool):
        return plan
    return replace(plan, time_limit=min(positive("time_limit", given), LONGEST_LIMIT), in_own_process=True)


def _is_taken(game: Game[Any], varied: Iterable[str], name: str) -> bool:
    """Whether a name is a column of the CSV or a key of a precision already."""
    fixed = ("variant", "game", "seed", "dice", "finished", "winner", "winner_bot", "actions", "wins", "ratings")
    by_seat = "|".join(["seat", *seat_labels(game)])
    return name in (*fixed, *varied, *labels(game), *seat_labels(game)) or bool(re.fullmatch(rf"({by_seat})_\d+", name))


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
