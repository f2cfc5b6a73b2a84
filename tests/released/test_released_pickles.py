"""What users pickled with a release still loads, and goes on from where it was."""

import base64
import json
import pickle

import pytest

import wasserspiele as ws
import wasserspiele.adapters.openspiel
from tests.support.servers import SAMPLES

SAMPLE = json.loads((SAMPLES / "pickles-1.0.json").read_bytes())


def loaded(entry):
    return pickle.loads(base64.b64decode(entry["pickle"]))


@pytest.mark.parametrize("entry", SAMPLE["states"], ids=lambda entry: entry["about"])
def test_a_state_equals_its_position_and_is_played_on(entry):
    state, expected = loaded(entry), ws.from_position(entry["position"])
    assert (state, hash(state), state.position()) == (expected, hash(expected), entry["position"])
    assert [state.apply(action) for action in state.legal_actions()] == [
        expected.apply(action) for action in expected.legal_actions()
    ]


@pytest.mark.parametrize("entry", SAMPLE["pettingzoo"], ids=lambda entry: entry["about"])
def test_an_environment_goes_on_with_its_own_dice(entry):
    table = loaded(entry)
    for _ in range(10):
        table.step(int(table.last()[0]["action_mask"].argmax()))
    assert table.unwrapped.game_state.position() == entry["later"]


@pytest.mark.parametrize("entry", SAMPLE["openspiel"], ids=lambda entry: entry["about"])
def test_an_openspiel_state_goes_on(entry):
    state = loaded(entry)
    for _ in range(10):
        state.apply_action(state.legal_actions()[0])
    assert state.game_state.position() == entry["later"]


def test_a_bot_chooses_again():
    bot, state = loaded(SAMPLE["bot"]), ws.new_game("meeresart", players=1).apply("alone").apply("roll:3")
    assert bot.level == "easy"
    assert bot.choose(state) in state.legal_actions()


@pytest.mark.parametrize(
    ("module", "name", "today"),
    [
        ("wasserspiele.search.engine", "Playouts", ws.Playouts),
        ("wasserspiele.bots.advice", "Advice", ws.Advice),
        ("wasserspiele.core.errors", "IllegalAction", ws.IllegalAction),
    ],
)
def test_a_public_class_is_found_under_the_name_that_release_1_0_pickled(module, name, today):
    assert pickle.loads(f"c{module}\n{name}\n.".encode()) is today


@pytest.mark.parametrize("game", ["entengruetze", "meeresart"])
def test_the_reason_inside_a_refusal_is_found_under_its_old_name(game):
    state = ws.new_game(game)
    with pytest.raises(ws.IllegalAction) as refusal:
        state.apply("pass")
    old = pickle.dumps(refusal.value, protocol=0).replace(b".rules.events\n", b".events\n")
    assert f"wasserspiele.games.{game}.events\n".encode() in old
    assert str(pickle.loads(old)) == str(refusal.value)
