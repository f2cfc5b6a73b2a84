"""JSON as a short text for the end of a link. docs/sharing.md describes the format.

The text has only capitals and digits. No chat app takes those for markup, and a QR code has a denser mode for them.
"""

import base64
import json
import re
import zlib
from typing import Any

from wasserspiele.core.errors import InvalidInput, Refusal
from wasserspiele.core.files import read_strict_json
from wasserspiele.locales import N_, Phrase

VERSION = 1
MAX_LENGTH = 16_000
"""Of the packed text, in characters."""
MAX_BYTES = 100_000
"""Of the unpacked JSON."""

_TEXT = re.compile(r"W([0-9]{1,3})X(.*)", re.DOTALL)
_CHECKSUM_BYTES = 4
_RAW_DEFLATE = -15
_COMMON = (
    b'"result":{"winners":[0]},"dice":{"source":"seeded","rules":1,"actions":["roll:"hints":false,"scenery":["'
    b'"start":{"turn":null,true,"seats":{"":{"kind":["human","level"],"look":["'
    b'"paths":[["boat","]],"spots":["{"kind":"board","game":"","options":{"players":2,'
    b'"board":{"name":"","size":[210,297],"boat":{"x":105,"y":40},"fields":{"":{"id":["f1","f2","],"x":[],"y":['
)
"""Texts that the compression can refer to from its start. They are part of version 1, and must never change."""
_COLUMNS = ""
"""The only key of an object that stands for a list of objects."""
_MOST_COLUMNS = 8
_LONGEST_HEADING = 20


class BadLink(Refusal):
    FOREIGN = N_("This is no link to a shared game. Copy the whole link, and try again.")
    DAMAGED = N_("This link is damaged or cut off. Copy the whole link, or ask for it again.")
    NEWER = N_("This link was made by a newer version of wasserspiele. Update yours to open it.")
    TOO_LARGE = N_("This is too large for a link. Pass it on as a file.")


def pack(data: object) -> str:
    """Raises `InvalidInput` if `unpack` would find it too large."""
    plain = json.dumps(_in_columns(data), ensure_ascii=False, separators=(",", ":")).encode()
    compressor = zlib.compressobj(9, wbits=_RAW_DEFLATE, zdict=_COMMON)
    packed = compressor.compress(plain) + compressor.flush()
    text = f"W{VERSION}X" + base64.b32encode(packed + _checksum(packed)).decode().rstrip("=")
    if len(plain) > MAX_BYTES or len(text) > MAX_LENGTH:
        raise _refused(BadLink.TOO_LARGE)
    return text


def unpack(text: str) -> Any:
    """The data in a packed text, which may be in either case. Raises `InvalidInput`.

    >>> unpack(pack({"name": "Möwe"}).lower())
    {'name': 'Möwe'}
    """
    if len(text) > MAX_LENGTH:
        raise _refused(BadLink.TOO_LARGE)
    parts = _TEXT.fullmatch(text.upper())
    if parts is None:
        raise _refused(BadLink.DAMAGED if re.match(r"[Ww]\d", text) else BadLink.FOREIGN)
    if int(parts[1]) != VERSION:
        raise _refused(BadLink.NEWER if int(parts[1]) > VERSION else BadLink.DAMAGED)
    try:
        plain = _inflated(base64.b32decode(parts[2] + "=" * (-len(parts[2]) % 8)))
        if len(plain) <= MAX_BYTES:
            return _in_rows(read_strict_json(plain))
    except (ValueError, zlib.error):
        raise _refused(BadLink.DAMAGED) from None
    raise _refused(BadLink.TOO_LARGE)


def _refused(reason: BadLink) -> InvalidInput:
    return InvalidInput("", Phrase(reason.value))


def _checksum(packed: bytes) -> bytes:
    return zlib.crc32(packed).to_bytes(_CHECKSUM_BYTES)


def _inflated(checked: bytes) -> bytes:
    """It stops one byte past the limit, however much more the data would give."""
    packed, checksum = checked[:-_CHECKSUM_BYTES], checked[-_CHECKSUM_BYTES:]
    if checksum != _checksum(packed):
        raise ValueError("wrong checksum")
    return zlib.decompressobj(_RAW_DEFLATE, _COMMON).decompress(packed, MAX_BYTES + 1)


def _in_columns(value: Any) -> Any:
    """Lists of objects with the same keys become a list for each key, which compresses a fifth better."""
    if isinstance(value, dict):
        return {key: _in_columns(entry) for key, entry in value.items()}
    if not isinstance(value, list):
        return value
    rows = [_in_columns(entry) for entry in value]
    if len(rows) > 1 and _has_headings(rows[0]) and all(_has_headings(r) and r.keys() == rows[0].keys() for r in rows):
        return {_COLUMNS: {key: [row[key] for row in rows] for key in rows[0]}}
    return rows


def _in_rows(value: Any) -> Any:
    if isinstance(value, list):
        return [_in_rows(entry) for entry in value]
    if not isinstance(value, dict):
        return value
    if _COLUMNS not in value:
        return {key: _in_rows(entry) for key, entry in value.items()}
    columns = value[_COLUMNS]
    if not _has_headings(columns) or not all(isinstance(column, list) for column in columns.values()):
        raise ValueError("no columns")
    return [dict(zip(columns, _in_rows(list(row)), strict=True)) for row in zip(*columns.values(), strict=True)]


def _has_headings(value: Any) -> bool:
    """Whether an object's keys are few and short. Each row repeats them, so they bound the size of the rows."""
    is_small = isinstance(value, dict) and 0 < len(value) <= _MOST_COLUMNS
    return is_small and all(0 < len(key) <= _LONGEST_HEADING for key in value)
