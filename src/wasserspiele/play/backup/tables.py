"""A table as the one file holds it: without any device or key, and with its log in place of its position."""

import re
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Annotated, Any

from pydantic import ConfigDict, Field

from wasserspiele.core.errors import IllegalAction, InvalidInput, quote
from wasserspiele.core.state import CHANCE, State
from wasserspiele.core.validation import Model, check_seat, one_per_seat, under
from wasserspiele.games import game_named
from wasserspiele.games.replay import replay
from wasserspiele.locales import Phrase
from wasserspiele.play.founding import MOST_SCENERY, Birth, new_table
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change, Entry, LoggedBot
from wasserspiele.play.logbook.finished import END_OF_TIME_MS, Word, trail_of
from wasserspiele.play.moves import marks_after, play
from wasserspiele.play.names import check_look, clean_name
from wasserspiele.play.recording import record_of
from wasserspiele.play.refusals import Excess, Refused, Unplayable
from wasserspiele.play.seating import MOST_PEOPLE
from wasserspiele.play.table import Setup, Table, state_at
from wasserspiele.play.takebacks import go_back

_NO_ACTION = re.compile(r"(takeback|resignation) (\d{1,9})", re.ASCII)
_MOST = {"seconds": 10**8, "imported_rolls": 10**8, "ended": END_OF_TIME_MS // 1000}
"""Greater numbers would not fit into a record or the logbook."""


class SavedTable(Model):
    model_config = ConfigDict(strict=False)  # JSON has no tuples and no dataclasses.

    game: str
    rules: int
    options: dict[str, Any]
    start: dict[str, Any]
    setup: Setup
    own_dice: bool = False
    secret: Annotated[str, Field(pattern="^[0-9a-f]{64}$")] | None = None
    """None if the dice are real, or if the rolls to come are not this device's alone to know."""
    origin: Annotated[Word, Field(min_length=1)]
    log: list[tuple[str, int | LoggedBot | None]]
    """Each entry as in `trail_of`, with the person or the bot that made it."""

    @property
    def trail(self) -> list[str]:
        return [text for text, _ in self.log]


def is_private(table: Table, device: str) -> bool:
    """Whether no other device has had a part in a table, and none is invited."""
    devices = {*table.hosts, *(each for person in table.people for each in person.devices)}
    return devices == {device} and not table.open_seats


def saved_table(table: Table, log: Sequence[Entry], device: str) -> SavedTable:
    setup = Setup(**{each.name: getattr(table, each.name) for each in fields(Setup)})
    is_over = table.actor is None
    return SavedTable(
        game=table.game.name,
        rules=table.game.rules_version,
        options=table.game.options_to_row(table.options),
        start=table.start_position,
        setup=replace(_held_by(setup, (), ""), ended=table.ended_at if is_over else None),
        own_dice=table.own_dice,
        secret=table.secret if is_over or is_private(table, device) else None,
        origin=table.origin or table.id,
        log=[
            (text, entry.bot if entry.person is None else entry.person)
            for text, entry in zip(trail_of(log), log, strict=True)
        ],
    )


def rebuilt(saved: SavedTable, device: str, birth: Birth, limits: Limits) -> Change:
    """The table with all its people at this device. Every move is checked by the rules, and every roll by the secret.

    Without a secret, or with a seat open to others, the rolls to come are new.
    """
    game = game_named(saved.game)
    if saved.rules != game.rules_version:
        raise InvalidInput("rules", Phrase(Unplayable.OTHER_RULES.value, game=game.title, version=saved.rules))
    if len(saved.log) > limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)
    with under("start"):
        start = state_at(game, _options(saved), saved.start)
    with under("setup"):
        setup = _held_by(_checked(saved.setup, start, limits), (device,), birth.invitation)
    setup = replace(setup, origin=saved.origin, undone_rolls=0, resigned=None)
    table = new_table(setup, start, replace(birth, secret=saved.secret or birth.secret), own_dice=saved.own_dice)
    log: list[Entry] = []
    line: list[Entry] = []
    for number, (text, author) in enumerate(saved.log):
        with under(f"log[{number}]"):
            change = _replayed(table, text, author, line)
        table, (entry,) = change.table, change.entries
        log.append(entry)
        line += [entry] if entry.action else []
        del line[entry.ply :]
    table = _with_dice(table, log, saved, birth)
    rolled = play(table, []) if table.actor == CHANCE else Change(table)
    return Change(rolled.table, (*log, *rolled.entries))


def _options(saved: SavedTable) -> dict[str, Any]:
    try:
        return game_named(saved.game).options_from_row(saved.options)
    except (KeyError, TypeError):
        raise InvalidInput("options", Phrase("cannot be {value}", value=quote(saved.options))) from None


