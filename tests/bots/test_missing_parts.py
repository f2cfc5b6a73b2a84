import pytest

import wasserspiele as ws
from tests.support.puddles import HEMMED_IN, pond
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.bots.review import review
from wasserspiele.contracts.game import Game
from wasserspiele.games import GAMES
from wasserspiele.locales import words

OPEN = pond("a3 h6 d1 e8", "a6 h3 e1 d8")


@pytest.fixture
def leave_out(monkeypatch):
    warm_engine.cache_clear()
    return lambda part: monkeypatch.setattr(type(GAMES[OPEN.game]), part, getattr(Game, part))


def reviewed(state):
    return review(state, [], GAMES[state.game].default_cast(2, words("en")), words("en"))


@pytest.mark.parametrize("state", [OPEN, HEMMED_IN], ids=["a choice", "a forced move"])
@pytest.mark.parametrize(
    "call", [ws.bot("medium").choose, ws.bot("strong").choose, ws.advise, ws.solve, ws.playouts, reviewed]
)
def test_a_game_without_an_engine_says_so(leave_out, call, state):
    leave_out("engine")
    with pytest.raises(ValueError, match="part “engine”, which the game Entengrütze does not have"):
        call(state)


@pytest.mark.parametrize("level", ["easy", "random"])
def test_a_game_without_an_engine_keeps_its_plain_bots(leave_out, level):
    leave_out("engine")
    assert ws.bot(level, seed=1).choose(OPEN) in OPEN.legal_actions()


def test_a_game_without_a_tally_has_no_reviews(leave_out):
    leave_out("tally")
    with pytest.raises(ValueError, match="part “tally”, which the game Entengrütze does not have"):
        reviewed(OPEN)
