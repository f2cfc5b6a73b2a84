"""A table's log: what is added to it, and what is read from it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from wasserspiele.contracts.game import Game
from wasserspiele.core.state import Json, State
from wasserspiele.play.table import Level, Moment, Table

EntryKind = Literal["action", "roll", "takeback", "resignation"]

MomentBefore = Callable[[int], Moment]
"""Looks up the moment that the entry of a version keeps."""

LoggedBot = Literal[Level, "custom"]
"""A level, or the seat's own custom bot, whose name may be too long for the log's column."""


@dataclass(frozen=True)
class Entry:
    """It never changes once it is written."""

    version: int
    """The table's version with this entry. The first is 1."""
    kind: EntryKind
    seat: int | None
    """The seat that acted, resigned, or had a choice taken back. None for a roll."""
    action: str | None
    """None for a takeback or a resignation."""
    ply: int
    """The length of the surviving line after this entry. A takeback cancels the earlier entries with a higher one."""
    person: int | None = None
    """Who acted or resigned, as a place among the table's people."""
    bot: LoggedBot | None = None
    """The level that really chose the action. Neither is set for an action from a record or from release 1.0."""
    moment: Moment | None = None
    """The moment before it. None where that follows from the few entries before it."""


@dataclass(frozen=True)
class Change:
    """The next table, and the entries that its log gains. They are stored together or not at all."""

    table: Table
    entries: tuple[Entry, ...] = ()


def with_states(
    game: Game[State], options: Json, entries: Iterable[Entry], start: State | None = None
) -> list[tuple[Entry, State]]:
    """Each entry with the state before it. The first must keep its moment, unless that state is given as `start`."""
    found: list[tuple[Entry, State]] = []
    for entry in entries:
        if found and (action := found[-1][0].action):
            state = found[-1][1].apply(action)
        elif start and not found:
            state = start
        else:
            assert entry.moment, "a change begins with an entry that keeps its moment"
            state = entry.moment.state(game, options)
        found.append((entry, state))
    return found


def surviving_line(entries: Iterable[Entry]) -> list[Entry]:
    """The actions and rolls of a whole log that were not taken back."""
    line: list[Entry] = []
    for entry in entries:
        if entry.action:
            line.append(entry)
        del line[entry.ply :]
    return line
