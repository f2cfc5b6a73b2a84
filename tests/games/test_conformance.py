"""What must hold for every game in the registry, at every step and under every option."""

import copy
import json
import pickle
from collections import Counter
from importlib.resources import files
from inspect import ismethod
from itertools import product
from random import Random
from typing import get_args

import pytest

import wasserspiele as ws
from tests.support.conformance import ALL_MATCHES, line, near_misses
from tests.support.matches import play, title
from tests.support.pictures import ids_in
from wasserspiele.contracts.form import Answers
from wasserspiele.contracts.game import MissingPart, Part
from wasserspiele.drawing.svg import UNDERLAY
from wasserspiele.games import GAMES
from wasserspiele.locales import words

MALFORMED = ["", " pass", "pass\n", "PASS", "a3b3", "i1-i2", "roll:7", "roll:0+1", "F1>boat", "{0}", None, 4, ["pass"]]


ENGLISH = words("en")
GERMAN = words("de")


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture(params=range(len(ALL_MATCHES)), ids=[title(match) for match in ALL_MATCHES])
def steps(request):
    return line(request.param)


@pytest.fixture
def states(steps):
    return [state for state, _ in steps]


def spread(states, count):
    """About so many states from all over a game, the last among them."""
    return states[:: -max(1, len(states) // count)]


def shown(state):
    game = GAMES[state.game]
    return game.presenter, game.default_cast(state.players, ENGLISH)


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


def test_every_other_action_is_refused_with_a_reason_in_both_languages(steps, states):
    rng = Random(1)
    played = [action for _, action in spread(steps[:-1], 20)]
    for state in spread(states, 12):
        for error in {error.code: error for error in refusals(state, played + near_misses(state, rng))}.values():
            assert error.code != "malformed"
            assert (error.code == "game_over") == (state.actor is None)
            assert str(error).startswith(repr(error.action))
            assert error.worded(GERMAN) != str(error)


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


@pytest.mark.slow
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


def test_easy_bots_finish_the_usual_game(game):
    *_, (last, _) = play(game.new({}), seed=0, whim=0)
    assert last.winners


@pytest.mark.slow
def test_the_board_and_the_gauges_hold_every_part_that_a_scene_names(states):
    start = states[0]
    presenter, cast = shown(start)
    gauges = [presenter.gauge(start, seat, cast, ENGLISH) for seat in range(start.players)]
    board = presenter.board(start, cast, ENGLISH)
    assert UNDERLAY in board
    assert "<desc>" in board
    ids = [name for picture in (board, *gauges) for name in ids_in(picture)]
    assert len(set(ids)) == len(ids)
    for state in spread(states, 5):
        assert presenter.scene(state, cast).keys() <= set(ids)


def test_a_deciding_seat_is_asked_and_offered_each_legal_action_once(states):
    presenter, cast = shown(states[0])
    for state in spread([state for state in states if isinstance(state.actor, int)], 5):
        offered = [choice.action for choice in presenter.choices(state, cast, ENGLISH) if not choice.refused]
        assert sorted(offered) == sorted(state.legal_actions())
        assert presenter.forced(state) in (None, *offered)
        assert presenter.prompt(state, cast, ENGLISH)
        assert len(presenter.standings(state, cast, ENGLISH)) == state.players


def test_beats_move_only_parts_of_the_scene_and_the_end_has_a_headline(steps):
    start = steps[0][0]
    presenter, cast = shown(start)
    for state, action in spread(steps[:-1], 5):
        for beat in presenter.beats(state, action, cast, ENGLISH):
            assert {*beat.poses, *(beat.travel.parts if beat.travel else ())} <= presenter.scene(state, cast).keys()
    assert presenter.ending(start, [action for _, action in steps[:-1]], cast, ENGLISH).headline


def test_the_entry_fits_its_folder_and_has_a_look_for_every_seat(game):
    assert GAMES[game.name] is game
    assert game.presenter.showcase().game == game.name
    assert files("wasserspiele.games").joinpath(game.name, "view", "style.css").is_file()
    assert len({game.presenter.seat_name(look, GERMAN) for look in game.looks}) >= game.players[-1]


def test_the_form_starts_the_usual_game_for_any_number_of_players_and_has_a_quick_start(game):
    form = game.form(ENGLISH)
    for players in game.players:
        assert game.from_position(form.settle(Answers({"players": players}), None)) == game.new({"players": players})
    assert len(form.quick[0].seats) in game.players


@pytest.mark.parametrize("part", get_args(Part))
def test_a_part_either_loads_or_is_missing_by_name(game, part):
    def load():
        member = getattr(game, part)
        argument = game.new({}) if part == "batch_kernel" else ENGLISH
        return member(argument) if ismethod(member) else member

    if game.has(part):
        assert load()
    else:
        with pytest.raises(MissingPart, match=f"{part}.*{game.title}"):
            load()
