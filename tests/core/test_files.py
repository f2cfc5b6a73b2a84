import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.files import MAX_BYTES, MAX_LOOSE_LENGTH, read_json
from wasserspiele.locales import words

VALUE = {"name": "Große Möwe // [1]", "spots": [1, 2.5, None, True]}
TEXT = json.dumps(VALUE, ensure_ascii=False, indent=2)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [TEXT, f"// „Gruß“, it's [[[\n{TEXT.replace('true', 'true, /* last */')}\n"])
def test_encodings_line_ends_comments_and_trailing_commas_change_nothing(text, encoding, newline):
    assert read_json(text.replace("\n", newline).encode(encoding)) == VALUE


def test_an_escaped_emoji_is_one_character_with_either_parser():
    assert read_json(rb'["\ud83d\udc38"]') == read_json(rb'["\ud83d\udc38",]') == ["🐸"]


def test_a_key_may_be_repeated_with_the_same_value():
    assert read_json(b'{"a": 1, "a": 1}') == {"a": 1}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "The file is empty."),
        (b'{\r\n"a": 1\r\n"b": 2}', "line 3, column 1: '\"' is not expected here. Is a comma"),
        (b'{"a": [1, 2', "line 1, column 12: the file ends too early"),
        (b'{"a": "b,\n"c": 1}', "line 1, column 10: the line ends inside a text"),
        ("{“a”: 1}".encode(), "line 1, column 2: “ is a curly quotation mark"),
        (b'{"x": 53,5}', "line 1, column 10: write a decimal number with a point"),
        (b'["M\xc3\xb6we",\n "M\xf6we"]', "line 2, column 4: the text is damaged or mixes two encodings"),
        (TEXT.encode("utf-16")[:-1], "the text is damaged"),
        (b'{"f": [{"x": 1, "x": 2}]}', "f[0].x: is given twice: as 1 and as 2"),
        (b'{"f": [{"x": 1, "x": 2,}]}', "f[0].x: is given twice: as 1 and as 2"),
        (b"%PDF-1.7\n%\xc3\xa4\xf6" + b" " * MAX_BYTES, "This is a PDF document."),
        (b"\x89PNG\r\n\x1a\n", "This is a picture."),
        (b"\0\0\0\x18ftypheic", "This is a picture."),
        (b"PK\x03\x04\x14\0", "This is a ZIP archive or an office document."),
        (rb"{\rtf1\ansi \{\}}", "This is an office document."),
        (b"SQLite format 3\0", "This is a database."),
        (b"\n<!DOCTYPE html>", "This is a web page."),
        (Random(1).randbytes(5000), "This is a binary file."),
        (b"\0\0\0\x18ftypmp42" + Random(1).randbytes(5000), "This is a binary file."),
        (b'{"x": NaN}', "x: is too large, or not a number"),
        (b'{"x": %s,}' % (b"9" * 5000), "x: is too large, or not a number"),
        (rb'{"x": "\ud800"}', "x: contains half of an escaped character"),
        (b"[" * 100_000, "line 1, column 21: brackets are nested more than 20 deep"),
        (b" " * (MAX_BYTES + 1), "larger than the limit of 4000 kB"),
        (b"[1,]" + b" " * MAX_LOOSE_LENGTH, "Comments and trailing commas are read only in files of up to 100000"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "",
)
def test_a_fault_is_told_with_its_place_and_cause(data, message):
    with pytest.raises(InvalidInput) as caught:
        read_json(data)
    assert message in str(caught.value)
    assert caught.value.worded(words("de")) != str(caught.value)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.integers(0, len(TEXT)), st.integers(0, 4), st.binary(max_size=4))
def test_a_damaged_file_gives_json_or_a_worded_error(start, length, noise):
    data = TEXT.encode()
    try:
        value = read_json(data[:start] + noise + data[start + length :])
    except InvalidInput as error:
        assert error.worded(words("de"))
    else:
        assert json.loads(json.dumps(value, allow_nan=False)) == value
