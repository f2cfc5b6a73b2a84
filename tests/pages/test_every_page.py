"""Every page and dialog of seeded games, over all options, endings and viewers, on a host that is no server."""

import json
import re
from itertools import cycle

import pytest

from tests.support.matches import MATCHES, title
from tests.support.memory import MemoryHost, finished
from tests.support.tables import GUEST, HOST, STRANGER, plan
from wasserspiele.play.bot_moves import think
from wasserspiele.play.commands import Act, BotMove, Claim, HandToBot, Resign, TakeBack
from wasserspiele.play.visitors import Visitor

HOSTILE = "<script>Kim & 'Lu'"
ENDINGS = ["played out", "guest resigns", "host resigns", "own dice"]


class Evening:
    """A host, a guest where there is room for one, and bots in all other seats."""

    def __init__(self, game, options, own_dice=False):
        self.host = MemoryHost()
        kinds = ["human", "human" if own_dice else "open", "easy", "medium", "strong"][: options["players"]]
        asked = plan(*kinds, game=game, options=options, own_dice=own_dice)
        self.view = finished(self.host.tables.create(Visitor(HOST), asked))
        self.path = f"/ui/tables/{self.view.id}"
        self.languages = cycle(["de", "en"])
        if self.view.invitation:
            self.look()
            self.send(GUEST, Claim(key=self.view.invitation, name=HOSTILE))

    def send(self, who, command):
        self.view = finished(self.host.tables.send(self.view.id, Visitor(who), command))

    def play(self, actions):
        for _ in range(actions):
            table = self.host.tables.keeper.tables[self.view.id]
            if table.actor is None:
                return
            if table.actor == "chance":
                rolls = table.legal_actions
                self.send(HOST, Act(version=table.version, action=rolls[table.version**2 // 7 % len(rolls)]))
                continue
            move = {"version": table.version, "action": think(table.state, "easy", table.version)}
            if table.bot_due:
                self.send("", BotMove(**move, level="easy"))
            else:
                self.send(table.holders[table.actor].devices[0], Act(**move))

    def look(self):
        dialogs = [
            "people",
            "joining",
            "following",
            "invitation",
            "dice",
            f"update?since={max(self.view.version - 3, 0)}",
        ]
        dialogs += ["ending"] * (self.view.status == "over")
        for who in (HOST, GUEST, STRANGER):
            lang = next(self.languages)
            pages = ["/", f"/tables/{self.view.id}"] * (who == GUEST)
            for address in (*pages, *(f"{self.path}/{name}" for name in dialogs)):
                text = self.host.ask(who, address, lang=lang)
                markup = json.loads(text)["notices"] if "update" in address else text
                assert "<script>Kim" not in markup
                assert not re.search(r">[^<]*(\bNone\b|\{\w+\})", markup), address


@pytest.mark.parametrize(
    ("match", "ending"),
    list(zip(MATCHES, cycle(ENDINGS))),
    ids=lambda each: title(each) if isinstance(each, tuple) else each,
)
@pytest.mark.slow
def test_every_viewer_gets_every_page(match, ending):
    evening = Evening(*match, own_dice=ending == "own dice")
    evening.play(3)
    if finished(evening.host.tables.view(evening.view.id, Visitor(HOST))).can_take_back:
        evening.send(HOST, TakeBack(version=evening.view.version))
    if evening.view.status != "over":
        evening.look()
        if ending == "guest resigns" and len(evening.view.seats) > 1:
            evening.send(HOST, HandToBot(seat=0))
            evening.send(GUEST, Resign(seat=1))
        elif ending == "host resigns":
            evening.send(HOST, Resign(seat=0))
    evening.play(20_000)
    assert evening.view.status == "over"
    evening.look()
    record = json.loads(evening.host.ask(STRANGER, f"{evening.path}/record"))
    opened = json.loads(evening.host.ask(STRANGER, "/ui/records/open", record))
    last = {"record": opened["record"], "ply": max(opened["length"] - 2, 0)}
    assert len(json.loads(evening.host.ask(STRANGER, "/ui/records/steps", last))) == min(opened["length"], 2)


@pytest.mark.parametrize(
    ("beyond", "goal"),
    [((3, 2, 1), None), ((2, 1, 0), None), ((1, 0, -1), -1), ((0, -1, -2), -1), ((-1, -2, -3), -1), ((2, -2, -3), -2)],
)
def test_a_team_below_at_or_above_each_par_is_told_its_next_goal(beyond, goal):
    evening = Evening("meeresart", {"players": 1, "board": "lagoon"})
    evening.play(20_000)
    turns = evening.view.position["turns"]
    pars = zip(("easy", "medium", "strong"), beyond, strict=True)
    evening.host.tables.thinker.answer = {level: turns + more for level, more in pars}
    expected = f"A goal for next time: {turns + goal} turns." if goal else "The bots do no better on average!"
    assert expected in evening.host.ask(HOST, f"{evening.path}/pars")


def test_a_team_sees_the_top_level_and_the_two_that_it_stands_between():
    evening = Evening("meeresart", {"players": 1, "board": "lagoon"})
    evening.play(20_000)
    turns = evening.view.position["turns"]
    evening.host.tables.thinker.answer = {f"level{number}": turns + 3 - number for number in range(1, 9)}
    assert re.findall(r"level (\d)", evening.host.ask(HOST, f"{evening.path}/pars")) == ["8", "4", "3"]


def test_the_log_and_the_viewer_keep_the_name_of_a_player_who_resigned():
    evening = Evening("entengruetze", {"players": 3})
    evening.play(3)
    evening.send(GUEST, Resign(seat=1))
    evening.play(3)
    record = json.loads(evening.host.ask(HOST, f"{evening.path}/record"))
    at_the_table = json.loads(evening.host.ask(HOST, f"{evening.path}/update?since=0"))["steps"]
    in_the_viewer = json.loads(evening.host.ask(HOST, "/ui/records/steps", {"record": record}))

    def speakers(steps):
        return [HOSTILE in step["beats"][0]["text"] for step in steps if step["beats"][0]["seat"] == 1]

    assert (speakers(at_the_table), speakers(in_the_viewer)) == ([True, True, False], [True, False])