def _held_by(setup: Setup, devices: tuple[str, ...], invitation: str) -> Setup:
    """Without anything that belongs to one host or gives a right at its table."""
    return replace(
        setup,
        people=tuple(replace(person, devices=devices) for person in setup.people),
        hosts=devices,
        invitation=invitation,
        takeback=None,
        links=(),
        rematch=None,
        receipts=(),
        logged="",
        logged_version=0,
        origin="",
        secret_is_out=False,
    )


def _checked(setup: Setup, start: State, limits: Limits) -> Setup:
    """With its names cut to the length that this host takes."""

    def clean(key: str, name: str) -> str:
        return clean_name(key, name[: limits.name_length], limits)

    one_per_seat("seats", setup.seats, start.players)
    for key, count, most in (("people", len(setup.people), MOST_PEOPLE), ("scenery", len(setup.scenery), MOST_SCENERY)):
        if count > most:
            raise InvalidInput(key, Phrase("has more entries than the limit of {max_length}", max_length=most))
    for key, most in _MOST.items():
        if not 0 <= (getattr(setup, key) or 0) <= most:
            raise InvalidInput(key, Phrase("cannot be {value}", value=quote(getattr(setup, key))))
    for number, seat in enumerate(setup.seats):
        check_look(f"seats[{number}].look", seat.look, game_named(start.game))
        if any(other.look == seat.look for other in setup.seats[:number]):
            raise InvalidInput(f"seats[{number}].look", Phrase("is another seat's already"))
    taken = {number for number, seat in enumerate(setup.seats) if seat.bot}
    for number, person in enumerate(setup.people):
        check_seat(f"people[{number}].seat", person.seat, start.players)
        if person.until is None and person.seat in taken:
            raise InvalidInput(f"people[{number}].seat", Phrase("cannot be {value}", value=person.seat))
        taken |= {person.seat} if person.until is None else set()
    return replace(
        setup,
        seats=tuple(replace(each, name=clean(f"seats[{n}].name", each.name)) for n, each in enumerate(setup.seats)),
        people=tuple(replace(each, name=clean(f"people[{n}].name", each.name)) for n, each in enumerate(setup.people)),
        scenery=tuple(clean(f"scenery[{n}]", name) for n, name in enumerate(setup.scenery)),
    )


def _replayed(table: Table, text: str, author: int | LoggedBot | None, line: Sequence[Entry]) -> Change:
    """One entry of the log. `line` has the actions that stand."""
    person, bot = (author, None) if isinstance(author, int) else (None, author)
    impossible = InvalidInput("", Phrase("cannot be {value}", value=quote([text, author])))
    if table.resigned is not None or (person is not None and not 0 <= person < len(table.people)):
        raise impossible
    found = _NO_ACTION.fullmatch(text)
    if found and found[1] == "takeback":
        ply = int(found[2])
        if ply >= len(line) or not (before := line[ply].moment):
            raise impossible
        return go_back(table, before, line[ply].seat)
    if found:
        if person is None or table.actor is None:
            raise impossible
        seat = table.people[person].seat
        entry = Entry(table.version + 1, "resignation", seat, None, table.moment.ply, person, moment=table.moment)
        ends_it = not table.game.cooperative and len(table.seats) == 2
        return Change(replace(table, version=entry.version, resigned=seat if ends_it else None), (entry,))
    marks = marks_after(table, text) if person is not None or (not bot and _is_a_choice(table)) else None
    try:
        return play(table, [text], person=person, bot=bot, marks=marks, roll=False)
    except IllegalAction as error:
        cause = Phrase("{action} is not allowed there. {cause}", action=quote(text), cause=error.cause)
        raise InvalidInput("", cause) from None


def _is_a_choice(table: Table) -> bool:
    """Whether a person made the next action, although the log names nobody: a real roll, or a move of release 1.0."""
    if table.moment.ply < table.imported_actions or table.moment.rolls < table.imported_rolls:
        return False
    return table.actor in table.holders if isinstance(table.actor, int) else table.own_dice


def _with_dice(table: Table, log: Sequence[Entry], saved: SavedTable, birth: Birth) -> Table:
    if saved.own_dice:
        table = replace(table, imported_rolls=min(table.imported_rolls, table.moment.rolls))
    elif saved.secret is None or (table.open_seats and table.actor is not None):
        # As at any shared table no roll is taken back, for it would now come up differently.
        table = replace(table, secret=birth.secret, imported_rolls=table.moment.rolls, shared=True)
    else:
        dice = table.dice.model_copy(update={"secret": table.secret})
        replay(record_of(table, log).model_copy(update={"dice": dice}))
        table = replace(table, secret_is_out=True)
    return table
