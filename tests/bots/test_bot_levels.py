import pickle
import subprocess
import sys

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title
from tests.support.puddles import pond
from wasserspiele.bots import BOTS

OPEN = pond("a3 h6 d1 e8", "a6 h3 e1 d8")
OVER = pond("a3 h6 d1 e8", "a6 h3 e1 d8", markers=[60, 0])


@pytest.mark.parametrize("match", MATCHES, ids=title)
def test_every_level_plays_legally_under_every_option(match):
    game, options = match
    bots = [ws.bot(level, nodes=60, seed=1) for level in BOTS]
    states = [state for state, _ in play(ws.new_game(game, **options), 1, limit=60) if isinstance(state.actor, int)]
    assert states
    for state in states[::3]:
        assert {bot.choose(state) for bot in bots} <= set(state.legal_actions()), state


@pytest.mark.parametrize("game", ["entengruetze", "meeresart"])
@pytest.mark.parametrize("level", ["easy", "level1", "medium", "strong"])
def test_with_nodes_a_move_depends_only_on_seed_and_position(game, level):
    states = [state for state, _ in play(ws.new_game(game), 2, limit=40) if isinstance(state.actor, int)]
    bot = ws.bot(level, nodes=500, seed=7)
    forwards = [bot.choose(state) for state in states]
    twin = pickle.loads(pickle.dumps(bot))
    assert [twin.choose(state) for state in reversed(states)] == forwards[::-1]


def test_the_package_and_easy_load_neither_numba_nor_the_web_stack():
    code = """
import sys, wasserspiele as ws
for game in ("entengruetze", "meeresart"):
    state, bot = ws.new_game(game), ws.bot("easy", seed=1)
    for _ in range(20):
        state = state.apply(state.legal_actions()[-1] if state.actor == ws.CHANCE else bot.choose(state))
print(sorted({"numba", "numpy", "starlette", "uvicorn", "jinja2", "sqlalchemy", "dask"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ws.bot("hard"), "level: .*'strong', 'random', not 'hard'"),
        (lambda: ws.bot("strong", seconds=0), "seconds: must be more than 0"),
        (lambda: ws.bot("strong", seconds=float("nan")), "seconds: must be a number"),
        (lambda: ws.bot("strong", seconds="1"), "seconds: must be a number"),
        (lambda: ws.bot("strong", nodes=0), "nodes: must be at least 1"),
        (lambda: ws.bot("strong", nodes=1.5), "nodes: must be a whole number"),
        (lambda: ws.bot("strong", nodes=5, seconds=1), "nodes: cannot be given together"),
        (lambda: ws.bot("easy", seed=True), "seed: must be a whole number"),
        (lambda: ws.bot("easy").choose(OPEN.position()), "state: must be the state of a game"),
        (lambda: ws.bot("easy").choose(OVER), "state: .*the game is over"),
        (lambda: ws.advise(ws.new_game("entengruetze")), "state: .*dice are to be thrown"),
        (lambda: ws.advise(OPEN, lang="fr"), "lang: must be one of de, en"),
        (lambda: ws.playouts(OVER), "state: .*the game is over"),
        (lambda: ws.playouts(OPEN, actions=-1), "actions: must be at least 0"),
        (lambda: ws.solve(OPEN), "state: Entengrütze has too many positions"),
    ],
)
def test_a_bad_argument_is_named_with_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()
