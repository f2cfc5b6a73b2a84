"""The ladder's levels as kinds of seat, and the characters that people see for them."""

import json
from typing import get_args

import pytest

from tests.support.memory import MemoryHost, finished
from wasserspiele.bots import BOTS
from wasserspiele.bots.characters import CHARACTERS, character_of
from wasserspiele.bots.faces import face
from wasserspiele.locales import words
from wasserspiele.play.commands import Resign
from wasserspiele.play.table import Level
from wasserspiele.play.visitors import Visitor

EN = words("en")


def table_with(host, *kinds):
    entered = {"seats": [{"kind": kind} for kind in kinds], "answers": {"players": len(kinds)}}
    return json.loads(host.ask("kim", "/ui/forms/entengruetze/tables", entered))["path"].split("/")[-1]


def view_of(host, table):
    return finished(host.tables.view(table, Visitor("kim")))


def test_every_bot_but_the_random_one_is_a_kind_of_seat_with_a_character():
    assert set(get_args(Level)) == set(BOTS) - {"random"}
    assert all(character_of(kind) for kind in get_args(Level))


@pytest.mark.parametrize("lang", ["en", "de"])
def test_no_two_characters_share_a_name_or_a_face(lang):
    assert len({each.name(words(lang)) for each in CHARACTERS}) == len({face(each.level) for each in CHARACTERS}) == 8


def test_a_bot_is_called_after_its_character_and_keeps_its_kind_in_a_record():
    host = MemoryHost()
    table = table_with(host, "human", "level3", "level3", "strong")
    assert view_of(host, table).cast(EN).names == ("Mutz", "Bobbin (Duck)", "Bobbin (Stork)", "Inky")
    record = json.loads(host.ask("kim", f"/ui/tables/{table}/record"))
    again = json.loads(host.ask("kim", "/ui/records/tables", {"record": record}))["path"].split("/")[-1]
    assert [seat.kind for seat in view_of(host, again).seats] == ["human", "level3", "level3", "strong"]


def test_a_bot_that_takes_over_does_not_give_its_name_to_earlier_moves():
    host = MemoryHost()
    table = table_with(host, "human", "human", "human")
    view = finished(host.tables.send(table, Visitor("kim"), Resign(seat=1)))
    assert [view.cast(EN, version).names[1] for version in (view.version, None)] == ["Ingelwood", "Pip"]


@pytest.mark.parametrize(("rival", "proposed"), [("level3", "#level2"), ("level1", None), ("human", None)])
def test_whoever_loses_to_a_bot_is_offered_the_level_below(rival, proposed):
    host = MemoryHost()
    table = table_with(host, "human", rival)
    finished(host.tables.send(table, Visitor("kim"), Resign(seat=0)))
    ending = host.ask("kim", f"/ui/tables/{table}/ending")
    assert proposed in ending if proposed else "#level" not in ending
