"""A device's documents, on every keeper."""

import asyncio
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.tables import GUEST, HOST, refused
from wasserspiele.core.errors import InvalidInput
from wasserspiele.device.keeper import DeviceKeeper
from wasserspiele.play.documents import Document
from wasserspiele.play.limits import Limits
from wasserspiele.play.progress import Progress, merged

pytestmark = pytest.mark.anyio

VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from("xy"), inner),
    max_leaves=5,
)


class Stars(Document):
    kind = "stars"
    stars: int = 0
    note: str = ""
    crews: dict[str, bool] = {}


class Moons(Document):
    kind = "moons"


@pytest.fixture
def progress(keeper):
    return Progress(keeper, HOST, Limits())


@given(VALUES, VALUES, VALUES)
@settings(derandomize=True, deadline=None)
def test_neither_order_nor_repetition_changes_what_a_merge_gives(a, b, c):
    assert merged(a, b) == merged(b, a) == merged(merged(a, b), b)
    assert merged(merged(a, b), c) == merged(a, merged(b, c))


async def test_documents_are_merged_and_kept_apart_by_device_kind_and_key(progress):
    first = ("bay", Stars(stars=3, crews={"Zoë": True})), ("bay", Moons()), ("Reef", Stars()), ("_cape", Stars())
    assert len(await progress.add(*first)) == 4
    assert set(await progress.add(("bay", Stars(stars=1, crews={"\0": True})))) == {("stars", "bay")}
    assert not await progress.add(*first)
    assert await progress.get(Stars, "bay") == Stars(stars=3, crews={"Zoë": True, "\0": True})
    assert list(await progress.all(Stars)) == ["Reef", "_cape", "bay"]
    assert list(await progress.all(Stars, after="Reef", limit=1)) == ["_cape"]
    if not isinstance(progress.keeper, DeviceKeeper):
        assert await replace(progress, device=GUEST).all(Stars) == {}

    await progress.forget(Stars, ["Reef", "unknown"])
    assert list(await progress.all(Stars)) == ["_cape", "bay"]
    await progress.forget(Stars)
    assert (await progress.all(Stars), await progress.all(Moons)) == ({}, {"bay": Moons()})


async def test_changes_at_once_all_count(progress):
    def one_more(known):
        return Stars(stars=known.stars + 1 if known else 1)

    counted = await asyncio.gather(*(progress.change(Stars, "bay", one_more) for _ in range(12)))
    assert sorted(each.stars for each in counted) == list(range(1, 13))


async def test_what_exceeds_a_limit_or_has_no_proper_key_changes_nothing(progress):
    progress = replace(progress, limits=Limits(document_bytes=150, progress_bytes=200))
    long = Stars(note="x" * 100)
    await progress.add(("one", long))
    with refused("progress_full"):
        await progress.add(("small", Moons()), ("two", long))
    with refused("document_too_large"):
        await progress.add(("one", Stars(note="x" * 150)))
    with refused("bad_token"):
        await replace(progress, device="").add(("one", long))
    with pytest.raises(InvalidInput, match="key"):
        await progress.add(("a\0b", Moons()))
    assert [await progress.get(Moons, key) for key in ("small", "a\0b")] == [None, None]
    await progress.forget(Stars)
    assert await progress.add(("two", long))
