from pathlib import Path

import numpy as np
import pytest

import wasserspiele
from wasserspiele.search import lanes
from wasserspiele.search.budget import Budget, BudgetTracker
from wasserspiele.search.jit import jit
from wasserspiele.search.sources import sources, sources_digest

PACKAGE = Path(wasserspiele.__file__).parent


def slices(budget, most=100):
    """The slices that a search gets which takes all it is given, and stops by itself after `most`."""
    given = []

    def search(nodes):
        given.append(nodes)
        return nodes if len(given) < most else 0

    BudgetTracker(budget).spend(search, 50)
    return given


def test_a_budget_in_seconds_ends_with_the_clock():
    clock = iter([10.0, 10.1, 10.19, 10.21])
    assert slices(Budget(seconds=0.2, clock=clock.__next__)) == [1, 50, 50]


def test_a_search_may_stop_before_its_budget_is_spent():
    assert slices(Budget(nodes=1000), most=2) == [1, 50]


def test_an_edit_to_rules_wording_or_art_compiles_nothing_again():
    compiled = [file for file in PACKAGE.glob("games/**/*.py") if b"search.jit import" in file.read_bytes()]
    reached = {source for file in compiled for source in sources(file)}
    assert {source.parent.name for source in reached} == {"kernel", "player", "search"}
    assert not {source.name for source in reached} & {"reasons.py", "engine.py"}


def test_compiled_code_is_stale_once_a_file_that_it_reaches_has_changed(tmp_path):
    def digest(folder, constant, stranger):
        package = tmp_path / folder
        (package / "kernel").mkdir(parents=True)
        (package / "top.py").write_text("from wasserspiele.kernel import (\n    middle,\n)\n")
        (package / "kernel" / "middle.py").write_text("from wasserspiele.deep import SIZE\n")
        (package / "deep").mkdir()
        (package / "deep" / "__init__.py").write_text(f"SIZE = {constant}\n")
        (package / "stranger.py").write_text(f"SIZE = {stranger}\n")
        return sources_digest(package / "top.py", package)

    assert digest("a", 1, 1) == digest("b", 1, 2) != digest("c", 2, 1)


@jit
def mixed(rows):
    a, b = lanes.load(rows, 0), lanes.load(rows, 1)
    lanes.store(rows, 2, a * lanes.broadcast(3) + lanes.larger(a, b))
    return lanes.total(lanes.where_above(a, b, b))


def test_lanes_compute_what_numpy_does():
    rows = lanes.matrix(3)
    a, b = rows[:2] = np.random.default_rng(1).normal(size=(2, lanes.WIDTH))
    assert mixed(rows) == pytest.approx(b[a > b].sum(), abs=1e-4)
    assert rows[2] == pytest.approx(3 * a + np.maximum(a, b), abs=1e-5)
