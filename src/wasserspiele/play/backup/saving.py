"""Saving all of a device, in parts that each take a moment."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from wasserspiele.core.state import Json
from wasserspiele.play.backup.file import saved_kinds, written
from wasserspiele.play.backup.tables import SavedTable, is_private, saved_table
from wasserspiele.play.log import Change, MomentBefore
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Queue, Stage
from wasserspiele.play.table import Table
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor

MOST_TABLES = 100_000
_TABLES_AT_ONCE = 50
_DOCUMENTS_AT_ONCE = 250
_STAGES: tuple[Stage, ...] = ("running", "unlogged")


async def next_part(tables: Tables, who: Visitor, after: str, *, may_be_shared: bool) -> tuple[Json, str | None]:
    """A part of the file, and what to pass as `after` for the next, or None. The first part comes after "".

    The parts follow a game's life, from a running table to the logbook. So none is missed that ends meanwhile.
    On a host whose tables `may_be_shared`, each table notes that its secret has left it.
    """
    sections = [*_STAGES, *saved_kinds()]
    section, _, key = after.partition("/")
    if section not in sections:
        # A logbook that is full leaves its games at their tables, and they are saved as those.
        with suppress(Refused):
            if not await tables.logbook(who).catch_up():
                return written({}), ""
        return written({}), sections[0]
    if section in _STAGES:
        found = await tables.keeper.tables_of(who.device, MOST_TABLES, _STAGES[sections.index(section)])
        some = sorted((table for table in found if table.id > key), key=lambda table: table.id)[:_TABLES_AT_ONCE]
        saved = {table.id: each for table in some if (each := await _saved(tables, who, table, may_be_shared))}
        part, last = written(saved), some[-1].id if len(some) == _TABLES_AT_ONCE else None
    else:
        texts = await tables.keeper.documents(who.device, section, key, _DOCUMENTS_AT_ONCE)
        part = await tables.thinker.work(Queue.PAGES, written, {}, section, texts)
        last = texts[-1][0] if len(texts) == _DOCUMENTS_AT_ONCE else None
    following = sections[sections.index(section) + 1 :]
    return part, f"{section}/{last}" if last else next(iter(following), None)


async def _saved(tables: Tables, who: Visitor, table: Table, may_be_shared: bool) -> SavedTable | None:
    """None if it has been deleted meanwhile."""
    try:
        if may_be_shared:
            table = await tables.keeper.change(table.id, partial(_note_secret_is_out, who.device))
        log = await tables.keeper.whole_log(table.id, table.version)
    except Refused as refused:
        if refused.refusal is Missing.NO_TABLE:
            return None
        raise
    if len(log) < table.version:
        return None
    return await tables.thinker.work(Queue.for_game(table.version), saved_table, table, log, who.device)


def _note_secret_is_out(device: str, table: Table, _: MomentBefore) -> Change:
    if table.secret_is_out or table.own_dice or not is_private(table, device):
        return Change(table)
    return Change(replace(table, secret_is_out=True, revision=table.revision + 1))
