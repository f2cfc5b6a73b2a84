"""Compiling and the cache, in fresh processes, with a small kernel of the test's own."""

import subprocess
import sys

import numpy as np
import pytest

from tests.support.servers import environment
from wasserspiele.search.jit import inline, jit

# `long` is too long to be merged into its callers, which therefore have to find its own machine code.
KERNEL = f"""
from wasserspiele.search.jit import inline, jit

@inline
def step(x, by=1):
    return (x * x + by) % 1000003

@jit
def long(x):
{"".join(f"    x = (x * x + {number}) % 1000003{chr(10)}" for number in range(70))}
    return step(x)

@jit
def first(x):
    return long(x) + long(2)

@jit
def second(x):
    return step(long(x), 5)
"""
CALL = """
import sys, small
from wasserspiele.search.native import reporting
shares = []
function, long = getattr(small, sys.argv[1]), small.long
with reporting("small", shares.append):
    result = function(3)
small.long = long.py_func
assert result == function.py_func(3)
assert shares == sorted(shares) and all(0 < share < 1 for share in shares)
print(len(set(shares)))
"""


@pytest.fixture
def compiled_by(tmp_path):
    """Calls a function in a new process, checks its result, and tells how many functions that compiled."""
    (tmp_path / "small.py").write_text(KERNEL)

    def call(name):
        variables = environment(NUMBA_CACHE_DIR=str(tmp_path / "cache"))
        return int(subprocess.check_output([sys.executable, "-c", CALL, name], cwd=tmp_path, env=variables))

    return call


def test_a_later_process_compiles_only_what_is_new_or_damaged(compiled_by, tmp_path):
    assert [compiled_by("first"), compiled_by("first"), compiled_by("second")] == [3, 0, 2]
    for stored in tmp_path.glob("cache/*/small.long*"):
        stored.write_bytes(b"damaged")
    # A caller is stored with all that it calls.
    assert [compiled_by("second"), compiled_by("long")] == [0, 2]


@inline
def below_by(number, other):
    return number - other


@jit
def extremes(narrow, share):
    low, high = narrow[0], narrow[1]
    return below_by(low, high), min(high, low, 7), max(low, share), max((low, high))


def test_narrow_integers_and_extremes_behave_as_in_python():
    assert extremes(np.array([3, 9], np.uint16), 3.5) == (-6, 3, 3.5, 9)
