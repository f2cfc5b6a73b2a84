import pickle
from functools import cache
from itertools import accumulate, count
from random import Random

import pytest

import wasserspiele as ws
from tests.support.matches import play
from tests.support.puddles import pond, random_pond
from wasserspiele.bots import advise_at_table
from wasserspiele.bots.deepening import Effort, deepening
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.bots.review import Credits, review
from wasserspiele.bots.verdicts import of_rivals, of_team
from wasserspiele.core.cast import Cast
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.search.budget import Budget

NAMES = ("Kim {0}", "Alex", "Toni", "Sam")
EN = words("en")
DEPTHS = (30, 150, 600)
MISSED_WIN = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[55, 59]), ["h8-g8", "h5-g5"]


def effort(depths=DEPTHS):
    return Effort(depths, clock=lambda: 0)


def cast_for(start):
    return Cast(NAMES[: start.players], GAMES[start.game].looks[: start.players])


def reviewed(start, actions, lang="en", **more):
    return review(start, actions, cast_for(start), words(lang), effort=effort(), **more)


def game_of(start, seed=1):
    return [action for _, action in play(start, seed) if action]


def small_start(game, seed):
    if game == "entengruetze":
        return random_pond(seed)
    options = {"board": "lagoon", "players": 1 + seed % 3, "figures": 1 + seed % 2, "swimmers": 2, "launch": 1}
    return ws.from_position({"game": game, "options": options, "turn": 0})


@cache
def partly_hinted_games(game):
    """Reviews of the first moves of 100 games. Most moves follow a hint of some depth, and the others are random."""
    found = []
    for seed in range(100):
        rng, actions, hinted = Random(seed), [], set()
        start = state = small_start(game, seed)
        # Food can land in so many ways that its luck is dear to measure.
        ends, length = ((None, ws.CHANCE), 4) if game == "entengruetze" else ((None,), 9)
        while state.actor not in ends and len(actions) < length:
            if state.actor == ws.CHANCE or rng.random() < 0.3:
                actions.append(rng.choice(state.legal_actions()))
            else:
                hinted.add(len(actions))
                *_, ratings = deepening(warm_engine(game).rate_briefly, state, effort(DEPTHS[: rng.randint(1, 3)]))
                actions.append(ratings[0].action)
            state = state.apply(actions[-1])
        found.append((hinted, reviewed(start, actions)))
    return found


@pytest.mark.parametrize("game", GAMES)
def test_no_hint_of_any_depth_is_named_as_a_mistake_but_random_moves_are(game):
    games = partly_hinted_games(game)
    assert [moment for hinted, found in games for moment in found.moments if moment.index in hinted] == []
    costs = [moment.cost for _, found in games for moment in found.moments]
    assert len(costs) >= 10
    assert min(costs) > games[0][1].scale.doubt


@pytest.mark.parametrize("game", GAMES)
def test_an_account_begins_where_the_graph_does_and_has_the_mistakes_that_are_named(game):
    for _, found in partly_hinted_games(game):
        rounded = found.scale.rounded
        assert [each.start for each in found.accounts] == list(map(rounded, found.curve[0]))
        for account in found.accounts:
            costs = [each.cost for each in found.moments if each.seat == account.seat]
            assert abs(account.own_mistakes) >= rounded(sum(costs))
            assert (account.mistakes == 0) == (not costs)


@pytest.mark.parametrize("game", GAMES)
def test_the_graph_shows_the_step_that_each_mistake_is_said_to_cost(game):
    for _, found in partly_hinted_games(game):
        for moment in found.moments:
            before, after = (found.curve[moment.index + ply][moment.seat or 0] for ply in (0, 1))
            # A declaration also uses up one of a team's turns.
            assert (
                after - before + (moment.played in ("alone", "together")) if found.cooperative else before - after
            ) == pytest.approx(moment.cost)


@pytest.mark.parametrize("game", GAMES)
def test_the_luck_of_an_account_is_what_the_graph_does_at_the_rolls(game):
    start = ws.new_game(game, **({"goal": 14} if game == "entengruetze" else {"board": "lagoon", "swimmers": 2}))
    played = [(state, action) for state, action in play(start, 2) if action]
    found = reviewed(start, [action for _, action in played])
    rolls = [index for index, (state, _) in enumerate(played) if state.actor == ws.CHANCE]
    luck = sum(found.curve[index + 1][0] - found.curve[index][0] for index in rolls)
    assert found.accounts[0].dice == found.scale.rounded(luck) != 0


def test_where_every_move_is_a_mistake_only_the_rounding_is_left_for_subtleties():
    start, actions = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[50, 50]), ["h8-g8", "h3-h4"]
    found = reviewed(start, actions)
    assert [each.index for each in found.moments] == [0, 1]
    assert all(abs(each.subtleties) <= found.scale.step for each in found.accounts)


def test_a_hint_is_the_deepest_search_that_the_computer_has_time_for():
    state, engine = random_pond(3), warm_engine("entengruetze")
    slow = Effort(DEPTHS, seconds=2, clock=count().__next__)
    assert len(list(deepening(engine.rate, state, slow))) == 2
    [hint] = advise_at_table(state, cast_for(state), EN, effort=effort())
    assert hint.value == ws.advise(state, nodes=DEPTHS[-1])[0].value


@pytest.mark.parametrize("game", GAMES)
def test_brief_ratings_have_the_values_of_whole_ones(game):
    engine, budget = warm_engine(game), Budget(nodes=300)
    for state in (state for state, _ in play(small_start(game, 1), 1, limit=8) if isinstance(state.actor, int)):
        whole, brief = (
            [(each.action, each.value) for each in rate(state, budget)] for rate in (engine.rate, engine.rate_briefly)
        )
        assert whole == brief


