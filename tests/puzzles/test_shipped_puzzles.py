"""The form of every shipped puzzle, and proofs of a seeded sample. `python -m tools.puzzles prove` proves all."""

import json
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

import wasserspiele as ws
from wasserspiele.core.state import CHANCE, play_through
from wasserspiele.games import GAMES
from wasserspiele.games.entengruetze.rules.events import Ate
from wasserspiele.locales import words
from wasserspiele.puzzles.collection import LEVELS, file_text, matching, puzzles_of
from wasserspiele.puzzles.mining import choose, fault_of, search
from wasserspiele.puzzles.proof import Prover, follow

POND, SEA = GAMES["entengruetze"], GAMES["meeresart"]
both_games = pytest.mark.parametrize("game", [POND, SEA], ids=lambda game: game.name)


def pond_task_holds(state, task, solver, steps):
    """The pond's tasks as docs/puzzles.md words them, with nothing left out of the search."""

    def works(action):
        after, events = state.advance(action)
        eaters = [each.animal.seat for each in events if isinstance(each, Ate) and each.worth >= task.get("worth", 99)]
        if task["kind"] == "meal" and solver in eaters:
            return True
        if task["kind"] == "spoil" and set(eaters) - {solver}:
            return False
        if after.actor is None:
            return task["kind"] != "meal" and after.winners == (solver,)
        left = steps - (state.actor == solver and "-" in action)
        if left == 0 and ">" not in after.legal_actions()[0] and (task["kind"] != "spoil" or after.turn == solver):
            return task["kind"] == "spoil"
        return pond_task_holds(after, task, solver, left)

    return (any if state.actor == solver else all)(map(works, state.legal_actions()))


def sea_task_holds(state, last_turn, faces):
    if state.turns > last_turn or state.dice > len(faces):
        return False
    if state.actor == CHANCE:
        return sea_task_holds(state.apply(state.outcome(faces[: state.dice])), last_turn, faces[state.dice :])
    return state.won or any(sea_task_holds(state.apply(each), last_turn, faces) for each in state.legal_actions())


def sample(puzzles, count):
    return Random(1).sample(puzzles, count)


@both_games
def test_a_game_has_200_puzzles_in_five_levels_and_some_of_each_theme(game):
    puzzles = json.loads(game.puzzles.file.read_bytes())
    assert len(puzzles_of(game)) == len(puzzles) >= 200
    assert {tuple(each) for each in puzzles} == {("id", "level", "themes", "position", "task", "line")}
    levels = Counter(each["level"] for each in puzzles)
    assert list(levels) == list(LEVELS)
    assert min(levels.values()) >= 30
    themes = Counter(theme for each in puzzles for theme in each["themes"])
    assert themes.keys() == game.puzzles.themes(words("en")).keys()
    assert min(themes.values()) >= 10
    assert file_text(puzzles_of(game).values()).encode() == game.puzzles.file.read_bytes()


@both_games
def test_every_line_is_legal_and_ends_with_its_task_done(game):
    for puzzle in puzzles_of(game).values():
        attempt = puzzle.start(game)
        assert (attempt.state.position(), attempt.task) == (puzzle.position, puzzle.task)
        assert attempt.state == ws.from_position(puzzle.position)
        for action in puzzle.line:
            assert attempt.solved is None
            assert action in attempt.actions()
            attempt = attempt.after(action)
        assert attempt.solved


@both_games
def test_no_two_puzzles_are_near_twins_and_each_has_the_themes_of_its_line(game):
    miner, seen = game.puzzles.miner, set()
    for puzzle in puzzles_of(game).values():
        start = puzzle.start(game)
        patterns = miner.patterns(start, puzzle.line)
        assert seen.isdisjoint(patterns)
        seen |= patterns
        assert miner.themes(start, puzzle.line) == puzzle.themes


