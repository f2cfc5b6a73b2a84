"""New tables: from a plan, from a record, or as a rematch."""

import unicodedata
from typing import Any

from pydantic import Field

from wasserspiele.contracts.game import Game
from wasserspiele.core.dice import new_secret
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.record import Record
from wasserspiele.core.state import State
from wasserspiele.core.validation import Model, not_one_of, under
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay, start_of, wrong_seat_count
from wasserspiele.locales import Phrase
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Excess, Refused
from wasserspiele.play.stored import Kind, Seat, Setup
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import new_token

_REORDERING = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")
"""These would turn the text after a name around, or are not allowed in XML."""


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
    scenery: list[str] = Field([], max_length=40)
    own_dice: bool = False
    hints: bool | None = None
    """By default on, unless people play against each other."""


def found(plan: Plan, host: str, limits: Limits) -> Table:
    table = _lay(plan, _start(plan), host, limits)
    table.roll()
    return table


def found_on(record: Record, upto: int | None, host: str, limits: Limits) -> Table:
    if len(record.actions) > limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)
    replay(record)
    if upto is not None and not 0 <= upto <= len(record.actions):
        raise InvalidInput("upto", Phrase("must be at most {le}, not {value}", le=len(record.actions), value=upto))
    table = _lay(_plan_of(record), start_of(record), host, limits)
    table.take_over(record.actions[:upto])
    table.roll()
    return table


def _plan_of(record: Record) -> Plan:
    """The record's bots, names and looks, with all its people at one screen."""
    seats = [SeatPlan(kind="human")] * start_of(record).players
    for number, seat in enumerate(record.seats or ()):
        kind = seat.kind if seat.kind in ("easy", "medium", "strong") else "human"
        seats[number] = SeatPlan.model_validate({"kind": kind, "name": seat.name, "look": seat.look})
    own_dice = record.dice is not None and record.dice.source == "entered" and any(s.kind == "human" for s in seats)
    return Plan(game=record.game, seats=seats, scenery=(record.scenery or [])[:40], own_dice=own_dice)


def found_again(old: Table) -> Table:
    """The same people in the same seats, with new dice."""
    seats = [seat.model_copy(deep=True) for seat in old.setup.seats]
    for seat in seats:
        if seat.holders:
            seat.stand_in = None
        elif seat.kind == "human":
            seat.kind, seat.name = "open", ""
    was = old.setup
    shared = was.shared or any(seat.kind == "open" for seat in seats)
    setup = Setup(
        seats=seats, hosts=was.hosts, invitation=new_token(), shared=shared, hints=was.hints, scenery=was.scenery
    )
    table = Table.new(new_token(), old.start, None if old.own_dice else new_secret(), setup)
    table.roll()
    return table


def clean_name(key: str, name: str, limits: Limits) -> str:
    """A name on one line. It stays the user's text: whoever shows it escapes it."""
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    if len(name) > limits.name_length:
        raise InvalidInput(
            key, Phrase("is longer than the limit of {max_length} characters", max_length=limits.name_length)
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") or letter in _REORDERING for letter in name):
        raise InvalidInput(key, Phrase("must not contain control characters, as {value} does", value=quote(name)))
    return name


def check_look(key: str, look: str, game: Game[State]) -> None:
    if look not in game.looks:
        raise InvalidInput(key, not_one_of(look, game.looks))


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


def _lay(plan: Plan, start: State, host: str, limits: Limits) -> Table:
    game: Game[State] = game_named(start.game)
    if len(plan.seats) != start.players:
        raise InvalidInput("seats", wrong_seat_count(len(plan.seats), start.players))
    kinds = [seat.kind for seat in plan.seats]
    if plan.own_dice and ("open" in kinds or "human" not in kinds):
        raise InvalidInput("own_dice", Phrase("needs people who all play at one screen"))
    seats = [
        Seat(
            kind=seat.kind,
            name=clean_name(f"seats[{number}].name", seat.name, limits),
            look=look,
            holders=[host] if seat.kind == "human" else [],
        )
        for number, (seat, look) in enumerate(zip(plan.seats, _looks(plan, game), strict=True))
    ]
    rivals = not game.cooperative and kinds.count("human") + kinds.count("open") > 1
    scenery = (clean_name(f"scenery[{number}]", name, limits) for number, name in enumerate(plan.scenery))
    setup = Setup(
        seats=seats,
        hosts=[host],
        invitation=new_token(),
        shared="open" in kinds,
        hints=not rivals if plan.hints is None else plan.hints,
        scenery=list(dict.fromkeys(filter(None, scenery))),
    )
    return Table.new(new_token(), start, None if plan.own_dice else new_secret(), setup)


def _looks(plan: Plan, game: Game[State]) -> list[str]:
    """No two seats look alike. One that picked nothing gets its usual look, or else the first that is left."""
    looks: dict[int, str] = {}
    for number, seat in enumerate(plan.seats):
        if seat.look is not None:
            check_look(f"seats[{number}].look", seat.look, game)
            if seat.look in looks.values():
                raise InvalidInput(f"seats[{number}].look", Phrase("is another seat's already"))
            looks[number] = seat.look
    for number in range(len(plan.seats)):
        if number not in looks:
            looks[number] = next(look for look in (game.looks[number], *game.looks) if look not in looks.values())
    return [looks[number] for number in range(len(plan.seats))]
