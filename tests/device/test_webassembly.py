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
_BEGINNING = """
import json, sys, traceback
sys.path += ["/src", "/checkout", "/shipped"]
from tests.support import engine_answers
found = {}

def note(name, function, *arguments):
    try:
        found[name] = function(*arguments)
    except Exception:
        found[name] = traceback.format_exc()

for game in GAMES:
    note(f"numbers {game}", engine_answers.numbers, game)
"""
_THE_REST = """
from unittest.mock import MagicMock
import numpy as np
import wasserspiele as ws
from wasserspiele.bots.kernels import warm_engine

for game in GAMES:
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
"""


@pytest.fixture(scope="module")
def shipped(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shipped")
    for archive in python.libraries(usual_cache()), python.engines(usual_cache()):
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
    return folder


def found_by(code, shipped):
    folders = {"/src": Path(wasserspiele.__file__).parents[1], "/checkout": Path(__file__).parents[2]}
    script = f"GAMES = {GAMES}\n{code}\nprint(json.dumps(found))"
    return json.loads(run_in_pyodide(usual_cache(), script, folders | {"/shipped": shipped}).splitlines()[-1])


@pytest.fixture(scope="module")
def found(shipped):
    return found_by(_BEGINNING + _THE_REST, shipped)


def like_native(game):
    """Sums are rounded differently, which may now and then send a search down another branch."""
    return pytest.approx(engine_answers.numbers(game), rel=0.005, abs=0.005)


@pytest.mark.parametrize("game", GAMES)
def test_the_kernel_plays_as_the_rules_do(found, game):
    assert found[f"rules {game}"] is None


@pytest.mark.parametrize("game", GAMES)
def test_a_search_finds_the_values_that_native_code_does(found, game):
    assert found[f"numbers {game}"] == like_native(game)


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


def test_a_browser_that_refuses_vector_instructions_gets_the_same_values_without_them(shipped, tmp_path):
    shutil.copytree(shipped, tmp_path, dirs_exist_ok=True)
    libraries = list(tmp_path.glob("*/*.simd.wasm"))
    assert len(libraries) == len(GAMES)
    for library in libraries:
        # An unknown instruction in place of each vector instruction's prefix.
        library.write_bytes(library.read_bytes().replace(b"\xfd", b"\xff"))
    found = found_by(_BEGINNING, tmp_path)
    assert [found[f"numbers {game}"] for game in GAMES] == [like_native(game) for game in GAMES]
