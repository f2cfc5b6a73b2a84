"""Hints, reviews and trying things out, with the real coach on a host that is no server."""

import json
import re

import pytest

from tests.support.memory import MemoryHost, finished
from tests.support.puddles import pond
from tests.support.tables import HOST, plan
from wasserspiele.play.bot_moves import think
from wasserspiele.play.commands import Act, BotMove, HandToBot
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
