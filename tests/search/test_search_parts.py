import numpy as np
import pytest

from wasserspiele.search import budget as meter
from wasserspiele.search import lanes
from wasserspiele.search.budget import Budget
from wasserspiele.search.jit import lean, sources_digest


def test_a_budget_in_seconds_ends_with_the_clock(monkeypatch):
    clock = iter([10.0, 10.1, 10.19, 10.21])
    monkeypatch.setattr(meter, "perf_counter", lambda: next(clock))
    running = meter.Meter(Budget(seconds=0.2))
    assert [running.grant(50) for _ in range(3)] == [50, 50, 0]


def test_compiled_code_is_stale_once_a_file_that_it_reaches_has_changed(tmp_path):
    def digest(folder, constant, stranger):
        package = tmp_path / folder
        (package / "kernel").mkdir(parents=True)
        (package / "top.py").write_text("from wasserspiele.kernel import (\n    middle,\n)\n")
        (package / "kernel" / "middle.py").write_text("from wasserspiele.deep import SIZE\n")
        (package / "deep.py").write_text(f"SIZE = {constant}\n")
        (package / "stranger.py").write_text(f"SIZE = {stranger}\n")
        return sources_digest(package / "top.py", package)

    assert digest("a", 1, 1) == digest("b", 1, 2) != digest("c", 2, 1)


@lean
def mixed(rows):
    a, b = lanes.load(rows, 0), lanes.load(rows, 1)
    lanes.store(rows, 2, lanes.plus(lanes.times(a, lanes.spread(3)), lanes.larger(a, b)))
    return lanes.total(lanes.where_above(a, b, b))


def test_lanes_compute_what_numpy_does():
    rows = lanes.matrix(3)
    a, b = rows[:2] = np.random.default_rng(1).normal(size=(2, lanes.WIDTH))
    assert mixed(rows) == pytest.approx(b[a > b].sum(), abs=1e-4)
    assert rows[2] == pytest.approx(3 * a + np.maximum(a, b), abs=1e-5)
