"""What the app keeps its data in: texts by key, in the order of the keys. In a browser that is IndexedDB."""

from collections.abc import Mapping
from typing import Protocol

from wasserspiele.core.errors import Refusal
from wasserspiele.locales import N_

Texts = Mapping[str, str | None]
"""By key. None stands for a key without a text."""

LAST = "\uffff"
"""Sorts after all keys that start like the text before it."""


class NotStored(Refusal):
    STORAGE_FULL = N_("This could not be saved, because the device's storage is full. Make room, then try again.")
    STORAGE_REFUSED = N_("This browser does not let the app save anything. Allow website data, then try again.")


class Storage(Protocol):
    """All tabs of the app share it. A call that fails raises `Refused` with a `NotStored`."""

    async def get(self, key: str) -> str | None: ...

    async def between(self, first: str, last: str, limit: int | None = None) -> list[tuple[str, str]]:
        """The keys from `first` to `last`, both included, each with its text."""

    async def commit(self, expected: Texts, written: Texts) -> bool:
        """Write all or nothing, durably. Nothing is written, and the answer is False, unless all is as `expected`."""
