"""Reading a table's log."""

from dataclasses import dataclass

from wasserspiele.core.record import FORMAT, Record, RecordedSeat, Result
from wasserspiele.core.state import State
from wasserspiele.play.stored import Moment
from wasserspiele.play.table import EntryKind, Table
from wasserspiele.server.store.store import Transaction


@dataclass(frozen=True)
class Entry:
    version: int
    """The table's version with this entry. The first is 1."""
    kind: EntryKind
    seat: int | None
    """Who acted, resigned, or had a choice taken back. None for a roll."""
    action: str | None
    """None for a takeback or a resignation."""
    ply: int
    """The length of the surviving line after this entry. A takeback cancels the earlier entries with a higher one."""
    before: State


def read_entries(db: Transaction, table: Table, first: int, last: int) -> list[Entry]:
    entries: list[Entry] = []
    state = None
    for row in db.entries(table.id, first, last):
        state = state or table.state_at(Moment.model_validate_json(row.moment).position)
        if row.version >= first:
            entries.append(Entry(row.version, row.kind, row.seat, row.action, row.ply, state))
        # What follows a takeback or a resignation was written by another transaction, and so has its own moment.
        state = state.apply(row.action) if row.action else None
    return entries


def write_record(db: Transaction, table: Table) -> Record:
    line: list[str] = []
    for action, ply in db.whole_log(table.id, table.version):
        if action:
            line.append(action)
        del line[ply:]
    start, setup = table.start, table.setup
    return Record(
        format=FORMAT,
        game=table.game.name,
        rules=table.rules,
        options=table.options,
        start=None if start == table.game.new(table.options) else start.position(),
        seats=[RecordedSeat(kind=seat.kind, name=seat.name, look=seat.look) for seat in setup.seats],
        scenery=setup.scenery or None,
        actions=line,
        result=Result(winners=list(table.winners), resigned=setup.resigned) if table.actor is None else None,
        dice=table.dice,
    )
