"""One device's logbook: entering games, reading them and deleting them.

No move waits for the logbook. A finished table is entered when a page next needs it, and before it is deleted.
"""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wasserspiele.play.challenge import note_day
from wasserspiele.play.documents import Document
from wasserspiele.play.log import Change, MomentBefore
from wasserspiele.play.logbook.finished import (
    FinishedGame,
    Listing,
    finished_game,
    key_at,
    people_at_the_end,
    place_of,
)
from wasserspiele.play.logbook.summary import Standing, Standings, Summary, counted
from wasserspiele.play.progress import Progress, text_of
from wasserspiele.play.refusals import Excess, Missing, Refused
from wasserspiele.play.services import Name, Queue, Watchers
from wasserspiele.play.table import Table
from wasserspiele.play.voyage import note_leg

_TABLES_AT_ONCE = 20
"""Catching up enters so many tables, so that a page comes quickly however many are waiting."""
_LISTINGS_AT_ONCE = 1000
_SUMMARY = "1"
"""The summary's key. Change it with the summary's fields, and each logbook makes a new one."""


@dataclass(frozen=True)
class Logbook:
    progress: Progress
    work: Callable[..., Awaitable[Any]]
    """As `Thinker.work`."""
    watchers: Watchers | None

    async def catch_up(self) -> bool:
        """Enter the device's latest finished tables that are not in yet. Tells whether that were all."""
        waiting = await self.progress.keeper.tables_of(self.progress.device, _TABLES_AT_ONCE + 1, only="unlogged")
        for table in waiting[:_TABLES_AT_ONCE]:
            await self.enter(table)
        return len(waiting) <= _TABLES_AT_ONCE

    async def enter(self, table: Table) -> str:
        """Enter a finished table into the logbooks of all its members, and tell its key there.

        If this device's logbook is full, that is refused. Another's goes without the game.
        """
        if table.status != "over" or table.is_logged:
            return table.logged
        keeper, me = self.progress.keeper, self.progress.device
        log = await keeper.whole_log(table.id, table.version)
        if len(log) < table.version:  # The table has been deleted meanwhile.
            return ""
        key, game = await self.work(Queue.for_game(table.version), finished_game, table, log)
        if len(text_of(game)) > self.progress.limits.document_bytes - 100:
            game = FinishedGame(listing=game.listing)
        # A record that was opened at its end is not a game that anybody has played here.
        members = set() if 0 < table.imported_actions == table.version else table.members
        for device in sorted(members, key=lambda each: each != me):
            mine = sorted(seat for seat, person in people_at_the_end(table).items() if device in person.devices)
            theirs = replace(self, progress=replace(self.progress, device=device))
            if table.logged:  # With real dice, the last move may be taken back and made anew.
                await theirs.forget([table.logged])
            try:
                played = _with_mine(game, mine)
                await theirs.add({key: played})
                await note_leg(theirs.progress, table, played.listing)
                await note_day(theirs.progress, table, played.listing)
            except Refused as refused:
                if device == me or refused.refusal is not Excess.PROGRESS_FULL:
                    raise
        await self._mark(table, key)
        return str(key)

    async def add(self, games: Mapping[str, FinishedGame]) -> int:
        """Tells how many were new. A game that is there already only gains the seats that were `mine` elsewhere."""

        def step(stored: Mapping[Name, Any]) -> dict[Name, Document]:
            summary: Summary = stored.get((Summary.kind, _SUMMARY)) or Summary()
            standings = summary.standings
            written: dict[Name, Document] = {}
            new.clear()
            for key, game in games.items():
                if known := stored.get((FinishedGame.kind, key)):
                    mine = {seat for seat in game.listing.mine if seat < len(known.listing.seats)}
                    if mine <= {*known.listing.mine}:
                        continue
                    game = _with_mine(known, sorted(mine.union(known.listing.mine)))
                    standings = None
                else:
                    new.append(key)
                place = place_of(key, game.listing)
                written |= {(FinishedGame.kind, key): game, (Listing.kind, place): game.listing}
                if standings:
                    standings.count(place, game.listing)
            if written:
                written[Summary.kind, _SUMMARY] = Summary(changes=summary.changes + 1, standings=standings)
            return written

        new: list[str] = []
        await self.progress.change_together([(Summary, _SUMMARY), *((FinishedGame, key) for key in games)], step)
        return len(new)

    async def game(self, key: str) -> FinishedGame:
        if game := await self.progress.get(FinishedGame, key):
            return game
        raise Refused(Missing.NOT_IN_LOGBOOK)

    async def listings(self, limit: int, after: str = "", of: Standing | None = None) -> dict[str, Listing]:
        """By place, the latest first. `after` is a place, and `of` the standing of the only name that is wanted."""
        if of is None:
            return await self.progress.all(Listing, after=after, limit=limit)
        found: dict[str, Listing] = {}
        name, after = of.name.casefold(), after or of.latest[:-1]
        while len(found) < limit and after < of.earliest and (some := await self.listings(10 * limit, after)):
            for after, listing in some.items():
                if any(listing.seats[seat].name.casefold() == name for seat in listing.mine):
                    found[after] = listing
        return dict(list(found.items())[:limit])

    async def standings(self) -> Standings:
        """Of the games that have been entered, so catch up first."""
        progress = self.progress
        summary = await progress.get(Summary, _SUMMARY) or Summary()
        if summary.standings:
            return summary.standings
        standings, after = Standings(), ""
        while texts := await progress.keeper.documents(progress.device, Listing.kind, after, _LISTINGS_AT_ONCE):
            standings, after = await self.work(Queue.PAGES, counted, standings, texts), texts[-1][0]

        def keep(now: Summary | None) -> Summary:
            if now and now.changes != summary.changes:
                return now
            return Summary(changes=summary.changes, standings=standings)

        if after:
            with suppress(Refused):  # A logbook can be read although nothing can be stored.
                await progress.change(Summary, _SUMMARY, keep)
        return standings

    async def forget(self, keys: Collection[str]) -> list[Listing]:
        """Take games out, and tell which were there."""
        games = {key: game for key in keys if (game := await self.progress.get(FinishedGame, key))}
        await self.forget_listed({place_of(key, game.listing): game.listing for key, game in games.items()})
        return [game.listing for game in games.values()]

    async def forget_listed(self, listings: Mapping[str, Listing]) -> None:
        def step(stored: Mapping[Name, Any]) -> dict[Name, Document | None]:
            summary = stored.get((Summary.kind, _SUMMARY)) or Summary()
            return dict.fromkeys(gone) | {(Summary.kind, _SUMMARY): Summary(changes=summary.changes + 1)}

        gone = [name for place in listings for name in ((Listing.kind, place), (FinishedGame.kind, key_at(place)))]
        if gone:
            await self.progress.change_together([(Summary, _SUMMARY)], step)

    async def table_of(self, listing: Listing) -> Table | None:
        """The table at which a game was played, if this host has it and this device is a member."""
        try:
            table = await self.progress.keeper.table(listing.table)
        except Refused:
            return None
        return table if self.progress.device in table.members else None

    async def delete_tables(self, listings: Iterable[Listing]) -> None:
        """Of these games, as far as they are over and nobody else has a part in them."""
        for listing in listings:
            table = await self.table_of(listing)
            if table and table.is_logged and table.members == {self.progress.device}:
                await self.progress.keeper.delete(table, ())
                if self.watchers:
                    self.watchers.tell_deleted(table.id)

    async def _mark(self, entered: Table, key: str) -> None:
        def step(table: Table, _: MomentBefore) -> Change:
            if table.version != entered.version or table.is_logged:
                return Change(table)
            return Change(replace(table, logged=key, logged_version=table.version, revision=table.revision + 1))

        try:
            marked = await self.progress.keeper.change(entered.id, step)
        except Refused as refused:
            if refused.refusal is Missing.NO_TABLE:
                return
            raise
        if self.watchers:
            self.watchers.tell(marked)


def _with_mine(game: FinishedGame, mine: Sequence[int]) -> FinishedGame:
    return game.model_copy(update={"listing": game.listing.model_copy(update={"mine": list(mine)})})
