from itertools import count, pairwise

import pytest

import wasserspiele as ws
from benchmarks.matches import play
from tests.support.puddles import HEMMED_IN, pond, random_pond
from wasserspiele.games.entengruetze.player.blunders import sensible_actions
from wasserspiele.games.entengruetze.player.engine import ENGINE
from wasserspiele.games.entengruetze.player.food import steps_to_food, worth_on_arrival
from wasserspiele.games.entengruetze.rules.events import Ate
from wasserspiele.search.budget import Budget

OPEN = pond("a3 h6 d1 e8", "a6 h3 e1 d8")


def absurd(state):
    return set(state.legal_actions()) - set(sensible_actions(state))


def test_it_is_absurd_to_eat_a_meal_that_costs_fields():
    assert absurd(pond("a2 a5 d1 e8", "h3 h4 f1 c8")) == {"a2-b2"}


def test_it_is_absurd_to_drive_a_rival_onto_a_good_meal():
    state = pond("f4 h3 h1 h8", "a7 e4 a1 a8", food="b2 e2 b7 g7")
    assert state.apply("f4-e4").actor == 0
    assert absurd(state.apply("f4-e4")) == {"e4>e2"}


def test_it_is_absurd_to_pass_up_a_win():
    assert sensible_actions(pond("a2 h6 h1 h8", "a7 h3 c7 h5", markers=[55, 0])) == ["a2-b2"]


@pytest.mark.parametrize("rung", range(1, 8))
def test_no_level_makes_an_absurd_move(rung):
    def harms(state, action):
        after, events = state.advance(action)
        meals = [event for event in events if isinstance(event, Ate)]
        bad_meal = any(meal.worth * (1 if meal.animal.seat == state.actor else -1) < 0 for meal in meals)
        return after.winner != state.actor and (bad_meal or after.winner is not None)

    tempted = 0
    for seed in range(60):
        state = random_pond(seed)
        bot = ws.bot(f"level{rung}", nodes=100, seed=seed)
        for _ in range(2):
            if isinstance(state.actor, int):
                harmful = [action for action in state.legal_actions() if harms(state, action)]
                action = bot.choose(state)
                tempted += bool(harmful)
                assert action not in harmful or harmful == state.legal_actions(), state.position()
                state = state.apply(action)
    assert tempted > 5


def test_the_gentlest_level_steps_toward_a_meal_or_raises_one():
    states = play(OPEN, [ws.bot("level1", seed=1)] * 2, 1)
    purposeful = []
    for before, after in pairwise(states):
        if before.actor == before.turn and before.goals != after.goals:
            own = [animal for animal, _ in before.swimming() if animal.seat == before.turn]
            purposeful.append(
                any(
                    steps_to_food(after, animal) < steps_to_food(before, animal)
                    or worth_on_arrival(after, animal) > worth_on_arrival(before, animal)
                    for animal in own
                )
            )
    assert len(purposeful) > 30
    assert all(purposeful)


@pytest.mark.parametrize("players", [3, 4])
def test_a_table_of_different_levels_finishes(players):
    bots = [ws.bot(f"level{1 + seat}", seed=seat) for seat in range(players)]
    assert play(ws.new_game("entengruetze", players=players, goal=30), bots, 1)[-1].winner is not None


def test_a_lower_level_plays_the_same_with_more_time_than_it_needs():
    for state in map(random_pond, range(6)):
        budgets = None, Budget(nodes=10**6), Budget(seconds=1, clock=lambda: 0)
        assert len({ENGINE.choose(state, 6, budget, 1) for budget in budgets}) == 1


def test_a_budget_in_seconds_cuts_a_lower_level_short():
    ticks = count()
    ENGINE.choose(OPEN, 7, Budget(seconds=3, clock=lambda: next(ticks)), 1)
    assert next(ticks) == 4


def test_a_hemmed_in_seat_passes_on_every_rung():
    assert {ENGINE.choose(HEMMED_IN, rung, Budget(nodes=50), 1) for rung in range(1, 9)} == {"pass"}
