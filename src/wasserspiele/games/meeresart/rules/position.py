"""Reading a position of #meeresart, and refusing impossible ones."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.validation import Model, check_seat, not_one_of, under, validate
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT, MAX_FIELDS, no_field
from wasserspiele.games.meeresart.rules.options import Options, from_data
from wasserspiele.games.meeresart.rules.pieces import SEAT_LETTERS, Declaration, Encounter, Opening, Rescuer, Swim
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import Phrase

MAX_TURNS = 10**9


class FigureData(Model):
    at: str = BOAT
    came_from: str | None = Field(None, alias="from")
    escorts: Annotated[int, Field(ge=0, le=MAX_FIELDS)] = 0


class OpeningData(Model):
    seats: Annotated[list[int], Field(min_length=2)]
    rolls: list[Annotated[int, Field(ge=1, le=6)]] = []


class EncounterData(Model):
    arriver: str
    resident: str


class OwedData(Model):
    rescuer: str
    steps: Annotated[int, Field(ge=1, le=12)]
    way: Literal["any", "homeward", "back", "onward"] = "any"
    partner: str | None = None


class Position(Model):
    game: Literal["meeresart"]
    options: dict[str, Any] = {}
    turn: int | None = None
    turns: Annotated[int, Field(ge=0, le=MAX_TURNS)] = 0
    waiting: Annotated[list[str], Field(max_length=MAX_FIELDS)] = []
    saved: Any = None
    figures: dict[str, FigureData] = {}
    opening: OpeningData | None = None
    declared: Literal["alone", "together"] | None = None
    total: int | None = None
    encounter: EncounterData | None = None
    owed: list[OwedData] = []


def from_position(data: Mapping[str, Any]) -> SeaState:
    given = validate(Position, dict(data))
    with under("options"):
        options = from_data(given.options)
    check_seat("turn", given.turn or 0, options.players)
    waiting = given.waiting if "waiting" in given.model_fields_set else list(options.board.spots[: options.swimmers])
    state = rules.PlayableSeaState(
        options=options,
        turn=given.turn or 0,
        turns=given.turns,
        waiting=_waiting(waiting, options),
        rescuers=_rescuers(given.figures, options),
        opening=_opening(given, options.players),
        declared=Declaration(given.declared) if given.declared else None,
        total=given.total,
        encounter=Encounter(given.encounter.arriver, given.encounter.resident) if given.encounter else None,
        owed=tuple(Swim(swim.rescuer, swim.steps, Way(swim.way), swim.partner) for swim in given.owed),
    )
    if state.saved < 0:
        cause = Phrase(
            "{count} swimmers wait or are escorted, but the option swimmers is {swimmers}",
            count=options.swimmers - state.saved,
            swimmers=options.swimmers,
        )
        raise InvalidInput("waiting", cause)
    _check_phase(state)
    _check_owed(state)
    _check_fields(state)
    return state


def _waiting(fields: list[str], options: Options) -> tuple[str, ...]:
    for n, field in enumerate(fields):
        if field == BOAT or field not in options.board.order:
            raise InvalidInput(f"waiting[{n}]", no_field(field))
        if field in fields[:n]:
            raise InvalidInput(f"waiting[{n}]", Phrase("{value} occurs twice", value=quote(field)))
    return tuple(sorted(fields, key=options.board.order.__getitem__))


def _rescuers(figures: dict[str, FigureData], options: Options) -> tuple[Rescuer, ...]:
    names = [f"{letter}{n + 1}" for letter in SEAT_LETTERS[: options.players] for n in range(options.figures)]
    for name, figure in figures.items():
        if name not in names:
            raise InvalidInput("figures", not_one_of(name, names))
        with under(f"figures.{name}"):
            _check_figure(figure, options)
    return tuple(
        Rescuer(name, given.at, given.came_from, given.escorts) if (given := figures.get(name)) else Rescuer(name)
        for name in names
    )


def _check_figure(figure: FigureData, options: Options) -> None:
    if figure.at not in options.board.order:
        raise InvalidInput("at", no_field(figure.at))
    if figure.at == BOAT:
        if figure.came_from is not None:
            raise InvalidInput("from", Phrase("must be null for a rescuer aboard"))
        if figure.escorts:
            raise InvalidInput("escorts", Phrase("must be 0 for a rescuer aboard"))
    elif figure.came_from not in options.board.links[figure.at]:
        cause = Phrase("must be linked to {field}, and {value} is not", field=figure.at, value=quote(figure.came_from))
        raise InvalidInput("from", cause)
    if figure.escorts > 1 and not options.lifebuoy:
        raise InvalidInput("escorts", Phrase("can be more than 1 only with the option lifebuoy"))


def _opening(given: Position, players: int) -> Opening | None:
    if given.turn is not None or players == 1:
        if given.opening:
            raise InvalidInput("opening", Phrase("is over once a seat is on turn"))
        return None
    if given.opening is None:
        return Opening(tuple(range(players)))
    seats, rolls = given.opening.seats, given.opening.rolls
    if seats != [seat for seat in range(players) if seat in seats] or len(rolls) >= len(seats):
        raise InvalidInput("opening", Phrase("needs seats of this game in order, and fewer rolls than seats"))
    return Opening(tuple(seats), tuple(rolls))


def _check_phase(state: SeaState) -> None:
    """A turn is in one phase at a time, and its declaration and total must be ones that can occur."""
    phases = {"turn": state.opening, "declared": state.declared, "encounter": state.encounter, "owed": state.owed}
    under_way = [key for key, value in phases.items() if value]
    if under_way and state.won:
        raise InvalidInput(under_way[0], Phrase("shows a game under way, but everybody is already aboard"))
    if len(under_way) > 1 and under_way != ["encounter", "owed"]:
        raise InvalidInput(under_way[1], Phrase("does not fit with the value of {other}", other=under_way[0]))
    if state.declared and state.declared not in rules.declarations(state):
        raise InvalidInput("declared", not_one_of(state.declared.value, map(str, rules.declarations(state))))
    if state.total is None:
        return
    if state.declared is None:
        raise InvalidInput("total", Phrase("does not fit with the value of {other}", other="declared"))
    together = range(1 + rules.ONE_DIE_BONUS, 7 + rules.ONE_DIE_BONUS) if state.options.one_die else range(2, 13)
    totals = together if state.declared is Declaration.TOGETHER else range(1, 7)
    if state.total not in totals:
        raise InvalidInput("total", not_one_of(state.total, totals))


def _check_owed(state: SeaState) -> None:
    in_water = [rescuer.name for rescuer in state.rescuers if not rescuer.aboard]
    for n, swim in enumerate(state.owed):
        if swim.rescuer not in in_water:
            cause = Phrase("{value} is no rescuer in the water, or owes twice", value=quote(swim.rescuer))
            raise InvalidInput(f"owed[{n}].rescuer", cause)
        in_water.remove(swim.rescuer)
        others = [None, *(rescuer.name for rescuer in state.rescuers if rescuer.name != swim.rescuer)]
        if swim.partner not in others:
            raise InvalidInput(f"owed[{n}].partner", not_one_of(swim.partner, others))
        if (swim.way is Way.ONWARD) != (swim.steps == 1):
            raise InvalidInput(f"owed[{n}].steps", Phrase("does not fit with the value of {other}", other="way"))


def _check_fields(state: SeaState) -> None:
    """Only the two rescuers of an encounter share a field, and no rescuer stays on a waiting swimmer."""
    afloat = {rescuer.name: rescuer.at for rescuer in state.afloat()}
    if state.encounter:
        field = afloat.pop(state.encounter.arriver, None)
        if field is None or field != afloat.get(state.encounter.resident):
            raise InvalidInput("encounter", Phrase("needs two rescuers on the same field"))
    seen: dict[str, str] = {}
    for name, field in afloat.items():
        if field in seen:
            cause = Phrase("shares {field} with {other} outside an encounter", field=field, other=seen[field])
            raise InvalidInput(f"figures.{name}.at", cause)
        if field in state.waiting:
            raise InvalidInput(f"figures.{name}.at", Phrase("shares {field} with a waiting swimmer", field=field))
        seen[field] = name
