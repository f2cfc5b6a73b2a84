"""What a move makes the host work out and send."""

import json
from random import Random
from unittest.mock import patch

import pytest

from tests.support.memory import MemoryHost, finished
from tests.support.tables import GUEST, HOST, STRANGER, plan
from wasserspiele.games import GAMES
from wasserspiele.pages.exchange import as_json, typed_json
from wasserspiele.pages.gestures import Messenger
from wasserspiele.play.commands import Act, AnswerTakeback, Claim, TakeBack
from wasserspiele.play.visitors import Visitor

SHIPPED = ["entengruetze", "meeresart"]


class Pair:
    """Two people at a table. The guest's name is new to every cache."""

    def __init__(self, game, name):
        self.host, self.rng = MemoryHost(), Random(3)
        self.view = finished(self.host.tables.create(Visitor(HOST), plan("human", "open", game=game, options={})))
        self.send(GUEST, Claim(key=self.view.invitation, name=name))

    @property
    def mover(self):
        return (HOST, GUEST)[self.view.actor]

    def send(self, who, command):
        self.view = finished(self.host.tables.send(self.view.id, Visitor(who), command))

    def move(self):
        self.send(self.mover, Act(version=self.view.version, action=self.rng.choice(self.view.legal_actions)))

    def socket(self, who):
        """A function that gives the next news for one page."""
        messenger = Messenger(self.host.request(who, self.view.id))

        def news():
            return finished(messenger.news(finished(self.host.tables.view(self.view.id, Visitor(who))), []))

        assert news().update is None
        return news

    def scene(self):
        return self.view.game.presenter.scene(self.view.state, None)


@pytest.mark.parametrize("game", SHIPPED)
def test_a_move_is_worked_out_once_for_all_pages_and_read_from_no_log(game):
    pair, presenter = Pair(game, "Once"), GAMES[game].presenter
    mover, before = pair.mover, pair.view.version
    sockets = {who: pair.socket(who) for who in (HOST, GUEST, STRANGER)}
    pair.move()
    with (
        patch.object(presenter, "beats", wraps=presenter.beats) as beats,
        patch.object(pair.host.tables.keeper, "entries") as entries,
    ):
        told = {who: news() for who, news in sockets.items()}
    assert (beats.call_count, entries.call_count) == (pair.view.version - before, 0)
    assert {who for who, news in told.items() if news.update is None} == {mover}
    assert (told[STRANGER].since, told[STRANGER].update.version) == (before, pair.view.version)


@pytest.mark.parametrize("game", SHIPPED)
def test_the_poses_that_are_sent_add_up_to_each_scene(game):
    pair = Pair(game, "Sum")
    news, scene = pair.socket(STRANGER), pair.scene()
    for _ in range(60):
        pair.move()
        update = news().update
        assert json.loads(typed_json(update)) == json.loads(as_json(update).body)
        for step in update.steps:
            assert len(step.frame.scene) < len(scene) / 2
            scene = scene | step.frame.scene
        assert (scene, update.frame.scene) == (pair.scene(), {})


def test_after_a_takeback_the_scene_is_sent_whole():
    pair = Pair("entengruetze", "Back")
    pair.move()
    news = pair.socket(STRANGER)
    pair.send(HOST, TakeBack(version=pair.view.version))
    pair.send(GUEST, AnswerTakeback(entry=pair.view.takeback.entry, agree=True))
    assert news().update.frame.scene == pair.scene()


def test_a_page_that_is_far_behind_is_only_told_to_fetch_and_then_gets_the_whole_scene():
    pair = Pair("entengruetze", "Far")
    news, since = pair.socket(STRANGER), pair.view.version
    for _ in range(12):
        pair.move()
    fetched = json.loads(pair.host.ask(STRANGER, f"/ui/tables/{pair.view.id}/update?since={since}"))
    told = news()
    assert (told.update, told.stamp) == (None, fetched["stamp"])
    assert fetched["frame"]["scene"].keys() == pair.scene().keys()


def test_an_offer_carries_no_picture_twice():
    pair = Pair("entengruetze", "Pictures")
    news = pair.socket(GUEST)
    pair.move()
    pictures = [choice.move.picture for choice in news().update.offer.choices]
    drawn = [picture for picture in pictures if picture.startswith("<svg")]
    assert len(drawn) == len(set(drawn)) == 4 < len(pictures)


def test_loading_a_table_poses_no_part_for_the_lines_of_its_log():
    pair = Pair("meeresart", "Log")
    for _ in range(40):
        pair.move()
    with patch("wasserspiele.games.meeresart.view.beats.changes") as changes:
        page = pair.host.ask(STRANGER, f"/tables/{pair.view.id}")
    assert (changes.call_count, "jumps in and swims" in page) == (0, True)
