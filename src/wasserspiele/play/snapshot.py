"""A table as one visitor may see it: no credentials, and no secret while the game runs."""

from collections.abc import Collection
from dataclasses import dataclass

from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Dice
from wasserspiele.core.state import Actor, State
from wasserspiele.locales import Words
from wasserspiele.play import seating, takebacks
from wasserspiele.play.stored import Kind, Level, Mark, Takeback
from wasserspiele.play.table import Status, Table

TAG = 16
"""Presence is told by this many characters of a credential."""


@dataclass(frozen=True)
class SeatView:
    kind: Kind
    name: str
    """Empty if nobody has named it. `Snapshot.cast` fills that in."""
    look: str
    stand_in: Level | None
    present: bool
    mine: bool


@dataclass(frozen=True)
class Snapshot:
    id: str
    game: Game[State]
    state: State
    version: int
    ply: int
    """The length of the surviving line."""
    changed: float
    status: Status
    actor: Actor
    """Unlike the state's, these two know of a resignation."""
    winners: tuple[int, ...]
    resigned: int | None
    seats: tuple[SeatView, ...]
    spectators: int
    is_host: bool
    is_member: bool
    my_turn: bool
    invitation: str | None
    """For members, while a seat is open."""
    hints: bool
    own_dice: bool
    dice: Dice
    can_undo: bool
    can_request_takeback: bool
    takeback: Takeback | None
    rematch: str | None
    table: Table
    """The whole of it, secret and all: not for the visitor's eyes."""

    def cast(self, t: Words) -> Cast:
        return self.table.cast(t)

    def invites(self, key: str) -> bool:
        """Whether this is the table's invitation."""
        return seating.is_invitation(self.table, key)


def present_seats(table: Table, present: Collection[str]) -> list[int]:
    return [n for n, seat in enumerate(table.setup.seats) if any(each[:TAG] in present for each in seat.holders)]


def snapshot(table: Table, who: str, present: Collection[str]) -> Snapshot:
    setup, here = table.setup, present_seats(table, present)
    seated = {holder[:TAG] for seat in setup.seats for holder in seat.holders}
    member = who in setup.members
    has_choice = isinstance(takebacks.last_choice(table, who), Mark)
    alone = not takebacks.others(table, who)
    return Snapshot(
        id=table.id,
        game=table.game,
        state=table.state,
        version=table.version,
        ply=table.moment.ply,
        changed=table.changed,
        status=table.status,
        actor=table.actor,
        winners=table.winners,
        resigned=setup.resigned,
        seats=tuple(
            SeatView(seat.kind, seat.name, seat.look, seat.stand_in, number in here, who in seat.holders)
            for number, seat in enumerate(setup.seats)
        ),
        spectators=sum(tag not in seated for tag in present),
        is_host=who in setup.hosts,
        is_member=member,
        my_turn=seating.decides(table, who),
        invitation=setup.invitation if member and any(seat.kind == "open" for seat in setup.seats) else None,
        hints=setup.hints,
        own_dice=table.own_dice,
        dice=table.dice,
        can_undo=has_choice and alone,
        can_request_takeback=has_choice and not alone and setup.takeback is None,
        takeback=setup.takeback,
        rematch=setup.rematch,
        table=table,
    )
