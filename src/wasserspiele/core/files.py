"""JSON files as people really save them: in any common encoding, with comments and with trailing commas."""

import json
import math
import re
from typing import Any

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase

MAX_BYTES = 4_000_000
MAX_DEPTH = 20
MAX_LOOSE_LENGTH = 100_000
"""In characters, for text that is not plain JSON: its parser can take seconds for that many."""

_TOKEN = re.compile(r"""//[^\n]*|/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|[][{}]""", re.DOTALL)
_FENCE = re.compile(r"^[ \t]*+```\w*+[ \t]*+$", re.MULTILINE)
"""What surrounds a text that was copied from a chat or a forum."""
_UTF8_UMLAUT = re.compile(rb"^\xef\xbb\xbf|\xc3[\x80-\xbf]")
_BAD_KEY_START = re.compile(r"[{,]\s*+[“”„‘’‚«»,#;=\d]\Z")
_CURLY_QUOTES = "“”„‘’‚«»"
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\ufffd]")
_SIGNATURES = (
    (rb"%PDF-", Phrase("a PDF document")),
    (rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp(heic|avif|mif1)|II\*\0|MM\0\*", Phrase("a picture")),
    (rb"PK\x03\x04", Phrase("a ZIP archive or an office document")),
    (rb"\{\\rtf|\xd0\xcf\x11\xe0", Phrase("an office document")),
    (rb"SQLite format", Phrase("a database")),
    (rb"(?i)\s*<(!doctype html|html)", Phrase("a web page")),
)
"""How the files begin that people pick by mistake."""


class _Pairs(list[tuple[str, Any]]):
    """An object as it was written, so that repeated keys are still there."""


def read_json(data: bytes, max_bytes: int = MAX_BYTES) -> Any:
    """The value in a file, or `InvalidInput` with the place and the cause.

    >>> read_json('{"name": "Möwe", /* new */ "spots": [1, 2,]}'.encode("cp1252"))
    {'name': 'Möwe', 'spots': [1, 2]}
    """
    if kind := _other_kind(data[:1000]):
        cause = Phrase("This is {kind}. What is needed here is a JSON file, whose name ends in .json.", kind=kind)
        raise InvalidInput("", cause)
    if len(data) > max_bytes:
        raise InvalidInput("", Phrase("The file is larger than the limit of {limit} kB.", limit=max_bytes // 1000))
    text = _decode(data).replace("\r\n", "\n").replace("\r", "\n").lstrip("\ufeff").rstrip("\x00\x1a")
    text = _FENCE.sub("", text)
    if not text.strip():
        raise InvalidInput("", Phrase("The file is empty."))
    _check_depth(text)
    return _plain(_parse(text))


def read_strict_json(data: bytes) -> Any:
    """The value in plain JSON that a program wrote, bounded like that of a file. Raises `ValueError`."""
    text = data.decode()
    _check_depth(text)
    return _plain(json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole))


def _other_kind(start: bytes) -> Phrase | None:
    """What a file is, if its start shows that it is no JSON text."""
    for signature, kind in _SIGNATURES:
        if re.match(signature, start, re.DOTALL):
            return kind
    encoding = json.detect_encoding(start)
    text = start.decode("latin-1" if encoding.startswith("utf-8") else encoding, errors="replace").rstrip("\x00")
    # A few stray characters are damage to a text, and the parser names their place.
    return Phrase("a binary file") if len(_CONTROL.findall(text)) > 4 + len(text) // 25 else None


def _decode(data: bytes) -> str:
    encoding = json.detect_encoding(data).removesuffix("-sig")
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Read as Windows-1252, the UTF-8 half of a mixed file would silently turn into other letters.
        if encoding == "utf-8" and not _UTF8_UMLAUT.search(data):
            return data.decode("cp1252", errors="replace")
        before = data[: error.start].decode(encoding, errors="replace")
        cause = Phrase("the text is damaged or mixes two encodings. Save the file as UTF-8.")
        raise _fault_at(before, len(before), cause) from None


def _check_depth(text: str) -> None:
    """Both parsers recurse, so depth is refused before they start."""
    depth = 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth > MAX_DEPTH:
            raise _fault_at(text, token.start(), Phrase("brackets are nested more than {n} deep.", n=MAX_DEPTH))


def _parse(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_Pairs, parse_int=_whole)
    except json.JSONDecodeError as error:
        if len(text) > MAX_LOOSE_LENGTH:
            cause = Phrase(
                "this is not plain JSON. Comments and trailing commas are read only in files of up to {n} characters.",
                n=MAX_LOOSE_LENGTH,
            )
            raise _fault_at(text, error.pos, cause) from None
    import json5

    value, failure, offset = json5.parse(text, object_pairs_hook=_Pairs, parse_int=_whole)
    if failure:
        # Where a key should start, json5 points one character past the culprit.
        offset -= offset < len(text) and bool(_BAD_KEY_START.search(text, max(offset - 200, 0), offset))
        raise _fault_at(text, offset, _syntax_cause(text, offset))
    return value


def _whole(digits: str, base: int = 10) -> float:
    """Python refuses to convert thousands of digits, with an error that names no place."""
    return int(digits, base) if len(digits) < 100 else math.inf


def _syntax_cause(text: str, offset: int) -> Phrase:
    found = text[offset : offset + 1]
    if not text[offset:].strip():
        return Phrase("the file ends too early. Is a closing bracket or quotation mark missing?")
    if found in _CURLY_QUOTES:
        return Phrase('{found} is a curly quotation mark. Use the straight one: "', found=found)
    if re.fullmatch(r"\d,\d", text[max(offset - 2, 0) : offset + 1]):
        return Phrase("write a decimal number with a point, not with a comma.")
    if found == "\n":
        return Phrase("the line ends inside a text. Is a quotation mark missing?")
    return Phrase("{found} is not expected here. Is a comma, bracket or quotation mark missing?", found=quote(found))


def _fault_at(text: str, offset: int, cause: Phrase) -> InvalidInput:
    line, column = text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset)
    return InvalidInput("", Phrase("line {line}, column {column}: {cause}", line=line, column=column, cause=cause))


def _plain(value: Any) -> Any:
    """Dicts for pairs, and nothing that could not be written as JSON again."""
    if isinstance(value, _Pairs):
        plain: dict[str, Any] = {}
        for key, entry in value:
            try:
                put(plain, _plain(key), _plain(entry))
            except InvalidInput as error:
                raise error.under(quote(key)[1:-1]) from None
        return plain
    if isinstance(value, list):
        entries = []
        for index, entry in enumerate(value):
            try:
                entries.append(_plain(entry))
            except InvalidInput as error:
                raise error.under(f"[{index}]") from None
        return entries
    if isinstance(value, float) and not math.isfinite(value):
        raise InvalidInput("", Phrase("is too large, or not a number"))
    if isinstance(value, str) and not value.isascii():
        try:
            return value.encode("utf-16", "surrogatepass").decode("utf-16")
        except UnicodeDecodeError:
            raise InvalidInput("", Phrase("contains half of an escaped character")) from None
    return value


def put(entries: dict[str, Any], key: str, value: Any) -> None:
    """Add an entry. A key may be repeated only with the same value, for otherwise nobody knows which one counts."""
    if entries.setdefault(key, value) != value:
        cause = Phrase("is given twice: as {first} and as {second}", first=quote(entries[key]), second=quote(value))
        raise InvalidInput("", cause)
