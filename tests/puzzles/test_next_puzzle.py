"""Which puzzle comes next."""

from itertools import pairwise

from wasserspiele.games import GAMES
from wasserspiele.play.documents import PuzzleResult
from wasserspiele.play.puzzle_results import fitting_level, next_puzzle
from wasserspiele.puzzles.collection import matching, puzzles_of

GAME = GAMES["entengruetze"]
CLEAN = {"solved": True}
SLIP = {"solved": True, "mistakes": 1}
STRUGGLE = {"solved": True, "mistakes": 3}
SHOWN = {"solved": True, "help": 3}


def series(outcomes, results=None):
    """The puzzles that a player gets who follows the suggestions, with these outcomes."""
    results, got = dict(results or {}), [None]
    for time, outcome in enumerate(outcomes, 1):
        got.append(next_puzzle(matching(GAME), fitting_level(puzzles_of(GAME), results), results, got[-1]))
        if outcome:
            results[got[-1].id] = PuzzleResult(at=time, **outcome)
    return got[1:]


def levels(*outcomes, results=None):
    return [puzzle.level for puzzle in series(outcomes, results)]


def test_three_clean_solutions_lead_one_level_up_and_two_struggles_one_down():
    assert levels(*[CLEAN] * 7, STRUGGLE, SHOWN, STRUGGLE, CLEAN) == [1, 1, 1, 2, 2, 2, 3, 3, 2, 2, 1]


def test_one_mistake_changes_nothing():
    assert levels(*[CLEAN] * 3, *[SLIP] * 5)[3:] == [2] * 5


def test_a_clean_solution_of_a_higher_level_leads_up_at_once_and_a_failure_there_costs_nothing():
    hard = matching(GAME, 5)[0].id
    assert levels(CLEAN, results={hard: PuzzleResult(**CLEAN)}) == [2]
    assert levels(*[CLEAN] * 4, results={hard: PuzzleResult(**STRUGGLE), "gone": PuzzleResult()}) == [1, 1, 1, 2]


def test_no_puzzle_comes_again_before_all_are_solved_and_then_there_still_is_one():
    count = len(puzzles_of(GAME))
    got = [puzzle.id for puzzle in series([CLEAN] * (count + 2))]
    assert len(set(got[:count])) == count
    assert got[-1] != got[-2]


def test_skipping_leads_on_to_other_puzzles_and_themes():
    got = series([None] * 8)
    assert len({puzzle.id for puzzle in got}) == 8
    assert all(one.themes[0] != other.themes[0] for one, other in pairwise(got))