def test_a_missed_win_is_the_costliest_decision():
    found = reviewed(*MISSED_WIN)
    [moment] = found.moments
    assert (moment.index, moment.seat, moment.played, moment.better) == (0, 0, "h8-g8", "a2-b2")
    assert moment.text.startswith("Round 1: Kim {0} gives away about ")
    assert moment.reason == "Reaches the goal stone and wins."
    assert (found.curve[0], found.curve[-1]) == ((1, 0), (0, 1))
    assert found.accounts[0].own_mistakes == -found.accounts[1].others_mistakes <= -80
    assert found.verdict == "Alex won by better play, with no help from the dice."


def test_a_move_that_was_once_advised_is_never_blamed():
    found = reviewed(*MISSED_WIN, credits=Credits(advised={0}))
    assert (found.moments, found.accounts[0].mistakes, found.accounts[0].own_mistakes) == ((), 0, 0)


def test_a_substitutes_moves_and_rolls_do_not_count_for_the_seat():
    away = Credits(absences={0: [range(1)]})
    found = reviewed(*MISSED_WIN, credits=away)
    account = found.accounts[0]
    assert (found.moments, account.decisions, account.own_mistakes) == ((), 0, 0)
    assert account.substitutes <= -80
    start = pond("f3 h6 h1 e8", "a6 h3 a1 d8", food="- g2 b7 g7", markers=[40, 40])
    mine, theirs = reviewed(start, ["red@g3"], credits=away).accounts
    assert mine.dice == 0 > theirs.dice == -mine.substitutes


def test_a_bots_mistake_is_named_only_where_no_person_made_one():
    start, actions = pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[50, 50]), ["h8-g8", "h3-h4"]
    assert {each.seat for each in reviewed(start, actions).moments} == {0, 1}
    assert {each.seat for each in reviewed(start, actions, credits=Credits(bots={1})).moments} == {0}
    assert [each.seat for each in reviewed(*MISSED_WIN, credits=Credits(bots={0})).moments] == [0]


def test_luck_is_what_a_roll_brings_beyond_the_mean():
    start = pond("f3 h6 h1 e8", "a6 h3 a1 d8", food="- g2 b7 g7", markers=[40, 40])
    near, far = (reviewed(start, [roll]).accounts for roll in ("red@g3", "red@b6"))
    assert -near[1].dice == near[0].dice > max(far[0].dice, 0)


def test_a_good_roll_saves_a_team_turns():
    options = {"players": 1, "figures": 1, "swimmers": 1}
    state = ws.from_position({"game": "meeresart", "options": options, "turn": 0}).apply("alone")
    worst, best = (reviewed(state, [roll], par=50).accounts[0] for roll in ("roll:1", "roll:6"))
    assert best.dice < 0 < worst.dice


def test_rivals_each_get_an_account_and_their_own_moments():
    start = ws.new_game("entengruetze", players=4, goal=14)
    actions = game_of(start)
    states = list(accumulate(actions, lambda state, action: state.apply(action), initial=start))
    found = reviewed(start, actions)
    assert pickle.loads(pickle.dumps(found)) == found
    assert [sum(point) for point in found.curve] == pytest.approx([1] * len(states))
    assert [account.end for account in found.accounts] == [100 * (seat == states[-1].winner) for seat in range(4)]
    assert found.moments
    for moment in found.moments:
        assert (moment.seat, moment.played) == (states[moment.index].actor, actions[moment.index])
        assert moment.played != moment.better in states[moment.index].legal_actions()


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_team_is_addressed_as_a_whole_and_its_graph_and_account_begin_at_its_par(lang):
    start = ws.new_game("meeresart", players=2, swimmers=2)
    actions = game_of(start)
    found = reviewed(start, actions, lang, par=11.2)
    [team] = found.accounts
    assert (found.curve[0], found.curve[-1]) == ((pytest.approx(11.2),), (0,))
    assert (team.start, team.end) == (11, sum(action in ("alone", "together") for action in actions))
    assert 1 <= len(found.moments) <= 3
    assert {each.seat for each in (*found.moments, team)} == {None}
    assert "Kim" not in repr(found) and "Alex" not in repr(found)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_without_a_move_can_be_reviewed(game):
    found = reviewed(ws.new_game(game), [])
    assert (len(found.curve), found.moments, found.accounts[0].decisions, found.accounts[0].subtleties) == (1, (), 0, 0)


@pytest.mark.parametrize(
    ("luck", "edge", "verdict"),
    [
        (30, -30, "A won thanks to the dice, without playing better."),
        (30, 40, "A won by better play and by luck, in about equal parts."),
        (10, 40, "A won mostly by better play, and had some luck too."),
        (-20, 40, "A won by better play, with no help from the dice."),
        (5, 5, "A won, with no clear edge in play or in luck."),
    ],
)
def test_the_verdict_weighs_luck_against_the_edge_in_play(luck, edge, verdict):
    assert of_rivals("A", edge, luck, 0, EN) == verdict


def test_no_cause_is_given_for_a_win_that_is_mostly_subtleties():
    assert of_rivals("A", 10, 15, 25, EN) == "A won, with no clear edge in play or in luck."


def test_a_team_without_a_mistake_is_not_told_that_the_coach_would_be_quicker():
    assert of_team(30, 25, 0, EN) == "The coach finds no clear mistake."
    assert of_team(30, 25, 2, EN).endswith("the coach would need about 25.")
