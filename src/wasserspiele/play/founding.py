"""New tables: from a plan, from a record, or as a rematch."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import Field

from wasserspiele.bots.characters import character_of
from wasserspiele.contracts.game import Game
from wasserspiele.core.days import secret_of_day
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import Record, RecordedSeat
from wasserspiele.core.state import State
from wasserspiele.core.validation import Model, not_one_of, under
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of, wrong_seat_count
from wasserspiele.locales import Phrase
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change
from wasserspiele.play.moves import HINTS_KEPT, play
from wasserspiele.play.names import check_look, clean_name, distinct_looks
from wasserspiele.play.refusals import Excess, Refused
from wasserspiele.play.table import Kind, Moment, Person, Seat, Setup, Table, bare_position

MOST_SCENERY = 40


class SeatPlan(Model):
    kind: Kind
    name: str = ""
    look: str | None = None


class Plan(Model):
    """What a host asks for. Unless the options say otherwise, there is a player for each seat."""

    game: str
    seats: list[SeatPlan] = Field(min_length=1, max_length=16)
    options: dict[str, Any] | None = None
    start: dict[str, Any] | None = None
    scenery: list[str] = Field([], max_length=MOST_SCENERY)
    own_dice: bool = False
    hints: bool | None = None
    """By default, what `usual_hints` says."""


@dataclass(frozen=True)
class Birth:
    """All that a new table takes from chance and from the clock."""

    id: str
    secret: str
    invitation: str
    time: float
    day: str = ""
    """For a day's challenge, the date whose dice stand in for the secret's."""


def found(plan: Plan, host: str, birth: Birth, limits: Limits) -> Change:
    return play(_laid(plan, _start(plan), host, birth, limits), [])


def found_on(
    record: Record, upto: int | None, host: str, birth: Birth, limits: Limits, custom_bots: Collection[str] = ()
) -> Change:
    """A table after the record's first `upto` actions, or all. These cannot be taken back, for that would buy rolls."""
    if len(record.actions) > limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)
    replay(record)
    if upto is not None and not 0 <= upto <= len(record.actions):
        raise InvalidInput("upto", Phrase("must be at most {le}, not {value}", le=len(record.actions), value=upto))
    start = start_of(record)
    table = _laid(plan_of(record, start, custom_bots), start, host, birth, limits)
    actions = record.actions[:upto]
    advised = tuple((ply, actions[ply]) for ply in (record.advised or [])[-HINTS_KEPT:] if 0 <= ply < len(actions))
    imported = play(replace(table, advised=advised), actions, roll=False)
    moment = imported.table.moment
    rolled = play(replace(imported.table, imported_rolls=moment.rolls, imported_actions=moment.ply), [])
    return Change(rolled.table, imported.entries + rolled.entries)


def found_again(old: Table, birth: Birth) -> Change:
    """The same people in the same seats, with new dice. Whoever has resigned plays again."""
    people = [
        Person(person.name, person.devices, person.seat)
        for person in old.people
        if person.devices and (person.until is None or person.resigned)
    ]
    held = {person.seat for person in people}
    seats = [
        Seat(seat.look) if number in held else replace(seat, weakened=False) for number, seat in enumerate(old.seats)
    ]
    setup = Setup(
        seats=tuple(seats),
        people=tuple(people),
        hosts=old.hosts,
        invitation=birth.invitation,
        shared=old.shared or any(not seat.bot and number not in held for number, seat in enumerate(seats)),
        hints=old.hints,
        scenery=old.scenery,
    )
    return play(new_table(setup, old.game.rematch_start(old.start), birth, own_dice=old.own_dice), [])


def usual_hints(game: Game[State], kinds: Sequence[str]) -> bool:
    """Hints are on by default, unless people play against each other."""
    return game.cooperative or kinds.count("human") + kinds.count("open") < 2


