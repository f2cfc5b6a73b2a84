"""Who may do what at a table. Each `require_…` raises `Refused` if its condition does not hold."""

import hmac
from collections.abc import Collection

from wasserspiele.core.state import CHANCE
from wasserspiele.play.refusals import Conflict, Forbidden, Missing, Refused, Unknown
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import hashed, tag_of


def decides(table: Table, who: str) -> bool:
    """Whether the table waits for this device: for a move, or for the roll of real dice."""
    if isinstance(table.actor, int):
        return table.actor in table.seats_of(who) and not table.bot_due
    return table.actor == CHANCE and who in table.members


def is_present(table: Table, seat: int, present: Collection[str]) -> bool:
    """Whether the seat's holder is watching, on any of their devices."""
    return seat in table.holders and any(tag_of(device) in present for device in table.holders[seat].devices)


def require_member(table: Table, who: str) -> None:
    if who not in table.members:
        raise Refused(Unknown.BAD_TOKEN)


def require_host(table: Table, who: str) -> None:
    require_member(table, who)
    if who not in table.hosts:
        raise Refused(Forbidden.HOST_ONLY)


def require_invitation(table: Table, who: str, key: str) -> None:
    if who not in table.hosts and not hmac.compare_digest(hashed(key), hashed(table.invitation)):
        raise Refused(Forbidden.BAD_INVITATION)


def require_version(table: Table, version: int) -> None:
    if version != table.version:
        raise Refused(Conflict.STALE_VERSION)


def require_running(table: Table) -> None:
    if table.actor is None:
        raise Refused(Conflict.FINISHED)


def require_finished(table: Table, who: str) -> None:
    require_member(table, who)
    if table.actor is not None:
        raise Refused(Conflict.NOT_FINISHED)


def require_seat(table: Table, seat: int) -> None:
    if seat not in range(len(table.seats)):
        raise Refused(Missing.NO_SEAT)


def require_own_seat(table: Table, who: str, seat: int) -> None:
    require_member(table, who)
    require_seat(table, seat)
    if seat not in table.seats_of(who):
        raise Refused(Forbidden.NOT_YOUR_SEAT)


def require_say_over(table: Table, who: str, seat: int, present: Collection[str]) -> None:
    """A seat's holder has the say over it. So has a host, unless the holder is present. A bot's seat stays as it is."""
    require_member(table, who)
    require_seat(table, seat)
    if seat not in table.seats_of(who):
        require_host(table, who)
        if is_present(table, seat, present):
            raise Refused(Forbidden.SEAT_PRESENT)
    if table.seats[seat].bot:
        raise Refused(Conflict.BOT_SEAT)
