"""Hints, reviews and trying things out, with the real coach on a host that is no server."""

import json
import re

import pytest

from tests.support.memory import MemoryHost, finished
from tests.support.puddles import pond
from tests.support.tables import HOST, plan
from wasserspiele.bots import LADDER
from wasserspiele.core.errors import WordedError
from wasserspiele.games import GAMES
from wasserspiele.play.bot_moves import think
from wasserspiele.play.commands import Act, BotMove, HandToBot, NoteHint, SetHints
from wasserspiele.play.refusals import Refused
from wasserspiele.play.visitors import Visitor

NEARLY_WON = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[55, 59]).position()


class Coached:
    """A table whose coach really thinks."""

    def __init__(self, *kinds, **more):
        self.host = MemoryHost()
        self.host.tables.thinker.coach = self._coach
        self.view = finished(self.host.tables.create(Visitor(HOST), plan(*kinds, **more)))
        self.path = f"/ui/tables/{self.view.id}"

    async def _coach(self, function, *args, deadline):
        return function(*args)

    def send(self, command, who=HOST):
        self.view = finished(self.host.tables.send(self.view.id, Visitor(who), command))

    def play(self, *actions):
        for action in actions:
            self.send(Act(version=self.view.version, action=action))

    @property
    def record(self):
        return json.loads(self.host.ask(HOST, f"{self.path}/record"))

    def review(self, lang="en"):
        return self.host.ask(HOST, "/ui/records/review", {"record": self.record}, lang)


def rows_of(review):
    """The account of a review, as the numbers of each row by its label."""
    rows = re.findall(r'<th scope="row">(.*?)</th>(.*?)</tr>', review.replace("−", "-"), re.DOTALL)
    return {label: list(map(int, re.findall(r"<td>([-+]?\d+)</td>", cells))) for label, cells in rows}


def test_a_teams_account_begins_at_the_top_par_and_adds_up_to_its_turns():
    table = Coached("human", game="meeresart", options={"board": "lagoon", "swimmers": 2})
    while table.view.actor is not None:
        table.play(think(table.view.state, "easy", 1))
    pars = table.host.ask(HOST, f"{table.path}/pars")
    start, *changes, total = (cells[0] for cells in rows_of(table.review("de")).values() if cells)
    assert start == int(re.search(r"Inky.*?<td>(\d+)</td>", pars, re.DOTALL)[1])
    assert start + sum(changes) == total == table.view.position["turns"]


def test_pars_are_kept_until_the_engine_is_trained_anew(monkeypatch):
    table = Coached("human", game="meeresart", options={"board": "lagoon", "swimmers": 1})
    while table.view.actor is not None:
        table.play(think(table.view.state, "easy", 1))

    def shown_while_the_engine_finds(turns):
        monkeypatch.setattr("wasserspiele.pages.pars.pars", lambda start: dict.fromkeys(LADDER, turns))
        return int(re.search(r"Inky.*?<td>(\d+)</td>", table.host.ask(HOST, f"{table.path}/pars"), re.DOTALL)[1])

    assert [shown_while_the_engine_finds(turns) for turns in (7, 6)] == [7, 7]
    monkeypatch.setattr(GAMES["meeresart"], "training_mark", "newer")
    assert shown_while_the_engine_finds(6) == 6


@pytest.mark.parametrize("by_a_bot", [False, True])
def test_a_player_is_blamed_for_their_own_move_but_not_for_a_stand_ins(by_a_bot):
    table = Coached("human", "human", game="entengruetze", start=NEARLY_WON)
    if by_a_bot:
        table.send(HandToBot(seat=0))
        table.send(BotMove(version=0, action="h8-g8", level="medium"), who="")
    else:
        table.play("h8-g8")
    table.play("h5-g5")
    review = table.review()
    rows = rows_of(review)
    assert ("gives away" in review, rows["Own mistakes"][0] < 0, "Substitutes" in rows) == (
        not by_a_bot,
        not by_a_bot,
        by_a_bot,
    )


