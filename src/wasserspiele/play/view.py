"""A table as one visitor may see it. No field can hold a device, a link or the secret of a running game."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

from wasserspiele.contracts.game import Game
from wasserspiele.core.cast import Cast
from wasserspiele.core.record import Dice
from wasserspiele.core.state import Actor, Json, State
from wasserspiele.locales import Words
from wasserspiele.play import access, takebacks
from wasserspiele.play.names import cast_of
from wasserspiele.play.table import Kind, Level, Mark, Status, Table, Takeback
from wasserspiele.play.visitors import tag_of


@dataclass(frozen=True)
class SeatView:
    kind: Kind
    name: str
    """Empty if nobody has named it. `View.cast` fills that in."""
    look: str
    stand_in: Level | None
    weakened: bool
    """Whether a weaker level than its bot's has had to step in."""
    present: bool
    mine: bool
    names: tuple[tuple[int, str], ...]
    """Each name that the seat has had, after the version from which it had it."""


@dataclass(frozen=True)
class View:
    id: str
    game: Game[State]
    state: State
    position: Json
    legal_actions: list[str]
    version: int
    revision: int
    ply: int
    changed: float
    status: Status
    actor: Actor
    winners: tuple[int, ...]
    """Unlike the state's, `actor` and `winners` know of a resignation."""
    resigned: int | None
    seats: tuple[SeatView, ...]
    scenery: tuple[str, ...]
    spectators: int
    is_host: bool
    is_member: bool
    my_turn: bool
    invitation: str | None
    """For members, while a seat is open."""
    hints: bool
    easy_meanwhile: bool
    own_dice: bool
    dice: Dice
    can_take_back: bool
    takeback: Takeback | None
    rematch: str | None

    def cast(self, t: Words, version: int | None = None) -> Cast:
        """Who sits at the table now, or sat there when the log got the entry of this version."""
        names = tuple(
            next(name for since, name in reversed(seat.names) if version is None or since < version)
            for seat in self.seats
        )
        # A bot that has taken a seat over holds it only since the seat's last change of name.
        kinds = tuple(seat.kind if version is None or seat.names[-1][0] < version else "human" for seat in self.seats)
        return _cast(self.game, names, kinds, tuple(seat.look for seat in self.seats), self.scenery, t)


_cast = lru_cache(maxsize=1024)(cast_of)
"""Each update asks for its cast several times."""


def view_of(table: Table, who: str, present: Collection[str]) -> View:
    mine, member = table.seats_of(who), who in table.members
    seated = {tag_of(device) for person in table.holders.values() for device in person.devices}
    seats = []
    for number, seat in enumerate(table.seats):
        names, here = _names(table, number), access.is_present(table, number, present)
        kind, weakened = table.kind(number), seat.weakened and table.bot_at(number) is not None
        seats.append(SeatView(kind, names[-1][1], seat.look, seat.stand_in, weakened, here, number in mine, names))
    asking = table.takeback is not None and table.takeback.is_open
    return View(
        id=table.id,
        game=table.game,
        state=table.state,
        position={"game": table.game.name, "options": table.options, **table.moment.position},
        legal_actions=table.legal_actions,
        version=table.version,
        revision=table.revision,
        ply=table.moment.ply,
        changed=table.changed,
        status=table.status,
        actor=table.actor,
        winners=table.winners,
        resigned=table.resigned,
        seats=tuple(seats),
        scenery=table.scenery,
        spectators=sum(tag not in seated for tag in present),
        is_host=who in table.hosts,
        is_member=member,
        my_turn=access.decides(table, who),
        invitation=table.invitation if member and table.open_seats else None,
        hints=table.hints,
        easy_meanwhile=table.easy_meanwhile,
        own_dice=table.own_dice,
        dice=table.dice,
        can_take_back=not asking and isinstance(takebacks.last_choice(table, who), Mark),
        takeback=table.takeback,
        rematch=table.rematch,
    )


def _names(table: Table, seat: int) -> tuple[tuple[int, str], ...]:
    names = [(0, table.seats[seat].name)]
    for person in table.people:
        if person.seat == seat:
            names.append((person.since, person.name))
            if person.until is not None:
                names.append((person.until, ""))
    return tuple(names)
