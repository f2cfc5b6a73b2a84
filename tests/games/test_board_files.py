import json
import re
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.boards import BAY, SETUP, ocean
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import GAMES, from_position
from wasserspiele.games.boardfiles import clean
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, MAX_PATH_ENTRIES
from wasserspiele.games.meeresart.rules.boardfile import MAX_BYTES
from wasserspiele.locales import words


def text_of(content):
    return json.dumps(content, ensure_ascii=False, indent=1)


def respelt(value, key=str, text=str, number=lambda each: each):
    """The value with its keys, its texts but for the name, and its numbers written in another way."""
    if isinstance(value, dict):
        return {key(name): each if name == "name" else respelt(each, key, text, number) for name, each in value.items()}
    if isinstance(value, list):
        return [respelt(each, key, text, number) for each in value]
    return text(value) if isinstance(value, str) else number(value)


HABITS = {
    "byte-order mark": lambda content: text_of(content).encode("utf-8-sig"),
    "UTF-16": lambda content: text_of(content).replace("\n", "\r\n").encode("utf-16"),
    "Windows-1252": lambda content: text_of(content).encode("cp1252"),
    "umlauts of a Mac": lambda content: unicodedata.normalize("NFD", text_of(content)).encode(),
    "capitals": lambda content: text_of(respelt(content, str.title, str.upper)).encode(),
    "spaces": lambda content: text_of(respelt(content, " {} ".format, "\u00a0{} \u200b".format)).encode(),
    "numbers in quotes": lambda content: text_of(respelt(content, number=str)).encode(),
    "decimal commas": lambda content: text_of(respelt(content, number=lambda n: str(n).replace(".", ","))).encode(),
    "comments and commas": lambda content: ("// mine\n" + text_of(content)[:-2] + ", /* end */}").encode(),
    "copied from a chat": lambda content: f"```json\n{text_of(content)}\n```\n".encode(),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_file_as_people_save_it_reads_as_the_clean_one(habit):
    assert clean(HABITS[habit](BAY)) == BAY
    assert clean(HABITS[habit](SETUP)) == from_position(SETUP).position()


def test_an_id_may_be_written_as_a_number():
    assert clean(text_of(BAY).replace('"3"', "3").encode()) == BAY


def test_a_name_keeps_its_capitals_and_becomes_one_line():
    name = " \x1b[32mGroße\u00a0Bucht\x1b[0m\n\tNord\x00"
    assert clean(text_of(BAY | {"name": name}).encode())["name"] == "Große Bucht Nord"


def test_a_set_up_need_not_name_its_game():
    assert clean(text_of({"animals": SETUP["animals"]}).encode())["animals"] == SETUP["animals"]


@pytest.mark.parametrize(
    ("content", "old", "new", "message"),
    [
        (BAY, '"spots"', '"sports"', "sports: is not a known key. Did you mean 'spots'?"),
        (BAY, '"name"', '"Nmae"', "Nmae: is not a known key. Did you mean 'name'?"),
        (BAY, '"x": 60', '"z": 60', "fields[0].z: is not a known key"),
        (BAY, '"x": 60', '"x": 60, "X": 61', "fields[0].x: is given twice: as 60 and as 61"),
        (BAY, '"x": 60', '"x": "1,060"', "fields[0].x: '1,060' could mean 1.060 or 1060"),
        (BAY, '"x": 60', '"x": "left"', "fields[0].x: must be a number, not 'left'"),
        (BAY, '"id": "3"', '"id": "A1"', "fields[2].id: 'a1' occurs twice"),
        (BAY, '"id": "3"', '"id": "Boat"', "fields[2].id: must be 1 to 16 lower-case letters"),
        (BAY, '"id": "a1"', '"id": "a2"', "paths[0][1]: 'a1' is no field of the board"),
        (BAY | {"paths": BAY["paths"][:1]}, "", "", "paths: süd-riff cannot be reached"),
        (BAY | {"spots": []}, "", "", "spots: needs at least one field"),
        ({"game": "meeresart", "actions": []}, "", "", "holds a position or a record, not a board"),
        ([BAY], "", "", "must be an object"),
        (SETUP, '"yellow": "c5"', '"yelow": "c5"', "animals[1].yelow: is not a known key. Did you mean 'yellow'?"),
        (SETUP, '"c5"', '"c9"', "animals[1].yellow: must be a field from a1 to h8, not 'c9'"),
        (SETUP, '"c5"', '"a1"', "animals: two share a1"),
        (SETUP, '"animals"', '"animls"', "animls: is not a known key. Did you mean 'animals'?"),
        (SETUP | {"options": {"players": 3}}, "", "", "animals: needs one entry for each of 3 players, not 2"),
        (ocean(MAX_FIELDS + 1), "", "", f"fields: has more entries than the limit of {MAX_FIELDS}"),
        (BAY | {"paths": [["boat", "a1"] * MAX_PATH_ENTRIES]}, "", "", f"limit of {MAX_PATH_ENTRIES}"),
        (BAY, '"name"', " " * MAX_BYTES + '"name"', "larger than the limit of 500 kB"),
    ],
    ids=lambda value: value[:24].strip() if isinstance(value, str) else "",
)
def test_what_is_wrong_or_ambiguous_is_told_with_its_place(content, old, new, message):
    with pytest.raises(InvalidInput) as caught:
        clean(text_of(content).replace(old, new).encode())
    assert message in str(caught.value)
    assert caught.value.worded(words("de")) != str(caught.value)


def test_a_board_too_small_for_the_usual_game_starts_with_fewer_figures():
    options = from_position(GAMES["meeresart"].editor.start(BAY)).position()["options"]
    assert (options["players"], options["figures"], options["swimmers"]) == (2, 1, 2)


JUNK = st.sampled_from([None, True, -1, 1e300, "", "boat", "1e99", [], [[]], {}, {"x": {}}, [{"id": []}]])


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.sampled_from([BAY, SETUP]), JUNK, st.randoms(use_true_random=True))
def test_junk_anywhere_gives_a_clean_file_or_a_worded_error(content, junk, rng):
    holder = content = json.loads(json.dumps(content))
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not isinstance(holder[key], dict | list) or rng.random() < 0.3:
            break
        holder = holder[key]
    holder[key] = junk
    try:
        cleaned = clean(text_of(content).encode())
    except InvalidInput as error:
        assert error.worded(words("de"))
    else:
        assert clean(text_of(cleaned).encode()) == cleaned


def test_the_manuals_examples_are_a_sea_and_a_set_up_with_all_discs_at_14():
    manual = (Path(__file__).parents[2] / "docs" / "boards.md").read_text(encoding="utf-8")
    sea, setup = (clean(example.encode()) for example in re.findall(r"```json\n(.*?)```", manual, re.DOTALL))
    assert len(sea["fields"]) == 4
    assert {value for discs in setup["discs"] for value in discs.values()} == {14}
