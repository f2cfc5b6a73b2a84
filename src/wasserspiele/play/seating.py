"""Who sits where, and who may act. Each function checks its request, then changes the table that it is given."""

import hmac
import time
from collections.abc import Collection

from wasserspiele.core.state import CHANCE
from wasserspiele.play.founding import check_look
from wasserspiele.play.refusals import Conflict, Forbidden, Missing, Refused, Unknown
from wasserspiele.play.stored import Level, Seat, SeatLink
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import hashed

LINK_SECONDS = 24 * 60 * 60
_DEVICES = 8
"""A seat that is taken up on more devices than this forgets the oldest."""


def require_member(table: Table, who: str) -> None:
    if who not in table.setup.members:
        raise Refused(Unknown.BAD_TOKEN)


def require_host(table: Table, who: str) -> None:
    require_member(table, who)
    if who not in table.setup.hosts:
        raise Refused(Forbidden.HOST_ONLY)


def require_version(table: Table, version: int) -> None:
    if version != table.version:
        raise Refused(Conflict.STALE_VERSION)


def require_running(table: Table) -> None:
    if table.actor is None:
        raise Refused(Conflict.FINISHED)


def decides(table: Table, who: str) -> bool:
    """Whether the table waits for this visitor: for a move, or for the roll of real dice."""
    actor = table.actor
    if actor is None or actor == CHANCE:
        return actor == CHANCE and who in table.setup.members
    seat = table.setup.seats[actor]
    return who in seat.holders and not seat.bot


def is_invitation(table: Table, key: str) -> bool:
    return hmac.compare_digest(hashed(key), hashed(table.setup.invitation))


def claim(table: Table, who: str, key: str, number: int | None, name: str, look: str | None) -> int:
    if who not in table.setup.hosts and not is_invitation(table, key):
        raise Refused(Forbidden.BAD_INVITATION)
    require_running(table)
    seats = table.setup.seats
    if number is None:
        number = next((n for n, seat in enumerate(seats) if seat.kind == "open"), None)
        if number is None:
            raise Refused(Conflict.TABLE_FULL)
    seat = _seat(table, number)
    if who in seat.holders:
        return number
    if seat.kind != "open":
        raise Refused(Conflict.SEAT_TAKEN)
    if look is not None:
        check_look("look", look, table.game)
        for other in seats:
            if other.look == look:
                if other.kind == "human":
                    raise Refused(Conflict.LOOK_TAKEN)
                other.look = seat.look
        seat.look = look
    seat.kind, seat.name, seat.stand_in, seat.holders = "human", name or seat.name, None, [who]
    table.setup.takeback = None
    return number


def leave(table: Table, who: str, number: int | None) -> None:
    require_member(table, who)
    setup = table.setup
    leaving = [setup.seats[n] for n in table.seats_of(who)] if number is None else [_own_seat(table, who, number)]
    devices = {who, *(holder for seat in leaving for holder in seat.holders)}
    for seat in leaving:
        seat.holders = []
        if table.actor is not None:
            seat.kind, seat.name = "open", ""
            setup.shared, setup.takeback = True, None
    staying = next((seat.holders for seat in setup.seats if seat.holders), [])
    # Somebody must be able to invite and to delete, so the last one at a running table stays its host.
    if not table.seats_of(who) and (staying or table.actor is None):
        setup.hosts = [host for host in setup.hosts if host not in devices] or list(staying)


def resign(table: Table, who: str, number: int) -> None:
    seat = _own_seat(table, who, number)
    require_running(table)
    table.note_resignation(number)
    if not table.game.cooperative and table.state.players == 2:
        table.setup.resigned = number
    else:
        seat.kind, seat.name, seat.stand_in, seat.holders = "medium", "", None, []


def hand_to_bot(table: Table, who: str, number: int, level: Level, present: Collection[int]) -> None:
    require_member(table, who)
    seat = _seat(table, number)
    if who not in seat.holders:
        require_host(table, who)
        if number in present:
            raise Refused(Forbidden.SEAT_PRESENT)
    require_running(table)
    if seat.kind not in ("human", "open"):
        raise Refused(Conflict.BOT_SEAT)
    seat.stand_in, table.setup.takeback = level, None


def take_back_seat(table: Table, who: str, number: int) -> None:
    seat = _seat(table, number)
    if seat.kind == "open":
        require_host(table, who)
    else:
        _own_seat(table, who, number)
    seat.stand_in, table.setup.takeback = None, None


def offer_link(table: Table, who: str, number: int | None, key: str) -> None:
    require_member(table, who)
    if number is not None:
        _own_seat(table, who, number)
    now = time.time()
    others = [link for link in table.setup.links if link.expires > now and (link.giver, link.seat) != (who, number)]
    table.setup.links = [*others, SeatLink(giver=who, seat=number, key=hashed(key), expires=now + LINK_SECONDS)]


def follow_link(table: Table, who: str, key: str) -> None:
    setup = table.setup
    link = next((link for link in setup.links if link.key == hashed(key) and link.expires > time.time()), None)
    held = table.seats_of(link.giver) if link else []
    if link is None or link.giver not in setup.members or link.seat not in (None, *held):
        raise Refused(Forbidden.BAD_LINK)
    if who == link.giver:
        return  # Trying one's own link does not use it up.
    setup.links.remove(link)
    if link.seat is not None and len(held) > 1:
        # One of several people at a screen moves to a device of their own.
        setup.seats[link.seat].holders, setup.shared = [who], True
        return
    for holders in [setup.seats[number].holders for number in held] + [setup.hosts] * (link.giver in setup.hosts):
        holders[:] = [*(holder for holder in holders if holder != who), who][-_DEVICES:]


def _seat(table: Table, number: int) -> Seat:
    if number not in range(len(table.setup.seats)):
        raise Refused(Missing.NO_SEAT)
    return table.setup.seats[number]


def _own_seat(table: Table, who: str, number: int) -> Seat:
    require_member(table, who)
    seat = _seat(table, number)
    if who not in seat.holders:
        raise Refused(Forbidden.NOT_YOUR_SEAT)
    return seat
