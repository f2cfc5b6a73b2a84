"""Reading a position of Entengrütze, and refusing impossible ones."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any, Literal

import pydantic

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.validation import Model, check_seat, one_per_seat, validate
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.options import GOALS, Options
from wasserspiele.games.entengruetze.rules.pond import COLOURS, DISC_TOTAL, FIELDS, INNER, START, Field
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.locales import Phrase

# A move's two meals can carry a marker this far past the furthest goal.
FURTHEST_MARKER = GOALS[-1] + 2 * DISC_TOTAL


class ByColour(Model):
    red: str | None = None
    green: str | None = None
    blue: str | None = None
    yellow: str | None = None


class Position(Model):
    game: Literal["entengruetze"]
    options: Options = Options()
    turn: int = 0
    winner: int | None = None
    markers: list[Annotated[int, pydantic.Field(ge=0, le=FURTHEST_MARKER)]] = []
    goals: list[Annotated[int, pydantic.Field(ge=0, le=GOALS[-1])]] = []
    animals: list[ByColour] = []
    food: ByColour = ByColour()
    discs: Any = None


def from_position(data: Mapping[str, Any]) -> PondState:
    position = validate(Position, dict(data))
    options = position.options
    given = position.model_fields_set
    for key in ("markers", "goals", "animals"):
        if key in given:
            one_per_seat(key, getattr(position, key), options.players)
    check_seat("turn", position.turn, options.players)
    state = rules.PlayablePondState(
        options=options,
        turn=position.turn,
        winner=None,
        markers=tuple(position.markers) or (0,) * options.players,
        goals=tuple(position.goals) or options.goals,
        animals=tuple(map(_animals, range(options.players), position.animals or [ByColour()] * options.players)),
        food=_food(position.food),
    )
    winner = None if _check_tussle(state) else rules.furthest_past_goal(state)
    if "winner" in given and position.winner != winner:
        cause = Phrase(
            "must be {winner} with these markers and goals, not {value}",
            winner=quote(winner),
            value=quote(position.winner),
        )
        raise InvalidInput("winner", cause)
    return replace(state, winner=winner)


def field_named(key: str, name: object) -> Field:
    if not isinstance(name, str) or name not in FIELDS:
        raise InvalidInput(key, Phrase("must be a field from a1 to h8, not {value}", value=quote(name)))
    return FIELDS[name]


def _animals(seat: int, given: ByColour) -> tuple[Field, ...]:
    return tuple(
        field_named(f"animals[{seat}].{key}", name) if key in given.model_fields_set else START[seat][colour]
        for colour, (key, name) in zip(COLOURS, given, strict=True)
    )


def _food(given: ByColour) -> tuple[Field | None, ...]:
    food: list[Field | None] = []
    for colour, name in given:
        key = f"food.{colour}"
        field = None if name is None else field_named(key, name)
        if field is not None and field not in INNER:
            raise InvalidInput(key, Phrase("lies on the rim at {field}, but food lands on b2 to g7", field=field))
        if field is not None and field in food:
            raise InvalidInput(key, Phrase("shares {field} with other food", field=field))
        food.append(field)
    return tuple(food)


def _check_tussle(state: PondState) -> bool:
    """Tell whether a drive is awaited, and refuse a tussle that no step can have begun."""
    crowded = [field for field, count in Counter(at for _, at in state.swimming()).items() for _ in range(count - 1)]
    if len(crowded) > 1:
        fields = ", ".join(sorted(set(map(str, crowded))))
        raise InvalidInput(
            "animals", Phrase("too many share {fields}: only one pair can be in a tussle", fields=fields)
        )
    tussle = rules.tussle(state)
    if tussle is None:
        return False
    if tussle.strengths[0] == tussle.strengths[1]:
        cause = Phrase("two of equal strength share {field}", field=tussle.field)
    elif state.turn not in (tussle.stronger.seat, tussle.weaker.seat):
        cause = Phrase("two share {field}, but neither belongs to the seat on turn", field=tussle.field)
    elif None in state.food:
        cause = Phrase("two share {field}, but no tussle can begin while food is missing", field=tussle.field)
    elif not rules.drive_fields(state, tussle.field):
        cause = Phrase("two share {field}, but no field is free to drive to", field=tussle.field)
    else:
        return True
    raise InvalidInput("animals", cause)
