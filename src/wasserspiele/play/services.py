"""What a host supplies so that tables can be played: keeping them, telling their watchers, and thinking."""

import time
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal, Protocol, TypeVar

from wasserspiele.core.dice import new_secret
from wasserspiele.play.log import Change, Entry, MomentBefore
from wasserspiele.play.refusals import Excess, NotNow, Refused
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import new_token

T = TypeVar("T")

SHORT_GAME = 1500
"""In actions. Nearly every real game is shorter, and so never waits for a very long one."""

Stage = Literal["running", "unlogged"]
"""Of a table: not over yet, or over but not in its members' logbooks yet."""
Name = tuple[str, str]
"""A document's kind and key."""
Documents = Mapping[Name, str]
"""Documents as JSON in ASCII."""
Written = Mapping[Name, str | None]
"""Likewise. None deletes a document."""


class Keeper(Protocol):
    """Each call is one transaction, and what it wrote is durable when it returns. An unknown id raises `Refused`."""

    async def add(self, change: Change) -> Table:
        """Store a new table. If there is one with its id already, return that one."""

    async def change(self, table_id: str, step: Callable[[Table, MomentBefore], Change]) -> Table:
        """Store what `step` makes of a table. It is run again if another writer came first."""

    async def delete(self, table: Table, to_tell: Collection[str]) -> None:
        """Remove a table with its log, and leave a note of its game for each of these devices."""

    async def deletions_for(self, device: str) -> list[str]:
        """The game of each such note, oldest first."""

    async def forget_deletions(self, device: str) -> None: ...

    async def table(self, table_id: str) -> Table: ...

    async def tables_of(self, device: str, limit: int, only: Stage | None = None) -> list[Table]:
        """A member's tables: unfinished ones first, and of those the latest."""

    async def entries(self, table_id: str, first: int, last: int) -> list[Entry]:
        """The entries with these versions, after those since the nearest one that keeps its moment."""

    async def whole_log(self, table_id: str, last: int) -> list[Entry]:
        """All entries up to a version. They may lack their moments."""

    async def document(self, device: str, name: Name) -> str | None:
        """One document of a device's progress. Pages reach documents through `Progress`."""

    async def documents(self, device: str, kind: str, after: str, limit: int | None) -> list[tuple[str, str]]:
        """The keys that are greater than `after`, in their order, each with its text."""

    async def change_documents(
        self, device: str, names: Collection[Name], step: Callable[[Documents], Written], most_bytes: int
    ) -> None:
        """Give `step` those of the named documents that exist, and store what it returns.

        It may be run again. A change that makes all of a device's texts longer than `most_bytes` is refused.
        """


def grown(size: int, before: Documents, changed: Written, most_bytes: int) -> int:
    """The size of a device's progress after a change, for a keeper. Raises `Refused` if there is no room."""
    after = size + sum(len(text or "") - len(before.get(name, "")) for name, text in changed.items())
    if after > max(size, most_bytes):
        raise Refused(Excess.PROGRESS_FULL, limit=most_bytes // 1_000_000)
    return after


class Watchers(Protocol):
    def present(self, table_id: str) -> Collection[str]:
        """The tags of the devices that watch a table now."""

    def visit(self, table: Table, device: str) -> None:
        """Count a device as watching for a few seconds, because it asks for news again and again."""

    def tell(self, table: Table) -> None: ...

    def tell_deleted(self, table_id: str) -> None: ...


class Queue(Enum):
    """Kinds of slow work. Each waits in a queue of its own, and a job that finds it full gets this refusal."""

    PAGES = NotNow.PAGES_BUSY
    RECORDS = NotNow.RECORDS_BUSY
    STEPS = NotNow.STEPS_BUSY
    DRAFTS = NotNow.EDITORS_BUSY
    TRIALS = NotNow.TRIALS_BUSY
    KITS = NotNow.PRESS_BUSY

    @classmethod
    def for_game(cls, actions: int) -> "Queue":
        """For work that goes through all actions of a game."""
        return cls.PAGES if actions <= SHORT_GAME else cls.RECORDS


class Thinker(Protocol):
    """Runs bots, the coach and other slow work, so that no move waits for them.

    A function and its arguments may be sent to another process. Its `ValueError` is raised again here.
    """

    @property
    def has_coach(self) -> bool: ...

    def prepare(self, game: str) -> float | None:
        """Get a game's engine ready before any other, and tell how far that is, from 0 to 1.

        None means that there is nothing to wait for: the engine is ready, or it never will be.
        """

    def take_turn(self, table: Table) -> None:
        """Have the bot that is due choose, and send its `BotMove` to the table. It may have to wait for its engine."""

    async def coach(self, function: Callable[..., T], *args: Any, deadline: float) -> T:
        """Call a function that needs an engine: that of a state among its arguments, or else any.

        After `deadline` seconds it is refused.
        """

    async def work(self, queue: Queue, function: Callable[..., T], *args: Any) -> T: ...


@dataclass(frozen=True)
class Sources:
    """Where time and chance come from. Tests pass their own. Bots' seeds follow from a table's secret."""

    clock: Callable[[], float] = time.time
    new_secret: Callable[[], str] = new_secret
    new_token: Callable[[], str] = new_token
