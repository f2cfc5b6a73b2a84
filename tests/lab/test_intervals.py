"""The intervals hold the truth about as often as they claim. `benchmarks/coverage.py` is the larger version."""

import signal

import pytest

import wasserspiele as ws
from tests.support.made_up_games import World, coverage, run_to_precision, stop_at_first_chance

WORLDS = {
    "duels whose dice suit a bot": World((0, 150, 300), players=2, games=90, dice_favour="bots"),
    "duels whose dice suit a seat": World((0, 100), players=2, games=80),
    "two bots in three seats, and a block that is cut short": World((0, 200), players=3, games=94),
    "a head start": World((0,), players=2, games=50, head_starts=(0, 60)),
}


@pytest.mark.slow
@pytest.mark.parametrize("world", WORLDS.values(), ids=WORLDS)
def test_about_nineteen_of_twenty_intervals_hold_the_truth(world):
    shares = coverage(world, runs=400, seed=1)
    assert len(shares) == 4
    # Chance alone gives a share of 400 runs a standard deviation of 0.011.
    assert min(shares.values()) >= 0.915, shares
    if world.dice_favour == "bots":
        del shares["wins by seat"]  # Blocks then hardly differ in it, and the allowance for few blocks shows.
    assert max(shares.values()) <= 0.985, shares


def test_a_bot_that_nearly_always_wins_is_not_rated_too_surely():
    assert min(coverage(World((0, 600), players=2, games=30), runs=100, seed=1).values()) >= 0.92


@pytest.mark.slow
def test_a_run_to_a_precision_has_no_bias_where_stopping_at_the_first_chance_has():
    world = World((0,), players=2, games=40, head_starts=(380,))
    ours = run_to_precision(world, margin=0.11, runs=400, seed=1)
    hasty = run_to_precision(world, margin=0.11, runs=400, seed=1, rule=stop_at_first_chance)
    assert ours.widest <= 0.11
    assert 0.92 <= ours.coverage <= 0.98
    assert abs(ours.bias) < 2 * ours.standard_error
    assert hasty.bias > 3 * hasty.standard_error


def simulate(**arguments):
    return ws.simulate("entengruetze", options={"goal": 10}, workers=0, **arguments)


def test_a_run_to_a_precision_is_the_plain_run_of_the_games_that_it_names(tmp_path):
    results = simulate(games=1, precision={"rounds": 0.5}, csv=tmp_path / "games.csv")
    rounds = results["variants"][0]["measures"]["rounds"]
    assert rounds["high"] - rounds["mean"] <= 0.5
    assert "precision was reached: rounds ±0.5" in str(results)
    assert results.pop("precision") == {"margins": {"rounds": 0.5}, "max_games": 100_000, "reached": True}
    assert results == simulate(games=results["games"], csv=tmp_path / "plain.csv")
    assert results["games"] > 20
    assert (tmp_path / "games.csv").read_bytes() == (tmp_path / "plain.csv").read_bytes()


def test_a_precision_that_is_out_of_reach_ends_with_the_last_whole_block_that_is_allowed():
    results = simulate(bots=["easy", "random"], precision={"ratings": 1e-300}, max_games=7)
    assert (results["games"], results["complete"], results["precision"]["reached"]) == (6, True, False)
    assert "precision was not reached" in str(results)


def test_a_run_that_is_stopped_in_its_trial_says_why_it_shows_nothing():
    def stop(states):
        signal.raise_signal(signal.SIGINT)

    results = simulate(measures=[stop], precision={"wins": 0.01})
    assert (results["complete"], results["variants"][0]["games"]) == (False, 0)
    assert "Trial games only tell how many games are needed" in str(results)


def test_a_run_in_which_no_game_ends_does_not_go_on_for_its_precision():
    results = simulate(games=1, cap=2, precision={"wins": 0.01})
    assert (results["games"], results["precision"]["reached"]) == (20, False)