def plan_of(record: Record, start: State, custom_bots: Collection[str] = ()) -> Plan:
    """The record's bots, names and looks, with all its people at one screen.

    The seat of a custom bot that is not offered goes to a person.
    """
    recorded = record.seats or [RecordedSeat()] * start.players
    looks = distinct_looks([seat.look for seat in recorded], game_named(record.game))
    kinds = [seat.kind if character_of(seat.kind) or seat.kind in custom_bots else "human" for seat in recorded]
    seats = [
        SeatPlan.model_validate({"kind": kind, "name": seat.name, "look": look})
        for kind, seat, look in zip(kinds, recorded, looks, strict=True)
    ]
    own_dice = record.dice is not None and record.dice.source == "entered" and "human" in kinds
    scenery = (record.scenery or [])[:MOST_SCENERY]
    return Plan(game=record.game, seats=seats, scenery=scenery, own_dice=own_dice, hints=record.hints)


def _start(plan: Plan) -> State:
    game: Game[State] = game_named(plan.game)
    if len(plan.seats) not in game.players:
        least, most, count = game.players[0], game.players[-1], len(plan.seats)
        cause = Phrase("must have {least} to {most} entries, not {count}", least=least, most=most, count=count)
        raise InvalidInput("seats", cause)
    players = {"players": len(plan.seats)}
    if plan.start is None:
        return game.new(players | (plan.options or {}))
    if plan.options is not None:
        raise InvalidInput("options", Phrase("cannot be given together with a start, which has its own"))
    options = plan.start.get("options", {})
    with under("start"):
        if plan.start.get("game", game.name) != game.name:
            raise InvalidInput("game", not_one_of(plan.start["game"], [game.name]))
        options = players | options if isinstance(options, dict) else options
        return game.from_position({**plan.start, "game": game.name, "options": options})


def _laid(plan: Plan, start: State, host: str, birth: Birth, limits: Limits) -> Table:
    """The table before any roll."""
    game: Game[State] = game_named(start.game)
    if len(plan.seats) != start.players:
        raise InvalidInput("seats", wrong_seat_count(len(plan.seats), start.players))
    kinds = [seat.kind for seat in plan.seats]
    if plan.own_dice and ("open" in kinds or "human" not in kinds):
        raise InvalidInput("own_dice", Phrase("needs people who all play at one screen"))
    seats, people = [], []
    for number, (seat, look) in enumerate(zip(plan.seats, _looks(plan, game), strict=True)):
        name = clean_name(f"seats[{number}].name", seat.name, limits)
        if seat.kind == "human":
            seats.append(Seat(look))
            people.append(Person(name, (host,), number))
        else:
            seats.append(Seat(look, name, None if seat.kind == "open" else seat.kind))
    scenery = (clean_name(f"scenery[{number}]", name, limits) for number, name in enumerate(plan.scenery))
    setup = Setup(
        seats=tuple(seats),
        people=tuple(people),
        hosts=(host,),
        invitation=birth.invitation,
        shared="open" in kinds,
        hints=usual_hints(game, kinds) if plan.hints is None else plan.hints,
        scenery=tuple(dict.fromkeys(filter(None, scenery))),
        day=birth.day,
    )
    return new_table(setup, start, birth, own_dice=plan.own_dice)


def _looks(plan: Plan, game: Game[State]) -> tuple[str, ...]:
    wanted = [seat.look for seat in plan.seats]
    for number, look in enumerate(wanted):
        if look is not None:
            check_look(f"seats[{number}].look", look, game)
            if look in wanted[:number]:
                raise InvalidInput(f"seats[{number}].look", Phrase("is another seat's already"))
    return distinct_looks(wanted, game)


def new_table(setup: Setup, start: State, birth: Birth, *, own_dice: bool) -> Table:
    position = bare_position(start)
    secret = secret_of_day(birth.day) if birth.day else birth.secret
    return Table(
        **vars(setup),
        id=birth.id,
        options=start.position()["options"],
        start_position=position,
        secret=None if own_dice else secret,
        moment=Moment(position),
        state=start,
        revision=1,
        changed=birth.time,
    )
