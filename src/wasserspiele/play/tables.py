"""All tables of one host: the pure functions of this package, joined to the host's services."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from typing import get_args

from wasserspiele.bots.classes import is_class_name
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import Record
from wasserspiele.core.state import State
from wasserspiele.core.validation import not_one_of
from wasserspiele.play import access, founding
from wasserspiele.play.commands import Command, NoteRematch
from wasserspiele.play.founding import Birth, Plan
from wasserspiele.play.handling import Now, handle
from wasserspiele.play.limits import Limits
from wasserspiele.play.log import Change, Entry, MomentBefore, with_states
from wasserspiele.play.logbook.book import Logbook
from wasserspiele.play.progress import Progress
from wasserspiele.play.recording import record_of
from wasserspiele.play.services import Keeper, Queue, Sources, Stage, Thinker, Watchers
from wasserspiele.play.table import Level, Table
from wasserspiele.play.view import View, view_of
from wasserspiele.play.visitors import Visitor, derived_key, tag_of

_CHANGES_KEPT = 64
"""A table's pages ask for a change right after it is made, so only the very latest are worth keeping in memory."""
_Played = tuple[State, tuple[Entry, ...]]
"""A state, and the entries that one command added after it."""


@dataclass(frozen=True)
class Tables:
    """Only views leave it. A call that is turned down raises a `WordedError` and changes nothing."""

    keeper: Keeper
    watchers: Watchers
    thinker: Thinker
    limits: Limits
    sources: Sources
    count_founding: Callable[[Visitor], None] = lambda _: None
    """Called before a table is made. It may refuse a visitor who makes too many."""
    custom_bots: tuple[str, ...] = ()
    """The `module:Class` of each bot that the host offers besides ours."""
    _latest: dict[tuple[str, int, float], _Played] = field(default_factory=dict, init=False)
    """Oldest first, by the id, revision and time of the table that each led to."""

    async def send(self, table_id: str, who: Visitor, command: Command) -> View:
        """Carry out a command. The view has the rolls that follow it, but no bot's reply yet."""
        present = self.watchers.present(table_id)
        tried: list[_Played] = []

        def step(table: Table, moment_before: MomentBefore) -> Change:
            now = Now(self.sources.clock(), present, moment_before, self.limits, self.sources.new_secret)
            change = handle(table, who.device, command, now)
            tried.append((table.state, change.entries))
            return change

        table = await self.keeper.change(table_id, step)
        if tried[-1][1]:
            self._latest[table.id, table.revision, table.changed] = tried[-1]
            if len(self._latest) > _CHANGES_KEPT:
                del self._latest[next(iter(self._latest))]
        return self.publish(table, who)

    async def create(self, who: Visitor, plan: Plan, request_id: str = "", *, day: str = "") -> View:
        """A device that repeats a `request_id` gets the same table again. With a `day`, it has that date's dice."""
        arguments = plan, who.device, replace(self.birth(who, request_id), day=day), self.limits
        return await self._add(await self.thinker.work(Queue.PAGES, founding.found, *arguments), who)

    def require_offered(self, kinds: Iterable[str]) -> None:
        """Refuse a custom bot that the host lacks. At a table that has one all the same, `easy` moves for it."""
        for number, kind in enumerate(kinds):
            if is_class_name(kind) and kind not in self.custom_bots:
                offered = "human", "open", *get_args(Level), *self.custom_bots
                raise InvalidInput(f"seats[{number}]", not_one_of(kind, offered))

    async def play_on(self, who: Visitor, record: Record, upto: int | None = None, request_id: str = "") -> View:
        """Like `create`, after the record's first `upto` actions, with its people at one screen."""
        arguments = record, upto, who.device, self.birth(who, request_id), self.limits, self.custom_bots
        queue = Queue.for_game(len(record.actions))
        return await self._add(await self.thinker.work(queue, founding.found_on, *arguments), who)

    async def rematch(self, table_id: str, who: Visitor) -> View:
        """The unfinished table at which the same people play again. It is the same for all who ask."""
        old = await self.keeper.table(table_id)
        access.require_finished(old, who.device)
        birth = self.birth(who, table_id=old.rematch or derived_key("rematch", old.id, old.invitation))
        again = await self._add(founding.found_again(old, birth), who)
        await self.send(table_id, who, NoteRematch(table=again.id))
        # Someone who comes back late follows the others through the rematches that they have finished meanwhile.
        if again.status == "over" and again.is_member and old.start.actor is not None:
            return await self.rematch(again.id, who)
        return again

    async def delete(self, table_id: str, who: Visitor) -> None:
        """Members who are not watching learn of it on their start page. A finished game stays in their logbooks."""
        table = await self.keeper.table(table_id)
        access.require_host(table, who.device)
        if table.members != {who.device}:
            await self.logbook(Visitor()).enter(table)
            table = await self.keeper.table(table_id)
        await self.logbook(who).forget([table.logged])
        present = self.watchers.present(table_id)
        await self.keeper.delete(table, [each for each in table.members - {who.device} if tag_of(each) not in present])
        self.watchers.tell_deleted(table_id)

    async def view(self, table_id: str, who: Visitor, *, polling: bool = False) -> View:
        """A visitor who is `polling` has no other way to hear news, and counts as present."""
        table = await self.keeper.table(table_id)
        if polling:
            self.watchers.visit(table, who.device)
        return view_of(table, who.device, self.watchers.present(table_id))

    async def misses_anyone(self, table_id: str, apart_from: Collection[str]) -> bool:
        """Whether a seat's holder is not watching, and has none of these devices."""
        table = await self.keeper.table(table_id)
        reached = {*self.watchers.present(table_id), *map(tag_of, apart_from)}
        return not all(access.is_present(table, seat, reached) for seat in table.holders)

    async def mine(self, who: Visitor, limit: int = 50, only: Stage | None = None) -> list[View]:
        return [view_of(table, who.device, ()) for table in await self.keeper.tables_of(who.device, limit, only)]

    async def entries(self, view: View, since: int) -> list[tuple[Entry, State]]:
        """The log after version `since` and up to the view's, each entry with the state before it."""
        if max(since, 0) >= view.version:
            return []
        game, options = view.game, view.position["options"]
        before, latest = self._latest.get((view.id, view.revision, view.changed), (None, ()))
        if latest and latest[0].version == since + 1:
            return with_states(game, options, latest, before)
        entries = await self.keeper.entries(view.id, max(since, 0) + 1, view.version)
        return [each for each in with_states(game, options, entries) if each[0].version > since]

    async def record(self, table_id: str) -> Record:
        """This is the one call that reads a whole log."""
        table = await self.keeper.table(table_id)
        log = await self.keeper.whole_log(table_id, table.version)
        return await self.thinker.work(Queue.PAGES, record_of, table, log)

    def progress(self, who: Visitor) -> Progress:
        return Progress(self.keeper, who.device, self.limits)

    def logbook(self, who: Visitor) -> Logbook:
        return Logbook(self.progress(who), self.thinker.work, self.watchers)

    def birth(self, who: Visitor, request_id: str = "", table_id: str = "") -> Birth:
        """For a new table, which counts against the visitor's allowance."""
        self.count_founding(who)
        sources = self.sources
        table_id = table_id or derived_key("table", who.device, request_id or sources.new_token())
        return Birth(table_id, sources.new_secret(), sources.new_token(), sources.clock())

    async def _add(self, change: Change, who: Visitor) -> View:
        return self.publish(await self.keeper.add(change), who)

    def publish(self, table: Table, who: Visitor) -> View:
        """Tell the watchers and any bot that is due of a change that has been stored."""
        self.watchers.tell(table)
        present = self.watchers.present(table.id)
        if table.bot_due and (table.waits_for_people or present):
            self.thinker.take_turn(table)
        return view_of(table, who.device, present)