def test_a_hint_that_was_followed_stays_in_the_record_and_is_not_blamed_by_a_coach_that_disagrees():
    table = Coached("human", "human", game="entengruetze", start=NEARLY_WON, hints=True)
    table.send(NoteHint(seat=0, advised=(0, "h8-g8")))
    table.play("h8-g8")
    hint = json.loads(table.host.ask(HOST, f"{table.path}/hint?version=1", {}))
    table.play(hint["action"])
    assert table.record["advised"] == [0, 1]
    assert "gives away" not in table.review()
    again = json.loads(table.host.ask(HOST, "/ui/records/tables", {"record": table.record, "ply": 1}))["path"]
    assert json.loads(table.host.ask(HOST, f"/ui{again}/record"))["advised"] == [0]


def test_a_hint_that_was_not_followed_excuses_nothing():
    table = Coached("human", "level1", game="entengruetze", start=NEARLY_WON)
    assert json.loads(table.host.ask(HOST, f"{table.path}/hint?version=0", {}))["action"] == "a2-b2"
    table.play("h8-g8")
    assert "advised" not in table.record


def tried(table, /, *actions, route="try", record=None, **more):
    record = record or table.record
    asked = {"record": record | {"actions": [*record["actions"], *actions]}, "first": record.get("start"), **more}
    return json.loads(table.host.ask(HOST, f"/ui/records/{route}", asked))


def test_both_sides_moves_are_tried_with_the_chances_and_the_table_stays_as_it_is():
    table = Coached("human", "level3", game="entengruetze", start=NEARLY_WON)
    before = table.host.tables.keeper.tables[table.view.id]
    outlook = tried(table, route="outlook")
    assert (outlook["percents"], len(outlook["best"])) == ([100, 0], 3)
    assert outlook["best"][0] == {"action": "a2-b2", "gap": "Best", "reason": "Reaches the goal stone and wins."}
    assert "h5-g5" in [choice["action"] for choice in tried(table, move="h8-g8")["offer"]["choices"]]
    assert tried(table, "h8-g8", move="h5-g5")["offer"] is None
    assert tried(table, "h8-g8", "h5-g5", route="outlook")["percents"] == [0, 100]
    assert table.host.tables.keeper.tables[table.view.id] is before


def test_a_roll_is_tried_by_its_faces():
    table = Coached("human", game="meeresart", start={"turn": 0})
    assert tried(table, move="alone")["offer"]["dice"] == 1
    assert tried(table, "alone", move=[5])["action"] == "roll:5"


@pytest.mark.parametrize("more", [{"move": []}, {"move": [1, 2]}, {"move": [7]}, {"move": "fly"}, {"move": 3}])
def test_a_move_that_cannot_be_tried_is_refused(more):
    with pytest.raises(WordedError):
        tried(Coached("human", game="meeresart", start={"turn": 0}), "alone", **more)


@pytest.mark.parametrize("route", ["try", "outlook", "review"])
def test_a_running_game_without_hints_is_closed_to_the_coach(route):
    table = Coached("human", "human", game="entengruetze", start=NEARLY_WON)
    assert 'data-tool=\\"try' not in table.host.ask(HOST, "/ui/records/open", table.record)
    with pytest.raises(Refused, match="Hints are switched off"):
        table.host.ask(HOST, f"/ui/records/{route}", {"record": table.record})


def test_what_the_table_allows_now_counts_and_not_what_an_open_record_says():
    table = Coached("human", "human", game="entengruetze", start=NEARLY_WON, hints=True)
    opened = table.record
    assert 'data-tool=\\"try' in table.host.ask(HOST, "/ui/records/open", opened)
    table.send(SetHints(on=False))
    with pytest.raises(Refused, match="Hints are switched off"):
        tried(table, record=opened, table=table.view.id)
    table.play("a2-b2")
    assert tried(table, record=opened, table=table.view.id)["offer"]
    assert tried(table, record=opened, table="deleted")["offer"]
