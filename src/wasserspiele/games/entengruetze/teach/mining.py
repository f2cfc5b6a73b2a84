"""Where the pond's puzzles come from: games of `easy` bots, which overlook many chances."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from random import Random

from wasserspiele.contracts.puzzles import Attempt, Miner
from wasserspiele.core.state import CHANCE, play_through
from wasserspiele.games.entengruetze.kernel import tasks
from wasserspiele.games.entengruetze.kernel.convert import to_kernel
from wasserspiele.games.entengruetze.player import easy
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Stepped
from wasserspiele.games.entengruetze.rules.pond import DISC_TOTAL, Animal, Field
from wasserspiele.games.entengruetze.rules.position import from_position
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.teach.tasks import LEAST_GAIN, Meal, PondAttempt, Spoil, Win
from wasserspiele.games.entengruetze.view.winning import fields_to_go

Solvable = Callable[[Attempt[PondState]], bool]

OPENING_MOVES = 10
"""Before this many moves, games look alike."""
LEAST_MEAL = 6
ONE_STEP_SHARE = 0.3
"""Meals in one step are so common that most are passed over."""
FAR = 24
"""With this many fields to go for all, the end of the game has no part in a task about meals."""
_KERNEL_KINDS = {Win.kind: tasks.WIN, Meal.kind: tasks.MEAL, Spoil.kind: tasks.SPOIL}
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))
"""The way that raises each colour. Turning or mirroring the pond exchanges the colours as it does these."""


class PondMiner(Miner[PondState]):
    games = 700
    most_nodes = 60_000
    level_bounds = (11.0, 15.0, 17.4, 21.0, 29.0)

    def candidates(self, rng: Random, solvable: Solvable) -> Iterator[Attempt[PondState]]:
        states = list(_game(rng))[OPENING_MOVES:]
        # Each further rival multiplies the replies that a proof must answer.
        most_steps = 3 if states and states[0].players == 2 else 2
        for state in states[-12:]:
            # With no more fields to go than steps, any steps would win.
            wins = (Win(state, state.turn, steps) for steps in range(1, most_steps + 1))
            win = next(filter(solvable, wins), None)
            if win and fields_to_go(state, state.turn) > win.steps:
                yield win
        middle = [each for each in states if min(fields_to_go(each, seat) for seat in range(each.players)) >= FAR]
        for state in rng.sample(middle, min(len(middle), 6)):
            yield from _best_meals(state, most_steps, rng, solvable)
        for state in rng.sample(middle, min(len(middle), 8)) if most_steps == 3 else ():
            yield from _best_spoiling(state, rng.choice([1, 2]), solvable)

    def sift(self, attempt: Attempt[PondState], limit: int) -> tuple[bool | None, int]:
        assert isinstance(attempt, PondAttempt)
        task = _KERNEL_KINDS[attempt.kind], attempt.solver, attempt.steps - attempt.made, attempt.worth
        outcome, nodes = tasks.search(to_kernel(attempt.state), *task, limit)
        return None if outcome == tasks.OPEN else outcome == tasks.SOLVED, nodes

    def themes(self, start: Attempt[PondState], line: Sequence[str]) -> list[str]:
        assert isinstance(start, PondAttempt)
        solver = start.solver
        events = play_through(start.state, line)[1]
        if sum(isinstance(each, Stepped) and each.animal.seat == solver for each in events) < start.steps:
            # A line that ends early would hide why the task needs all its steps.
            return []
        first = events[0]
        drives = [each for each in events if isinstance(each, Driven)]
        meals = [each for each in events if isinstance(each, Ate) and each.animal.seat == solver]
        if isinstance(start, Spoil):
            return ["spoil"]
        turns_disc = (
            isinstance(first, Stepped)
            and ">" not in "".join(line[:2])
            and any(meal.animal != first.animal and meal.animal.colour == first.raised for meal in meals[-1:])
        )
        found = {
            "disc": turns_disc,
            "own-drive": any(each.animal.seat == each.by.seat == solver for each in drives),
            "rival-drive": any(each.animal.seat != each.by.seat == solver for each in drives),
        }
        special = [theme for theme, is_there in found.items() if is_there]
        # Wins are the rarest, so they count as wins first.
        return ["win", *special] if isinstance(start, Win) else [*special, "meal"]

    def patterns(self, start: Attempt[PondState], line: Sequence[str]) -> set[Hashable]:
        """The ways that the solver's actions take and the colours that take them, wherever in the pond that is."""
        assert isinstance(start, PondAttempt)
        travels = [
            (event.animal, event.origin, event.target)
            for event in play_through(start.state, line)[1]
            if (isinstance(event, Stepped) and event.animal.seat == start.solver)
            or (isinstance(event, Driven) and event.by.seat == start.solver)
        ]
        return {(start.kind, min(_shapes(travels, start.solver)))}


def _game(rng: Random) -> Iterator[PondState]:
    """The states of one game in which a step is due."""
    options = {"players": rng.choice([2, 2, 2, 2, 3]), "goal": rng.choice([40, 60])}
    state = from_position({"game": PondState.game, "options": options})
    while state.actor is not None:
        if state.actor == CHANCE:
            state = state.apply(rng.choice(state.legal_actions()))
            continue
        if rules.tussle(state) is None:
            yield state
        state = state.apply(easy.choose(state, rng))


def _best_meals(state: PondState, most_steps: int, rng: Random, solvable: Solvable) -> Iterator[Meal]:
    """The best meal within each number of steps, where that is better than with fewer steps."""
    worth = LEAST_MEAL - LEAST_GAIN
    for steps in range(1, most_steps + 1):
        before = worth
        while solvable(Meal(state, state.turn, steps, worth + LEAST_GAIN)):
            worth += LEAST_GAIN
        if worth > before and (steps > 1 or rng.random() < ONE_STEP_SHARE):
            yield Meal(state, state.turn, steps, worth)


def _best_spoiling(state: PondState, steps: int, solvable: Solvable) -> Iterator[Spoil]:
    """The least that the rival can be held to, if a good meal threatens and at least half of it can be taken away."""
    for worth in range(LEAST_GAIN, DISC_TOTAL // 2, LEAST_GAIN):
        task = Spoil(state, state.turn, steps, worth)
        if solvable(replace(task, worth=max(LEAST_MEAL, 2 * (worth - LEAST_GAIN))).unopposed()):
            return
        if solvable(task):
            yield task
            return


def _shapes(travels: Sequence[tuple[Animal, Field, Field]], solver: int) -> Iterator[tuple[tuple[object, ...], ...]]:
    """The travels under each of the pond's eight symmetries."""
    for swap, across, up in product((False, True), (1, -1), (1, -1)):
        shape: list[tuple[object, ...]] = []
        for animal, origin, target in travels:
            ways = (_WAYS[animal.colour], (target.x - origin.x, target.y - origin.y))
            turned = [(across * y, up * x) if swap else (across * x, up * y) for x, y in ways]
            shape.append((animal.seat == solver, *turned))
        yield tuple(shape)


MINER = PondMiner()
