"""What must hold at every step of either game, under every option."""

import copy
import json
import pickle
from collections import Counter
from dataclasses import is_dataclass
from functools import cache
from itertools import product
from random import Random

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, play, title
from wasserspiele.core.state import Event
from wasserspiele.games.entengruetze.rules import events as pond_events
from wasserspiele.games.meeresart.rules import events as sea_events
from wasserspiele.locales import words

MALFORMED = ["", " pass", "pass\n", "PASS", "a3b3", "i1-i2", "roll:7", "roll:0+1", "F1>boat", "{0}", None, 4, ["pass"]]


@cache
def line(index):
    game, options = MATCHES[index]
    return list(play(ws.new_game(game, **options), seed=index))


@pytest.fixture(params=range(len(MATCHES)), ids=[title(match) for match in MATCHES])
def steps(request):
    return line(request.param)


@pytest.fixture
def states(steps):
    return [state for state, _ in steps]


def spread(states, count):
    """About so many states from all over a game, the last among them."""
    return states[:: -max(1, len(states) // count)]


@cache
def pond_actions():
    fields = [x + y for x, y in product("abcdefgh", "12345678")]
    moves = [origin + sign + target for origin, sign, target in product(fields, "->", fields)]
    return ["pass", *moves, *(f"{colour}@{at}" for colour, at in product(("red", "green", "blue", "yellow"), fields))]


def attempts(state, rng):
    """Well-formed actions: all of #meeresart's, and of the pond's many those that come closest, with some others."""
    if state.game == "meeresart":
        rolls = [f"roll:{a}" for a in range(1, 7)] + ["roll:1+1", "roll:3+5"]
        names = [rescuer.name for rescuer in state.rescuers[:6]] + ["E5"]
        return ["alone", "together", "pass", *rolls, *map(">".join, product(names, [*state.board.order, "nowhere"]))]
    starts = tuple({action[:3] for action in state.legal_actions()} | {"pass"})
    return [action for action in pond_actions() if action.startswith(starts)] + rng.sample(pond_actions(), 30)


def refusals(state, actions):
    for action in set(actions) - set(state.legal_actions()):
        try:
            state.apply(action)
        except ws.IllegalAction as error:
            yield error
        else:
            pytest.fail(f"{action} was accepted by {state!r}")


def test_the_game_ends_with_winners_and_nothing_more_to_do(states):
    *running, last = states
    assert (last.actor, last.legal_actions(), last.chances()) == (None, [], {})
    assert last.winners
    assert set(last.winners) <= set(range(last.players))
    for state in running:
        assert state.actor in (ws.CHANCE, *range(state.players))
        assert not state.winners


def test_every_legal_action_applies_and_leaves_the_state_as_it_was(states):
    for state in spread(states, 40):
        before, legal = state.position(), state.legal_actions()
        assert len(set(legal)) == len(legal)
        for action in legal:
            after, events = state.advance(action)
            assert events
            assert after != state
        assert (state.position(), state.legal_actions()) == (before, legal)


def test_every_other_action_is_refused_with_a_reason_in_both_languages(states):
    rng, german = Random(1), words("de")
    for state in spread(states, 12):
        for error in {error.code: error for error in refusals(state, attempts(state, rng))}.values():
            assert error.code != "malformed"
            assert (error.code == "game_over") == (state.actor is None)
            assert str(error).startswith(repr(error.action))
            assert error.worded(german) != str(error)


def test_what_is_no_action_at_all_is_refused_as_malformed(states):
    for state, action in product(spread(states, 2), MALFORMED):
        with pytest.raises(ws.IllegalAction, match="Actions look like"):
            state.apply(action)


def test_chances_are_the_legal_rolls_and_sum_to_one(states):
    for state in states:
        chances = state.chances()
        if state.actor == ws.CHANCE:
            assert list(chances) == state.legal_actions()
            assert sum(chances.values()) == pytest.approx(1)
        else:
            assert (chances, state.dice) == ({}, 0)


def test_real_dice_thrown_until_they_are_legal_give_those_chances(states):
    for state in spread([state for state in states if state.actor == ws.CHANCE], 10):
        chances = state.chances()
        thrown = map(state.outcome, product(range(1, 7), repeat=state.dice))
        counts = Counter(action for action in thrown if action in chances)
        assert {action: count / counts.total() for action, count in counts.items()} == pytest.approx(chances)


def test_position_copy_and_pickle_give_the_same_state_at_every_step(states):
    for state in states:
        restored = ws.from_position(json.loads(json.dumps(state.position())))
        for twin in (restored, copy.copy(state), pickle.loads(pickle.dumps(state))):
            assert twin == state
            assert hash(twin) == hash(state)
        assert (restored.actor, restored.legal_actions()) == (state.actor, state.legal_actions())
    for state in spread(states, 5):
        assert copy.deepcopy(state) == state
        assert eval(repr(state), vars(ws)) == state


def swimmers_are_conserved(state, action):
    before, (after, events) = state.position(), state.advance(action)
    position = after.position()
    escorted = sum(figure["escorts"] for figure in position["figures"].values())
    brought = sum(event.swimmers for event in events if isinstance(event, sea_events.Saved))
    assert len(set(position["waiting"])) + escorted + before["saved"] + brought == position["options"]["swimmers"]
    assert position["figures"].keys() == before["figures"].keys()
    assert position["turns"] - before["turns"] == (action in ("alone", "together"))


def discs_follow_the_animals(state, action):
    after, events = state.advance(action)
    expected = state.position()["discs"]
    for event in events:
        if isinstance(event, pond_events.Stepped | pond_events.Driven):
            across, up = event.target.x - event.origin.x, event.target.y - event.origin.y
            for colour, change in {"red": across, "green": -across, "blue": up, "yellow": -up}.items():
                expected[event.animal.seat][colour] += change
    assert after.position()["discs"] == expected
    assert {(discs["red"] + discs["green"], discs["blue"] + discs["yellow"]) for discs in expected} == {(28, 28)}


def test_nothing_is_lost(steps):
    conserved = {"entengruetze": discs_follow_the_animals, "meeresart": swimmers_are_conserved}[steps[0][0].game]
    for state, action in steps[:-1]:
        conserved(state, action)


def test_these_games_meet_every_kind_of_event():
    taken = (step for index in range(len(MATCHES)) for step in line(index)[:-1])
    happened = {type(event) for state, action in taken for event in state.advance(action)[1]}
    kinds = {kind for module in (pond_events, sea_events) for kind in vars(module).values() if is_dataclass(kind)}
    # A pond in which a seat has no step must be built on purpose.
    assert kinds - happened == {Event, pond_events.Passed}
