"""The engines in Pyodide under Node, with the NumPy and the kernels that the app ships."""

import io
import json
import shutil
import zipfile
from pathlib import Path

import pytest

import wasserspiele
from tests.support import engine_answers
from wasserspiele.device.site import python
from wasserspiele.device.site.supplies import run_in_pyodide, usual_cache

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("npm"), reason="Node is missing")]

GAMES = ("entengruetze", "meeresart")

# Each entry of `found` is a result or a traceback, so that one start of Pyodide serves several tests.
_SCRIPT = """
import json, sys, traceback
from unittest.mock import MagicMock

sys.path += ["/src", "/checkout", "/shipped"]
import numpy as np
import wasserspiele as ws
from tests.support import engine_answers
from wasserspiele.bots.kernels import warm_engine

found = {}

def note(name, function, *arguments):
    try:
        found[name] = function(*arguments)
    except Exception:
        found[name] = traceback.format_exc()

for game in GAMES:
    note(f"numbers {game}", engine_answers.numbers, game)
    note(f"choices {game}", engine_answers.choices, game)
note("pars", lambda: warm_engine("meeresart").pars(ws.new_game("meeresart", board="lagoon", swimmers=1)))

# The kernels' own tests need these only for other tests in their files.
sys.modules["pytest"] = sys.modules["benchmarks.intervals"] = MagicMock()
from tests.games.entengruetze import test_pond_kernel as pond
from tests.games.meeresart import test_sea_kernel as sea
note("rules entengruetze", pond.test_every_action_has_the_same_effect_as_in_the_rules)
note("rules meeresart", sea.test_it_agrees_on_random_boards_under_random_options)

note("narrow", pond.play.legal_actions, pond.to_kernel(pond.HEMMED_IN), np.arange(100))
ballast = np.ones(300_000_000, np.uint8)
note("after growth", engine_answers.numbers, GAMES[0])
found["numba"] = "numba" in sys.modules
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    shipped = tmp_path_factory.mktemp("shipped")
    for archive in python.libraries(usual_cache()), python.engines(usual_cache()):
        zipfile.ZipFile(io.BytesIO(archive)).extractall(shipped)
    folders = {"/src": python.PACKAGE.parent, "/checkout": Path(__file__).parents[2], "/shipped": shipped}
    return json.loads(run_in_pyodide(usual_cache(), f"GAMES = {GAMES}\n{_SCRIPT}", folders).splitlines()[-1])


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_plays_as_the_rules_do(found, game):
    assert found[f"rules {game}"] is None


@pytest.mark.parametrize("game", GAMES)
def test_a_search_finds_the_values_that_native_code_does(found, game):
    # Sums are rounded differently, which may now and then send a search down another branch.
    assert found[f"numbers {game}"] == pytest.approx(engine_answers.numbers(game), rel=0.005, abs=0.005)


@pytest.mark.parametrize("game", GAMES)
def test_every_level_and_the_coach_choose_as_native_code_does(found, game):
    assert found[f"choices {game}"] == engine_answers.choices(game)


def test_pars_are_those_of_native_code(found):
    start = wasserspiele.new_game("meeresart", board="lagoon", swimmers=1)
    assert found["pars"] == pytest.approx(wasserspiele.bots.kernels.pars(start), rel=0.05)


def test_an_array_of_narrower_numbers_is_refused_rather_than_misread(found):
    assert "legal_actions has no WebAssembly for (uint16, int32)" in found["narrow"]


def test_the_kernels_keep_working_after_the_memory_has_grown(found):
    assert found["after growth"] == found[f"numbers {GAMES[0]}"]


def test_numba_is_never_imported(found):
    assert found["numba"] is False