def test_a_mirrored_pond_is_a_twin():
    swapped = str.maketrans("abcdefgh", "hgfedcba")
    other = {"red": "green", "green": "red"}

    def mirrored(fields):
        return {other.get(colour, colour): field.translate(swapped) for colour, field in fields.items()}

    puzzle = next(each for each in matching(POND, 4, "own-drive") if "@" not in "".join(each.line))
    position = puzzle.position | {"animals": list(map(mirrored, puzzle.position["animals"]))}
    twin = replace(puzzle, position=position | {"food": mirrored(position["food"])})
    line = [action.translate(swapped) for action in puzzle.line]
    assert follow(twin.start(POND), line).solved
    patterns = POND.puzzles.miner.patterns
    assert patterns(twin.start(POND), line) == patterns(puzzle.start(POND), puzzle.line)


@both_games
@pytest.mark.parametrize("level", LEVELS)
def test_a_sample_of_each_level_is_proved_with_the_readable_rules(game, level):
    for puzzle in sample(matching(game, level), 2):
        assert fault_of(game, puzzle) is None


@pytest.mark.parametrize("kind", ["win", "meal", "spoil"])
def test_a_search_that_skips_nothing_agrees_on_each_first_step_in_the_pond(kind):
    short = [each for each in matching(POND) if each.task["kind"] == kind and each.task["steps"] < 3]
    for puzzle in sample(short, 2):
        state, task = ws.from_position(puzzle.position), puzzle.task
        assert pond_task_holds(state, task, state.turn, task["steps"])
        for step in state.legal_actions():
            after = puzzle.start(POND).after(step)
            if after.solved is None:
                holds = pond_task_holds(after.state, task, state.turn, task["steps"] - 1)
                assert holds == (step == puzzle.line[0]) == POND.puzzles.miner.sift(after, 10**7)[0]


def test_a_search_that_skips_nothing_agrees_on_each_first_move_at_sea():
    for puzzle in sample(matching(SEA, 3), 3):
        start, faces = ws.from_position(puzzle.position), puzzle.task["faces"]
        last_turn = start.turns + puzzle.task["turns"]
        right = []
        for declaration in start.legal_actions():
            dice = start.apply(declaration).dice
            roll = start.outcome(faces[:dice])
            rolled = play_through(start, [declaration, roll])[0]
            moves = (move for move in rolled.legal_actions())
            right += [[declaration, roll, m] for m in moves if sea_task_holds(rolled.apply(m), last_turn, faces[dice:])]
        assert right == [puzzle.line[:3]]
        assert not sea_task_holds(start, last_turn - 1, faces)


def test_a_proof_finds_what_is_wrong_with_a_puzzle():
    puzzle = next(each for each in matching(POND, 2, "disc") if each.task["kind"] == "meal")
    for worth in (2, puzzle.task["worth"] + 2):
        changed = replace(puzzle, task=puzzle.task | {"worth": worth})
        assert fault_of(POND, changed) == "it has no right first move, or several"
    assert fault_of(POND, replace(puzzle, line=puzzle.line[:-1])) == "its line does not solve it"
    assert fault_of(POND, replace(matching(POND)[0], level=2)) == "easy finds its first move"


def test_onward_steps_in_a_circle_do_not_trap_a_proof():
    options = {"players": 1, "figures": 1, "board": "lagoon", "swimmers": 4}
    figures = {"A1": {"at": "b1", "from": "a11", "escorts": 1}}
    state = SEA.from_position({"game": SEA.name, "options": options, "waiting": ["a7", "a8", "b4"], "figures": figures})
    start = SEA.puzzles.start(state, {"kind": "rescue", "turns": 2, "faces": [1, 1, 6, 6]})
    circling = follow(start, ["together", "roll:1+1", "A1>b4"])
    prover = Prover(SEA.easy)
    assert not prover.solvable(circling)
    assert follow(circling, prover.best_try(circling)).solved is False


@both_games
def test_the_first_games_of_the_seed_give_shipped_puzzles_again(game):
    mined = choose(game, (find for number in range(8) for find in search(game, 1, number)))
    again = [each for each in mined if each.id in puzzles_of(game)]
    assert again
    assert again == [puzzles_of(game)[each.id] for each in again]
