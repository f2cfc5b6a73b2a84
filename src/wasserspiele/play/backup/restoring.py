"""Merging a file into what a device has. Nothing is overwritten, and what is there already is left out.

All copies of a game have the same origin. Where one copy's trail starts with another's, only the longer is needed.
Where they have parted, both are kept. Only the device's own tables are looked at, so no file reaches anybody else's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from wasserspiele.core.validation import under
from wasserspiele.play.backup.file import Backup, check_moves
from wasserspiele.play.backup.saving import MOST_TABLES
from wasserspiele.play.backup.tables import SavedTable, is_private, rebuilt
from wasserspiele.play.founding import Birth
from wasserspiele.play.log import Change, MomentBefore
from wasserspiele.play.logbook.finished import FinishedGame, trail_of
from wasserspiele.play.services import Queue
from wasserspiele.play.table import Table
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor, derived_key

_ON_TRIAL = Birth(id="", secret="00" * 32, invitation="", time=0)
_ENTRIES_TO_A_FOUNDING = 2000
"""A long log takes the room of many tables, and so counts as many."""
_MOST_ENDINGS = 100
"""Of one game that went on in several places."""


@dataclass
class Restored:
    """How much was new."""

    tables: int = 0
    parted: int = 0
    """Those of the tables whose game is also here, but went on differently."""
    games: int = 0
    documents: int = 0


async def check(tables: Tables, who: Visitor, backup: Backup) -> None:
    """Raise what `restore` would find wrong with a file, and check the moves of its finished games too."""
    progress, work = tables.progress(who), tables.thinker.work
    for key, saved in backup.tables.items():
        with under(f"tables.{key}"):
            await work(Queue.for_game(len(saved.log)), rebuilt, saved, who.device, _ON_TRIAL, tables.limits)
    new = {key: game for key, game in backup.games.items() if not await progress.has(FinishedGame, key)}
    if new:
        await work(Queue.for_game(sum(len(game.whole_trail) for game in new.values())), check_moves, new)


async def restore(tables: Tables, who: Visitor, backup: Backup) -> Restored:
    restored, progress = Restored(), tables.progress(who)
    here = [
        *await tables.keeper.tables_of(who.device, MOST_TABLES, "running"),
        *await tables.keeper.tables_of(who.device, MOST_TABLES, "unlogged"),
    ]
    if backup.games:
        restored.games = await tables.logbook(who).add(backup.games)
        here = [table for table in here if not await _drop_if_finished(tables, who, table, backup.games)]
    if backup.documents:
        restored.documents = len(await progress.add(*backup.documents))
    for key, saved in backup.tables.items():
        with under(f"tables.{key}"):
            await _restore_table(tables, who, saved, here, restored)
    return restored


async def _drop_if_finished(tables: Tables, who: Visitor, table: Table, games: dict[str, FinishedGame]) -> bool:
    """Delete a running table whose game has been played to its end elsewhere."""
    endings = [game for key, game in games.items() if key.startswith(f"{table.origin or table.id}.")]
    if not endings or table.actor is None or not is_private(table, who.device):
        return False
    trail = await _trail(tables, table)
    if not any(_starts_with(game.whole_trail, trail) for game in endings):
        return False
    await tables.keeper.delete(table, ())
    tables.watchers.tell_deleted(table.id)
    return True


async def _restore_table(
    tables: Tables, who: Visitor, saved: SavedTable, here: list[Table], restored: Restored
) -> None:
    """`here` has the device's tables that are not in its logbook, and is kept up to date."""
    trail = saved.trail
    copies = [(table, await _trail(tables, table)) for table in here if (table.origin or table.id) == saved.origin]
    later = await tables.progress(who).all(FinishedGame, after=f"{saved.origin}.", limit=1)
    if any(key.startswith(f"{saved.origin}.") for key in later):
        later = await tables.progress(who).all(FinishedGame, after=f"{saved.origin}.", limit=_MOST_ENDINGS)
    endings = [game.whole_trail for key, game in later.items() if key.startswith(f"{saved.origin}.")]
    if any(_starts_with(known, trail) for known in (*endings, *(known for _, known in copies))):
        return
    for _ in range(len(trail) // _ENTRIES_TO_A_FOUNDING):
        tables.count_founding(who)
    birth = tables.birth(who, table_id=derived_key("restored", who.device, saved.origin, *trail))
    change = await tables.thinker.work(Queue.for_game(len(trail)), rebuilt, saved, who.device, birth, tables.limits)
    for earlier, known in copies:
        if _starts_with(trail, known) and (table := await _advanced(tables, who, earlier, change)):
            here.remove(earlier)
            break
    else:
        table = await tables.keeper.add(change)
        if table.invitation != birth.invitation:  # An earlier restoring made it, and it has changed since.
            return
        restored.parted += bool(copies or endings)
    here.append(table)
    tables.publish(table, who)
    restored.tables += 1


async def _advanced(tables: Tables, who: Visitor, earlier: Table, change: Change) -> Table | None:
    """Bring a table up to a later copy of its game. None if others have a part in it, or if it has moved on."""
    later = change.table

    def step(table: Table, _: MomentBefore) -> Change:
        is_same_game = (table.options, table.start_position) == (later.options, later.start_position)
        if table.version != earlier.version or not is_same_game or not is_private(table, who.device):
            return Change(table)
        after = replace(
            later,
            id=table.id,
            origin=table.origin,
            receipts=table.receipts,
            revision=table.revision + 1,
            hinted=tuple(sorted({*table.hinted, *later.hinted})),
        )
        return Change(after, change.entries[table.version :])

    table = await tables.keeper.change(earlier.id, step)
    return table if table.invitation == later.invitation else None


async def _trail(tables: Tables, table: Table) -> list[str]:
    return trail_of(await tables.keeper.whole_log(table.id, table.version))


def _starts_with(trail: Sequence[str], start: Sequence[str]) -> bool:
    return trail[: len(start)] == start
