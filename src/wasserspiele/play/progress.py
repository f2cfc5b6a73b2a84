"""What a device has achieved, apart from its tables: documents by kind and key."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.validation import validate
from wasserspiele.locales import Phrase
from wasserspiele.play.documents import Document
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Excess, Refused, Unknown
from wasserspiele.play.services import Documents, Keeper, Name, Written

D = TypeVar("D", bound=Document)

_KEY = re.compile(r"[A-Za-z0-9_.:-]{1,100}")


def merged(one: Any, other: Any) -> Any:
    """The one rule for merging two JSON values. Neither their order nor merging again changes the result.

    Objects are merged key by key. Anything beats null. Of two numbers the greater stays, and true beats false. Texts
    and lists stay whole: the longer one, or else the later one in the alphabet.

    >>> merged({"stars": 3, "solved": {"a": True}}, {"stars": 2, "solved": {"a": False, "b": True}})
    {'solved': {'a': True, 'b': True}, 'stars': 3}
    """
    if isinstance(one, dict) and isinstance(other, dict):
        return {key: merged(one.get(key), other.get(key)) for key in sorted(one.keys() | other.keys())}
    return max(one, other, key=_rank)


def _rank(value: Any) -> tuple[int, float, str]:
    if value is None:
        return 0, 0, ""
    if isinstance(value, int | float):
        return 1, value, repr(value)
    return 2 + isinstance(value, dict), len(value), json.dumps(value, sort_keys=True)


def check_key(key: str) -> None:
    if not _KEY.fullmatch(key):
        raise InvalidInput("key", Phrase("cannot be {value}", value=quote(key)))


@dataclass(frozen=True)
class Progress:
    """One device's documents. A key has up to 100 ASCII letters, digits and any of `_.:-`."""

    keeper: Keeper
    device: str
    limits: Limits

    async def get(self, kind: type[D], key: str) -> D | None:
        text = await self.keeper.document(self.device, (kind.kind, key)) if _KEY.fullmatch(key) else None
        return None if text is None else kind.model_validate_json(text)

    async def has(self, kind: type[Document], key: str) -> bool:
        return bool(_KEY.fullmatch(key) and await self.keeper.document(self.device, (kind.kind, key)))

    async def all(self, kind: type[D], *, after: str = "", limit: int | None = None) -> dict[str, D]:
        """In the order of their keys, as far as those are greater than `after`."""
        if after:
            check_key(after)
        found = await self.keeper.documents(self.device, kind.kind, after, limit)
        return {key: kind.model_validate_json(text) for key, text in found}

    async def change(self, kind: type[D], key: str, step: Callable[[D | None], D]) -> D:
        """Store what `step` makes of a document, or of None if there is none yet. It may be run again."""
        name = kind.kind, key
        changed = await self.change_together([(kind, key)], lambda stored: {name: step(stored.get(name))})
        return cast(D, changed[name])

    async def add(self, *documents: tuple[str, Document]) -> Collection[Name]:
        """Merge documents, each under its key, into those that are there: all or none. Tells which have changed."""

        def step(stored: Mapping[Name, Any]) -> dict[Name, Document]:
            after = {(each.kind, key): _merged_into(stored.get((each.kind, key)), each) for key, each in documents}
            return {name: document for name, document in after.items() if document != stored.get(name)}

        return (await self.change_together([(type(each), key) for key, each in documents], step)).keys()

    async def change_together(
        self,
        wanted: Collection[tuple[type[Document], str]],
        step: Callable[[Mapping[Name, Any]], Mapping[Name, Document | None]],
    ) -> Mapping[Name, Document | None]:
        """Give `step` those of the wanted documents that exist, and store and return what it returns.

        None in place of a document deletes it.
        """
        if not self.device:
            raise Refused(Unknown.BAD_TOKEN)
        kinds = {(kind.kind, key): kind for kind, key in wanted}
        for _, key in kinds:
            check_key(key)
        tried: list[Mapping[Name, Document | None]] = []

        def on_texts(stored: Documents) -> Written:
            tried.append(step({name: kinds[name].model_validate_json(text) for name, text in stored.items()}))
            return {name: self._limited(each) if each else None for name, each in tried[-1].items()}

        await self.keeper.change_documents(self.device, kinds, on_texts, self.limits.progress_bytes)
        return tried[-1]

    async def forget(self, kind: type[Document], keys: Collection[str] | None = None) -> None:
        """Without `keys`, all documents of the kind."""
        if keys is None:
            keys = [key for key, _ in await self.keeper.documents(self.device, kind.kind, "", None)]
        gone = dict.fromkeys((kind.kind, key) for key in keys if _KEY.fullmatch(key))
        await self.change_together((), lambda _: gone)

    def _limited(self, document: Document) -> str:
        text = text_of(document)
        if document.is_saved and len(text) > self.limits.document_bytes:
            raise Refused(Excess.DOCUMENT_TOO_LARGE, limit=self.limits.document_bytes // 1000)
        return text


def text_of(document: Document) -> str:
    """As it is stored: in ASCII, so that its length is its size."""
    data = {"version": document.version, **document.model_dump(mode="json", exclude_defaults=True)}
    return json.dumps(data, separators=(",", ":"))


def _merged_into(stored: D | None, document: D) -> D:
    return validate(type(document), merged(stored.model_dump(), document.model_dump())) if stored else document
