import base64
import hashlib
import tracemalloc
import zlib

import pytest

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.packing import MAX_BYTES, MAX_LENGTH, pack, unpack

TEXT = pack({"fields": [{"id": "a1", "x": 60, "y": 100}, {"id": "möwe", "x": 105.25, "y": 150}]})


def by_the_manual(plain):
    compressor = zlib.compressobj(wbits=-15)
    packed = compressor.compress(plain) + compressor.flush()
    return "W1X" + base64.b32encode(packed + zlib.crc32(packed).to_bytes(4, "big")).decode().rstrip("=")


@pytest.mark.parametrize(
    "data",
    [
        [None, True, -1, 40.25, "", "Möwe 🐳", [], {}],
        [{}, {}],
        [{"x": 1}, {"y": 2}],
        [{"x": 1}, 2],
        [{"x": 1, "y": 2}, {"y": 3, "x": 4}],
        [{"x": [{"y": 1}, {"y": 2}]}, {"x": {"y": None}}],
        [[{"x": 1}, {"x": 2}], [{"x": 3}, {"x": 4}]],
        [{"a key that is longer than a heading": 1}] * 2,
    ],
)
def test_data_of_any_shape_comes_back_as_it_was(data):
    assert unpack(pack(data)) == data


def test_a_text_that_is_made_by_the_manual_opens():
    assert unpack(by_the_manual(b'{"": {"x": [1, 2], "y": [3, 4]}}')) == [{"x": 1, "y": 3}, {"x": 2, "y": 4}]


def test_any_wrong_missing_or_doubled_character_is_noticed():
    # The last character may have bits that stand for nothing.
    for place in range(3, len(TEXT) - 1):
        before, sign, after = TEXT[:place], TEXT[place], TEXT[place + 1 :]
        for text in (before, before + after, before + 2 * sign + after, before + "AB"[sign == "A"] + after):
            with pytest.raises(InvalidInput, match="damaged or cut off"):
                unpack(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no link to a shared game"),
        ("invite=abc", "no link to a shared game"),
        ("W2X" + TEXT[3:], "newer version"),
        ("W2X_any-form", "newer version"),
        ("W0X" + TEXT[3:], "damaged"),
        (TEXT[:20] + "…", "damaged"),
        ("W1X" + "A" * MAX_LENGTH, "too large"),
    ],
    ids=lambda value: value[:16],
)
def test_a_text_that_is_not_ours_says_what_it_is(text, message):
    with pytest.raises(InvalidInput, match=message):
        unpack(text)


@pytest.mark.parametrize(
    "plain",
    [b"", b"\xff", b"{", b"[" * 5000, b"NaN", b"9" * 5000, b'"\\ud800"', b'{"": 1}', b'{"": {"x": [1], "y": []}}'],
    ids=lambda plain: repr(plain[:12]),
)
def test_a_right_checksum_does_not_make_nonsense_acceptable(plain):
    with pytest.raises(InvalidInput, match="damaged"):
        unpack(by_the_manual(plain))


def test_a_short_text_that_would_grow_huge_is_not_unpacked():
    text = by_the_manual(b" " * 9_000_000)
    assert len(text) <= MAX_LENGTH
    tracemalloc.start()
    with pytest.raises(InvalidInput, match="too large"):
        unpack(text)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < 10 * MAX_BYTES


@pytest.mark.parametrize("data", ["a" * MAX_BYTES, hashlib.shake_128().hexdigest(12_000)], ids=["unpacked", "packed"])
def test_nothing_is_packed_that_would_be_too_large_to_open(data):
    with pytest.raises(InvalidInput, match="too large"):
        pack(data)
