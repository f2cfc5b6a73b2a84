"""The app's `Watchers`: the one page that a tab shows, and the other tabs."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress

from wasserspiele.play.table import Table
from wasserspiele.play.visitors import tag_of

LOOK_AGAIN_SECONDS = 3
"""A page hears of its table so often even without news. A sleeping tab may have missed some."""


class DeviceWatchers:
    def __init__(self, device: str, tell_tabs: Callable[[str], None]) -> None:
        self._tag = tag_of(device)
        self._tell_tabs = tell_tabs
        self._watched: dict[str, asyncio.Event] = {}

    def watch(self, table_id: str, speak: Callable[[], Awaitable[None]]) -> Callable[[], None]:
        """Call `speak` at once and after each change of a table, until the function returned is called."""
        changed = self._watched[table_id] = asyncio.Event()

        async def follow() -> None:
            while True:
                changed.clear()
                await speak()
                with suppress(TimeoutError):
                    await asyncio.wait_for(changed.wait(), LOOK_AGAIN_SECONDS)

        following = asyncio.ensure_future(follow())

        def stop() -> None:
            following.cancel()
            if self._watched.get(table_id) is changed:
                del self._watched[table_id]

        return stop

    def wake(self, table_id: str) -> None:
        if table_id in self._watched:
            self._watched[table_id].set()

    def present(self, table_id: str) -> Collection[str]:
        return [self._tag] if table_id in self._watched else []

    def visit(self, table: Table, device: str) -> None:
        """A page of the app always listens, and so has no need to ask again and again."""

    def tell(self, table: Table) -> None:
        self._wake_all(table.id)

    def tell_deleted(self, table_id: str) -> None:
        self._wake_all(table_id)

    def _wake_all(self, table_id: str) -> None:
        self.wake(table_id)
        self._tell_tabs(table_id)
