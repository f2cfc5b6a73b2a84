import re
from xml.etree import ElementTree

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title
from wasserspiele.games import GAMES
from wasserspiele.locales import words


@pytest.mark.parametrize("match", MATCHES[::5], ids=title)
def test_a_state_draws_itself_from_start_to_end_with_nothing_from_outside(match):
    states = [state for state, _ in play(ws.new_game(match[0], **match[1]), seed=1, whim=0)]
    pictures = [state._repr_svg_() for state in (states[0], states[len(states) // 2], states[-1])]
    assert len(set(pictures)) == 3
    for picture in pictures:
        root = ElementTree.fromstring(picture)
        *_, width, height = map(float, root.get("viewBox").split())
        assert float(root.get("width")) / float(root.get("height")) == pytest.approx(width / height, rel=0.01)
        assert root.findtext("{http://www.w3.org/2000/svg}desc")
        assert set(re.findall(r'(?:href="|url\()([^")]*)', picture)) <= {f"#{each.get('id')}" for each in root.iter()}


def test_a_game_without_a_picture_of_its_own_shows_its_board(monkeypatch):
    game, t = GAMES["meeresart"], words("en")
    monkeypatch.delattr(type(game.presenter), "picture")
    state = game.new({})
    assert state._repr_svg_() == game.presenter.board(state, game.default_cast(state.players, t), t)
