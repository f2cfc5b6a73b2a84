"""Taking a choice back. An action without an alternative is no choice, and is taken back with the one before it."""

from dataclasses import replace

from wasserspiele.play import access
from wasserspiele.play.commands import AnswerTakeback, TakeBack
from wasserspiele.play.log import Change, Entry, MomentBefore
from wasserspiele.play.refusals import Conflict, Refused
from wasserspiele.play.table import Mark, Moment, Table, Takeback


def last_choice(table: Table, who: str) -> Mark | Conflict:
    """The choice that this device would take back, or why there is none."""
    # The end of a game publishes its secret, and with it every roll that could still come.
    if table.actor is None and (not table.own_dice or table.resigned is not None):
        return Conflict.FINISHED
    mine = table.seats_of(who)
    # What an earlier holder of the seat chose is not the present one's to take back.
    marks = [
        mark
        for mark in table.moment.marks
        if (mine if mark.seat is None else mark.seat in mine and mark.entry > table.holders[mark.seat].since)
    ]
    if not marks:
        return Conflict.NOTHING_TO_UNDO
    if table.shared and not table.own_dice and marks[-1].rolls != table.moment.rolls:
        return Conflict.DICE_HAVE_FALLEN
    return marks[-1]


def ask(table: Table, who: str, command: TakeBack, moment_before: MomentBefore) -> Change:
    access.require_member(table, who)
    access.require_version(table, command.version)
    mark = last_choice(table, who)
    if isinstance(mark, Conflict):
        raise Refused(mark)
    others = (seat for seat, person in table.holders.items() if who not in person.devices)
    waiting = tuple(sorted(seat for seat in others if not table.bot_at(seat)))
    if not waiting:
        return go_back(table, moment_before(mark.entry), mark.seat)
    seat = table.seats_of(who)[0] if mark.seat is None else mark.seat
    return Change(replace(table, takeback=Takeback(seat, mark.entry, mark.action, waiting)))


def answer(table: Table, who: str, command: AnswerTakeback, moment_before: MomentBefore) -> Change:
    access.require_member(table, who)
    asked, mine = table.takeback, table.seats_of(who)
    if asked is None or asked.entry != command.entry:
        raise Refused(Conflict.NO_REQUEST)
    if asked.seat in mine and not command.agree:
        return Change(replace(table, takeback=None))
    answering = [seat for seat in asked.waiting if seat in mine]
    if not asked.is_open or not answering:
        raise Refused(Conflict.NO_REQUEST)
    if not command.agree:
        return Change(replace(table, takeback=replace(asked, declined_by=answering[0])))
    if waiting := tuple(seat for seat in asked.waiting if seat not in mine):
        return Change(replace(table, takeback=replace(asked, waiting=waiting)))
    return go_back(table, moment_before(asked.entry), asked.seat)


def lapsed(takeback: Takeback | None) -> Takeback | None:
    """What becomes of a request when play goes on, or a seat changes hands."""
    return replace(takeback, lapsed=True) if takeback and takeback.is_open else takeback


def go_back(table: Table, earlier: Moment, seat: int | None) -> Change:
    after = replace(
        table,
        moment=earlier,
        state=earlier.state(table.game, table.options),
        version=table.version + 1,
        undone_rolls=table.undone_rolls + table.moment.rolls - earlier.rolls,
        takeback=None,
    )
    return Change(after, (Entry(after.version, "takeback", seat, None, earlier.ply, moment=table.moment),))
