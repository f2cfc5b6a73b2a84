"""Actions and rolls: who may make one, and what it adds to the log."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast

from wasserspiele.bots.classes import is_class_name
from wasserspiele.core.dice import seeded_roll
from wasserspiele.core.errors import Common, IllegalAction
from wasserspiele.core.state import CHANCE
from wasserspiele.play import access
from wasserspiele.play.commands import Act, BotMove, EnterRoll, NoteHint
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change, Entry, LoggedBot
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Refused
from wasserspiele.play.table import Mark, Moment, Table, bare_position, with_entry
from wasserspiele.play.takebacks import lapsed

MOMENT_EVERY = 64
"""In a long run of entries that is written at once, one in so many keeps its moment."""
HINTS_KEPT = 500
"""They are stored with every move, so their number needs a limit."""


def act(table: Table, who: str, command: Act, limits: Limits) -> Change:
    access.require_member(table, who)
    access.require_version(table, command.version)
    if table.actor is None:
        raise IllegalAction(command.action, Common.GAME_OVER)
    if not access.decides(table, who):
        raise Refused(Forbidden.BOT_STANDS_IN if table.actor in table.seats_of(who) else Forbidden.NOT_YOUR_TURN)
    _require_room(table, limits)
    seat = table.actor if isinstance(table.actor, int) else None
    person = None if seat is None else table.people.index(table.holders[seat])
    return play(table, [command.action], person=person, marks=marks_after(table, command.action))


def marks_after(table: Table, action: str) -> tuple[Mark, ...]:
    """Once a person has made this action."""
    if len(table.legal_actions) <= 1:
        return table.moment.marks
    seat = table.actor if isinstance(table.actor, int) else None
    others = (mark for mark in table.moment.marks if mark.seat != seat)
    return (*others, Mark(seat, table.version + 1, action, table.moment.rolls))


def enter_roll(table: Table, who: str, command: EnterRoll, limits: Limits) -> Change:
    access.require_member(table, who)
    if len(command.faces) != table.state.dice:
        raise Refused(Conflict.STALE_VERSION)
    return act(table, who, Act(version=command.version, action=table.state.outcome(command.faces)), limits)


def move_bot(table: Table, command: BotMove, limits: Limits) -> Change:
    """The answer is refused if the game has moved on, or if a person has the seat again."""
    if not table.bot_due or command.version != table.version:
        raise Refused(Conflict.STALE_VERSION)
    _require_room(table, limits)
    if isinstance(table.actor, int) and len(table.legal_actions) > 1:
        seat = replace(table.seats[table.actor], weakened=command.level != table.bot_due)
        table = replace(table, seats=with_entry(table.seats, table.actor, seat))
    return play(
        table, [command.action], bot="custom" if is_class_name(command.level) else cast("LoggedBot", command.level)
    )


def note_hint(table: Table, who: str, command: NoteHint) -> Table:
    access.require_own_seat(table, who, command.seat)
    advised = (*table.advised, command.advised) if command.advised else table.advised
    hinted = tuple(dict.fromkeys((*table.hinted, command.seat)))
    return replace(table, hinted=hinted, advised=tuple(dict.fromkeys(advised))[-HINTS_KEPT:])


def play(
    table: Table,
    actions: Iterable[str],
    *,
    person: int | None = None,
    bot: LoggedBot | None = None,
    marks: tuple[Mark, ...] | None = None,
    roll: bool = True,
) -> Change:
    """Apply actions, and then the rolls that the table's secret gives. `marks` replace the moment's.

    Raises `IllegalAction`.
    """
    state, moment = table.state, table.moment
    rolls = moment.rolls
    marks = moment.marks if marks is None else marks
    waiting_since = moment.waiting_since if person is None else rolls
    entries: list[Entry] = []

    def moment_now() -> Moment:
        if not entries:
            return moment
        return Moment(bare_position(state), moment.ply + len(entries), rolls, marks, state.identities, waiting_since)

    def apply(action: str) -> None:
        nonlocal state, rolls
        before = moment_now() if len(entries) % MOMENT_EVERY == 0 else None
        version, ply = table.version + len(entries) + 1, moment.ply + len(entries) + 1
        if isinstance(state.actor, int):
            entries.append(Entry(version, "action", state.actor, action, ply, person, bot, before))
        else:
            entries.append(Entry(version, "roll", None, action, ply, moment=before))
            rolls += 1
        state = state.apply(action)

    for action in actions:
        apply(action)
    while roll and table.secret and state.actor == CHANCE:
        apply(seeded_roll(state, table.secret, rolls))
    # Whoever asked for a takeback need not be told any longer how that ended, once they have played on.
    takeback = None if table.takeback and table.takeback.seat == table.actor else lapsed(table.takeback)
    after = replace(table, state=state, moment=moment_now(), version=table.version + len(entries), takeback=takeback)
    return Change(after, tuple(entries))


def _require_room(table: Table, limits: Limits) -> None:
    if table.version >= limits.actions_per_table:
        raise Refused(Excess.TOO_MANY_ACTIONS, limit=limits.actions_per_table)
