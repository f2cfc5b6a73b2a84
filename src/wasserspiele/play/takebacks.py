"""Taking a choice back. An action without an alternative is no choice, and is taken back with the one before it."""

from wasserspiele.play.refusals import Conflict, Refused
from wasserspiele.play.stored import Mark, Takeback
from wasserspiele.play.table import Table
from wasserspiele.server.store.store import Transaction


def last_choice(table: Table, who: str) -> Mark | Conflict:
    """The choice that this visitor would take back, or why there is none."""
    setup = table.setup
    # The end of a game publishes its secret, and with it every roll that could still come.
    if table.actor is None and (not table.own_dice or setup.resigned is not None):
        return Conflict.FINISHED
    mine = table.seats_of(who)
    marks = [mark for mark in table.moment.marks if mark.seat in mine or (mark.seat is None and mine)]
    if not marks:
        return Conflict.NOTHING_TO_UNDO
    if setup.shared and not table.own_dice and marks[-1].rolls != table.moment.rolls:
        return Conflict.DICE_HAVE_FALLEN
    return marks[-1]


def others(table: Table, who: str) -> list[int]:
    """The seats whose consent this visitor needs."""
    seats = enumerate(table.setup.seats)
    return [number for number, seat in seats if seat.holders and not seat.bot and who not in seat.holders]


def undo(db: Transaction, table: Table, who: str) -> None:
    mark = _require_choice(table, who)
    if others(table, who):
        raise Refused(Conflict.NEEDS_CONSENT)
    table.go_back(db, mark.entry, mark.seat)


def request(db: Transaction, table: Table, who: str) -> None:
    mark, waiting = _require_choice(table, who), others(table, who)
    if waiting:
        seat = table.seats_of(who)[0] if mark.seat is None else mark.seat
        table.setup.takeback = Takeback(seat=seat, entry=mark.entry, action=mark.action, waiting=waiting)
    else:
        table.go_back(db, mark.entry, mark.seat)


def answer(db: Transaction, table: Table, who: str, entry: int, agree: bool) -> None:
    asked, mine = table.setup.takeback, set(table.seats_of(who))
    if asked is None or asked.entry != entry or not mine & {*asked.waiting, asked.seat}:
        raise Refused(Conflict.NO_REQUEST)
    asked.waiting = [seat for seat in asked.waiting if seat not in mine]
    if not agree:
        table.setup.takeback = None
    elif not asked.waiting:
        table.go_back(db, asked.entry, asked.seat)


def _require_choice(table: Table, who: str) -> Mark:
    mark = last_choice(table, who)
    if isinstance(mark, Conflict):
        raise Refused(mark)
    return mark
