import pickle
import re
from itertools import accumulate

import pytest

import wasserspiele as ws
from tests.support.matches import play
from tests.support.puddles import pond
from wasserspiele.bots.review import review
from wasserspiele.bots.verdicts import of_rivals
from wasserspiele.core.cast import Cast
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.search.budget import Budget

NAMES = ("Kim {0}", "Alex", "Toni", "Sam")


def reviewed(start, actions, lang="en", nodes=60_000):
    cast = Cast(NAMES[: start.players], GAMES[start.game].looks[: start.players])
    return review(start, actions, cast, words(lang), Budget(nodes=nodes))


def game_of(start, seed=1):
    return [action for _, action in play(start, seed) if action]


def test_a_missed_win_is_the_costliest_decision():
    start = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[55, 59])
    found = reviewed(start, ["h8-g8", "h5-g5"])
    [moment] = found.moments
    assert (moment.index, moment.seat, moment.played, moment.better) == (0, 0, "h8-g8", "a2-b2")
    assert moment.cost == pytest.approx(1, abs=0.02)
    assert re.fullmatch(r"Round 1: Kim \{0} is left with a chance of \d% instead of 100%.", moment.text)
    assert moment.reason == "Reaches the goal stone and wins."
    assert found.curve == ((1, 0), (0, 1), (0, 1))
    assert found.verdict == "Alex won by better play, with no help from the dice."


def test_luck_is_what_a_roll_brings_beyond_the_mean():
    start = pond("f3 h6 h1 e8", "a6 h3 a1 d8", food="- g2 b7 g7", markers=[40, 40])
    luck = {roll: reviewed(start, [roll]).accounts for roll in ("red@g3", "red@b6")}
    assert luck["red@g3"][0].luck > 0.05
    assert luck["red@g3"][0].luck > luck["red@b6"][0].luck
    assert luck["red@g3"][1].luck == pytest.approx(-luck["red@g3"][0].luck)
    assert "added" in luck["red@g3"][0].luck_text


def test_a_good_roll_is_luck_for_a_team_too():
    state = ws.from_position({"game": "meeresart", "options": {"players": 1, "figures": 1, "launch": 1}, "turn": 0})
    state = state.apply("alone")
    worst, best = (reviewed(state, [roll]).accounts[0] for roll in ("roll:1", "roll:6"))
    assert worst.luck < 0 < best.luck


@pytest.mark.parametrize("players", [2, 4])
def test_rivals_each_get_an_account_and_their_own_moments(players):
    start = ws.new_game("entengruetze", players=players, goal=14)
    actions = game_of(start)
    states = list(accumulate(actions, lambda state, action: state.apply(action), initial=start))
    found = reviewed(start, actions)
    assert pickle.loads(pickle.dumps(found)) == found
    assert len(found.curve) == len(states)
    assert [sum(point) for point in found.curve] == pytest.approx([1] * len(states))
    assert found.curve[-1][states[-1].winner] == 1
    assert [account.name for account in found.accounts] == list(NAMES[:players])
    assert found.moments
    for moment in found.moments:
        assert (moment.seat, moment.played) == (states[moment.index].actor, actions[moment.index])
        assert moment.played != moment.better in states[moment.index].legal_actions()


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_team_is_addressed_as_a_whole(lang):
    start = ws.new_game("meeresart", players=2, swimmers=2)
    found = reviewed(start, game_of(start), lang, nodes=20_000)
    assert found.cooperative
    assert found.curve[0][0] > 3 and found.curve[-1] == (0,)
    assert 1 <= len(found.moments) <= 3
    assert {each.seat for each in (*found.moments, *found.accounts)} == {None}
    assert "Kim" not in repr(found) and "Alex" not in repr(found)


def test_a_teams_luck_and_losses_add_up_to_its_turns():
    start = ws.new_game("meeresart", players=2, swimmers=3)
    actions = game_of(start)
    taken, found = sum(action in ("alone", "together") for action in actions), reviewed(start, actions, nodes=5000)
    [team] = found.accounts
    assert found.curve[0][0] - team.luck + team.lost == pytest.approx(taken)
    said_taken, coach = map(int, re.findall(r"\d+", found.verdict))
    assert said_taken == taken
    assert taken - coach == pytest.approx(team.lost, abs=1)
    assert all(1 <= int(re.match(r"Turn (\d+): ", moment.text)[1]) <= taken for moment in found.moments)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_without_a_move_can_be_reviewed(game):
    found = reviewed(ws.new_game(game), [])
    assert (len(found.curve), found.moments) == (1, ())
    assert found.accounts[0].skill_text == "There was nothing to decide."


@pytest.mark.parametrize(
    ("luck", "edge", "verdict"),
    [
        (0.3, -0.3, "A won thanks to the dice, without playing better."),
        (0.3, 0.4, "A won by about 60% skill and 40% luck."),
        (-0.2, 0.4, "A won by better play, with no help from the dice."),
        (0.0, 0.0, "A won, with no clear edge in play or in luck."),
    ],
)
def test_the_verdict_weighs_luck_against_the_edge_in_play(luck, edge, verdict):
    assert of_rivals("A", edge, luck, words("en")) == verdict
