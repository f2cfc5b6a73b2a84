"""One table: its row in memory, and the entries that a change adds to its log."""

import time
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, Self

from pydantic_core import from_json, to_json
from sqlalchemy import Row

from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.dice import secret_hash, seeded_roll
from wasserspiele.core.record import Dice
from wasserspiele.core.state import CHANCE, Actor, Json, State
from wasserspiele.games import game_named
from wasserspiele.locales import Words
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.stored import Level, Mark, Moment, Setup
from wasserspiele.server.store.store import Transaction

Status = Literal["waiting", "playing", "over"]
EntryKind = Literal["action", "roll", "takeback", "resignation"]

LEASE = 5.0
"""For how many seconds a bot's turn is left to the process that took it."""
_ANCHOR = 64
"""Of a long run of entries that is written at once, every so-manyth keeps its moment."""


@dataclass(eq=False)
class Table:
    """Only the transaction that loaded a table changes it. Whoever gets one from the service just reads it."""

    id: str
    game: Game[State]
    rules: int
    options: Json
    secret: str | None
    setup: Setup
    moment: Moment
    _start: str
    version: int = 0
    revision: int = 0
    changed: float = 0.0
    _entries: list[Json] = field(default_factory=list)
    _members: set[str] = field(default_factory=set)
    _legal: tuple[State, list[str]] | None = None

    @classmethod
    def new(cls, table_id: str, start: State, secret: str | None, setup: Setup) -> Self:
        game, position = game_named(start.game), _bare(start)
        options, moment = start.position()["options"], Moment(position=position)
        table = cls(table_id, game, game.rules_version, options, secret, setup, moment, to_json(position).decode())
        table.state = start
        return table

    @classmethod
    def load(cls, db: Transaction, table_id: str, known: "Table | None" = None) -> Self:
        """An earlier reading of the same table, if one is `known`, may save building the state."""
        # Anything else is no id of ours, and PostgreSQL refuses even to compare a text with a null character.
        row = db.row(table_id) if table_id.isascii() and table_id.isprintable() else None
        if row is None:
            raise Refused(Missing.NO_TABLE)
        table = cls.from_row(row)
        if known and known.version == table.version:
            table.state, table._legal = known.state, known._legal
        return table

    @classmethod
    def from_row(cls, row: Row[Any]) -> Self:
        setup, moment = Setup.model_validate_json(row.setup), Moment.model_validate_json(row.moment)
        game = game_named(row.game)
        options = game.options_from_row(from_json(row.options))
        table = cls(row.id, game, row.rules, options, row.secret, setup, moment, row.start)
        table.version, table.revision, table.changed = row.version, row.revision, row.changed
        table._members = setup.members
        return table

    def save(self, db: Transaction) -> None:
        """Write the row and the new entries. The writer gets the lease on a bot's turn that follows."""
        self.changed = now = time.time()
        values = {
            "version": self.version,
            "revision": self.revision + 1,
            "status": self.status,
            "bot_due": self.bot and ("now" if self.has_people else "watched"),
            "lease": now + LEASE if self.has_people else now,
            "changed": now,
            "setup": self.setup.model_dump_json(exclude_defaults=True),
            "moment": self.moment.model_dump_json(),
        }
        if self.revision:
            db.update(self.id, self.revision, values)
        else:
            values |= {"id": self.id, "game": self.game.name, "rules": self.rules, "secret": self.secret}
            options = to_json(self.game.options_to_row(self.options)).decode()
            db.insert({**values, "created": now, "start": self._start, "options": options})
        db.append([{**entry, "table_id": self.id, "time": now} for entry in self._entries])
        if (members := self.setup.members) != self._members:
            db.set_members(self.id, members)
        self.revision, self._entries, self._members = self.revision + 1, [], members

    @cached_property
    def state(self) -> State:
        return self.state_at(self.moment.position)

    @property
    def start(self) -> State:
        return self.state_at(from_json(self._start))

    def state_at(self, position: Json) -> State:
        return self.game.from_position({**position, "game": self.game.name, "options": self.options})

    @property
    def actor(self) -> Actor:
        """The state's actor, unless a resignation has ended the game."""
        return self.state.actor if self.setup.resigned is None else None

    @property
    def legal_actions(self) -> list[str]:
        """Found once for a view and for the action that follows it."""
        if self._legal is None or self._legal[0] is not self.state:
            self._legal = self.state, self.state.legal_actions()
        return [] if self.actor is None else self._legal[1]

    @property
    def winners(self) -> tuple[int, ...]:
        if self.setup.resigned is None:
            return self.state.winners
        return tuple(seat for seat in range(self.state.players) if seat != self.setup.resigned)

    @property
    def status(self) -> Status:
        """While a table is `waiting` for someone to take an open seat, the others may already play up to its turn."""
        if self.actor is None:
            return "over"
        return "waiting" if any(seat.kind == "open" and not seat.bot for seat in self.setup.seats) else "playing"

    @property
    def bot(self) -> Level | None:
        """The level that is to decide now."""
        actor = self.actor
        return self.setup.seats[actor].bot if isinstance(actor, int) else None

    @property
    def has_people(self) -> bool:
        return not all(seat.bot for seat in self.setup.seats)

    @property
    def own_dice(self) -> bool:
        return self.secret is None

    @property
    def dice(self) -> Dice:
        """What anyone may know of the dice."""
        return Dice(
            source="entered" if self.own_dice else "seeded",
            imported=self.setup.imported_rolls,
            undone=self.setup.undone_rolls,
            hash=self.secret and secret_hash(self.secret),
            secret=self.secret if self.actor is None else None,
        )

    def cast(self, t: Words) -> Cast:
        seats = self.setup.seats
        names = tuple(seat.name or self.game.presenter.seat_name(seat.look, t) for seat in seats)
        return Cast(names, tuple(seat.look for seat in seats), tuple(self.setup.scenery))

    def seats_of(self, credential: str) -> list[int]:
        return [number for number, seat in enumerate(self.setup.seats) if credential in seat.holders]

    def play(self, action: str, *, by_person: bool = False) -> None:
        """Apply an action and the server's rolls after it. Raises `IllegalAction`."""
        self._apply(action, undoable=by_person and len(self.legal_actions) > 1)
        self.roll()

    def take_over(self, actions: list[str]) -> None:
        """Apply the actions of a record. They cannot be taken back, for that would buy new rolls."""
        for action in actions:
            self._apply(action)
        self.setup.imported_rolls = self.moment.rolls

    def roll(self) -> None:
        while self.secret and self.state.actor == CHANCE:
            self._apply(seeded_roll(self.state, self.secret, self.moment.rolls))
        self.moment.position = _bare(self.state)

    def go_back(self, db: Transaction, entry: int, seat: int | None) -> None:
        """Return to the moment before a marked entry."""
        earlier = Moment.model_validate_json(db.moment_before(self.id, entry))
        self._log("takeback", seat, None, earlier.ply)
        self.setup.undone_rolls += self.moment.rolls - earlier.rolls
        self.moment, self.state = earlier, self.state_at(earlier.position)

    def note_resignation(self, seat: int) -> None:
        self._log("resignation", seat, None, self.moment.ply)

    def _apply(self, action: str, *, undoable: bool = False) -> None:
        actor, after, moment = self.state.actor, self.state.apply(action), self.moment
        seat = actor if isinstance(actor, int) else None
        self._log("roll" if seat is None else "action", seat, action, moment.ply + 1)
        if undoable:
            mark = Mark(seat=seat, entry=self.version, action=action, rolls=moment.rolls)
            moment.marks = [*(each for each in moment.marks if each.seat != seat), mark]
        moment.ply += 1
        moment.rolls += seat is None
        self.state = after

    def _log(self, kind: EntryKind, seat: int | None, action: str | None, ply: int) -> None:
        before = None
        if len(self._entries) % _ANCHOR == 0:
            if self._entries:
                self.moment.position = _bare(self.state)
            before = self.moment.model_dump_json()
        self.version += 1
        self.setup.takeback = None
        entry = {"version": self.version, "kind": kind, "seat": seat, "action": action, "ply": ply, "moment": before}
        self._entries.append(entry)


def _bare(state: State) -> Json:
    return {key: value for key, value in state.position().items() if key not in ("game", "options")}
