"""Rates, on a clock that the tests set."""

import tracemalloc
from types import SimpleNamespace

import pytest

from wasserspiele.play.refusals import Refused, Throttled
from wasserspiele.server.rates import Rate


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def rate(clock):
    return Rate(6, 60, Throttled.TOO_MANY_REQUESTS, lambda: clock.now)


def uses_left(rate, key="someone"):
    for spent in range(100):
        try:
            rate.spend(key)
        except Refused as refused:
            assert "6 a minute" in str(refused)
            return spent
    return "unlimited"


def test_each_key_may_spend_its_whole_allowance_at_once(rate):
    assert [uses_left(rate, key) for key in ("one", "one", "other", None)] == [6, 0, 6, "unlimited"]


@pytest.mark.parametrize(("seconds", "uses"), [(9, 0), (10, 1), (35, 3), (60, 6), (6000, 6)])
def test_an_allowance_comes_back_evenly_and_no_further_than_its_limit(rate, clock, seconds, uses):
    rate.spend("someone", 6)
    clock.now = seconds
    assert uses_left(rate) == uses


def test_a_use_that_costs_more_than_the_allowance_passes_and_is_paid_off_later(rate, clock):
    rate.spend("someone", 18)
    clock.now = 129
    assert uses_left(rate) == 0
    clock.now = 130
    assert uses_left(rate) == 1


def test_keys_that_have_gone_quiet_take_no_memory(rate, clock):
    tracemalloc.start()
    try:
        for number in range(10_000):
            rate.spend(f"address {number}")
        crowded, _ = tracemalloc.get_traced_memory()
        clock.now = 61
        rate.spend("someone")
        quiet, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert quiet < crowded / 10
