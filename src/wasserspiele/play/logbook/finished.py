"""A finished game as the logbook stores it. It outlives its table."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Annotated, Literal

from pydantic import Field

from wasserspiele.bots.characters import character_of
from wasserspiele.contracts.logbook import Story
from wasserspiele.core.record import Record
from wasserspiele.core.state import Event, State
from wasserspiele.core.validation import Model
from wasserspiele.play.documents import Document
from wasserspiele.play.log import Entry, surviving_line
from wasserspiele.play.recording import record_of
from wasserspiele.play.table import Kind, Person, Table
from wasserspiele.play.visitors import derived_key

Help = Literal["hints", "takebacks", "bot", "record", "head_start"]
"""What made a game easier for a seat. With `bot` one stood in, and with `record` play went on from a saved game."""
Word = Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{0,32}$")]
Count = Annotated[int, Field(ge=0, le=10**9)]

END_OF_TIME_MS = 10**13 - 1
_SECONDS_PER_ACTION = 4
"""Stands in for the time at play of a table from before that was counted."""


class ListedSeat(Model):
    kind: Kind
    name: str = ""
    look: Word
    won: bool = False
    help: list[Help] = Field([], max_length=5)
    achievements: list[Word] = Field([], max_length=100)


class Listing(Document):
    """All that lists and statistics need of a game. Its key is `place_of(...)`."""

    kind = "listing"

    game: Word
    table: Word
    """The id of the table, which may be gone or on another host."""
    ended_ms: int = Field(ge=0, le=END_OF_TIME_MS)
    seconds: Count
    length: Count
    """In the unit of the game's tally, or else in actions."""
    set_up: Word
    seats: list[ListedSeat] = Field(min_length=1, max_length=16)
    mine: list[Count] = Field([], max_length=16)
    """The seats of the people at this device."""

    @property
    def help(self) -> list[Help]:
        return list(dict.fromkeys(each for seat in self.mine for each in self.seats[seat].help))


class FinishedGame(Document):
    """Its key is the table's origin, a dot, and a digest of the actions."""

    kind = "games"

    listing: Listing
    record: Record | None = None
    """None if it was too large to be kept."""
    trail: list[str] | None = None
    """`trail_of` the table's log, if that is more than the record's actions."""

    @property
    def whole_trail(self) -> list[str]:
        return self.trail or (self.record.actions if self.record else [])


def place_of(key: str, listing: Listing) -> str:
    """The key of a game's listing. The latest game has the smallest."""
    return f"{END_OF_TIME_MS - listing.ended_ms:013}.{key}"


def key_at(place: str) -> str:
    return place.partition(".")[2]


def set_up_of(start: State) -> str:
    """The same for all games from the same start."""
    return derived_key(json.dumps(start.position(), sort_keys=True))[:12]


def trail_of(log: Iterable[Entry]) -> list[str]:
    """All that has happened at a table, with what was taken back. A later trail starts with each earlier one."""
    return [entry.action or f"{entry.kind} {entry.ply}" for entry in log]


def level_of(kind: str) -> int:
    """A kind of seat's place on the ladder, or 0 for a person or a custom bot."""
    character = character_of(kind)
    return character.number if character else 0


def people_at_the_end(table: Table) -> dict[int, Person]:
    """By seat. Whoever has resigned counts, although a bot may have played on."""
    return {person.seat: person for person in table.people if person.until is None or person.resigned}


def finished_game(table: Table, log: Sequence[Entry]) -> tuple[str, FinishedGame]:
    """With its key. No seat is marked as `mine` yet."""
    record, trail, start = record_of(table, log), trail_of(log), table.start
    state, moves = start, []
    for action in record.actions:
        state, events = state.advance(action)
        moves.append(events)
    people, line = people_at_the_end(table), surviving_line(log)
    kinds: list[Kind] = [
        "human" if seat in people else _usual_bot(table, seat, line) for seat in range(len(table.seats))
    ]
    seats = []
    for number, seat in enumerate(table.seats):
        person = people.get(number)
        stayed = not (person and person.resigned)
        story = Story(number, start, state, moves, table.own_dice, max(map(level_of, kinds)))
        listed = ListedSeat(
            kind=kinds[number],
            name=(person or seat).name,
            look=seat.look,
            won=stayed and number in table.winners,
            help=_help(table, number, log) if person else [],
            achievements=_achievements(table, story) if person and stayed and moves else [],
        )
        seats.append(listed)
    listing = Listing(
        game=table.game.name,
        table=table.id,
        ended_ms=int(1000 * table.ended_at),
        seconds=round(table.seconds) or _SECONDS_PER_ACTION * len(moves),
        length=_length(table, moves),
        set_up=set_up_of(start),
        seats=seats,
    )
    key = f"{table.origin or table.id}.{derived_key(*record.actions, str(table.resigned))[:8]}"
    return key, FinishedGame(listing=listing, record=record, trail=None if trail == record.actions else trail)


def _usual_bot(table: Table, seat: int, line: Sequence[Entry]) -> Kind:
    """The level that made most of a seat's moves. A weaker one steps in while the engines are not ready."""
    levels = Counter(entry.bot for entry in line if entry.seat == seat and entry.bot)
    usual = levels.most_common(1)[0][0] if levels else None
    return table.bot_at(seat) or "open" if usual in (None, "custom") else str(usual)


def _help(table: Table, seat: int, log: Sequence[Entry]) -> list[Help]:
    game = table.game
    side = people_at_the_end(table).keys() if game.cooperative else {seat}
    found: dict[Help, bool] = {
        "hints": any(each in side for each in table.hinted),
        "takebacks": any(entry.kind == "takeback" and (entry.seat is None or entry.seat in side) for entry in log),
        "bot": any(entry.bot and entry.seat == seat for entry in log) and table.kind(seat) == "human",
        "record": bool(table.imported_actions or table.imported_rolls),
        "head_start": game.has("chronicle") and game.chronicle.favours(table.start, seat),
    }
    return [name for name, applies in found.items() if applies]


def _achievements(table: Table, story: Story[State]) -> list[str]:
    achievements = table.game.chronicle.achievements if table.game.has("chronicle") else ()
    return [each.key for each in achievements if each.is_earned(story)]


def _length(table: Table, moves: Sequence[Sequence[Event]]) -> int:
    if not table.game.has("tally"):
        return len(moves)
    tally = table.game.tally
    count = sum(tally.length.counts(event) for events in moves for event in events)
    return ceil(count / len(table.seats)) if tally.in_rounds else count
