"""The one authority over a table: a command gives the next table, or a refusal."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import assert_never

from wasserspiele.play import access, commands, links, moves, seating, takebacks
from wasserspiele.play.commands import Command
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change, MomentBefore
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import derived_key

RECEIPTS_KEPT = 32
"""A page repeats only its latest command, so this leaves room for what all others do meanwhile."""
_PAUSE = 120
"""In seconds. Of a longer wait, only this much counts as time at play."""


@dataclass(frozen=True)
class Now:
    """All that `handle` learns of the world outside the table."""

    time: float
    present: Collection[str]
    """The tags of the devices that are watching."""
    moment_before: MomentBefore
    limits: Limits
    new_secret: Callable[[], str]


def handle(table: Table, who: str, command: Command, now: Now) -> Change:
    """What a command from the device `who` leads to. If it changes nothing, the table is the same object.

    Raises `Refused`, `IllegalAction` or `InvalidInput`.
    """
    receipt = command.id and derived_key("receipt", who, command.id)[:11]
    if receipt in table.receipts:
        return Change(table)
    change = _carry_out(table, who, command, now)
    if not receipt and change.table is table:
        return change
    receipts = (*table.receipts, receipt)[-RECEIPTS_KEPT:] if receipt else table.receipts
    after = replace(
        change.table,
        receipts=receipts,
        revision=table.revision + 1,
        changed=now.time,
        seconds=round(table.seconds + (table.actor is not None) * min(max(now.time - table.changed, 0), _PAUSE), 1),
        ended=table.ended_at if table.actor is None and change.table.actor is None else None,
    )
    if after.secret_is_out and after.actor is not None and _is_opened(table, after):
        # Whoever has the saved file could work out the rolls that others are now to play with.
        after = replace(after, secret=now.new_secret(), imported_rolls=after.moment.rolls, secret_is_out=False)
    return Change(after, change.entries)


def _is_opened(before: Table, after: Table) -> bool:
    return after.shared and bool(after.open_seats or after.members - before.members)


def _carry_out(table: Table, who: str, command: Command, now: Now) -> Change:
    match command:
        case commands.Act():
            return moves.act(table, who, command, now.limits)
        case commands.EnterRoll():
            return moves.enter_roll(table, who, command, now.limits)
        case commands.BotMove():
            return moves.move_bot(table, command, now.limits)
        case commands.TakeBack():
            return takebacks.ask(table, who, command, now.moment_before)
        case commands.AnswerTakeback():
            return takebacks.answer(table, who, command, now.moment_before)
        case commands.Claim():
            return Change(seating.claim(table, who, command, now.limits))
        case commands.Leave():
            return Change(seating.leave(table, who, command.seat, now.present))
        case commands.Resign():
            return seating.resign(table, who, command.seat)
        case commands.HandToBot():
            return Change(seating.hand_to_bot(table, who, command.seat, now.present))
        case commands.DismissBot():
            return Change(seating.dismiss_bot(table, who, command.seat))
        case commands.OfferLink():
            return Change(links.offer(table, who, command, now.present, now.time))
        case commands.FollowLink():
            return Change(links.follow(table, who, command.key, now.time))
        case commands.SetHints():
            access.require_host(table, who)
            return Change(replace(table, hints=command.on))
        case commands.NoteHint():
            return Change(moves.note_hint(table, who, command))
        case commands.StopWaiting():
            access.require_member(table, who)
            return Change(replace(table, easy_meanwhile=True))
        case commands.NoteRematch():
            access.require_finished(table, who)
            return Change(table if table.rematch else replace(table, rematch=command.table))
        case _:
            assert_never(command)
