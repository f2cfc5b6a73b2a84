"""Proofs with the readable rules: the solver needs one action that works, against every reply and every roll."""

from collections.abc import Callable, Iterable
from math import inf
from random import Random
from typing import Any

from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.state import CHANCE

BEAM = 10
"""How many tries `Prover.best_try` follows side by side."""


class Prover:
    """It remembers what it has proved, so one prover should serve one puzzle."""

    def __init__(self, easy: Callable[[Any, Random], str]) -> None:
        self._easy = easy
        self._known: dict[Attempt[Any], bool] = {}
        self._under_way: set[Attempt[Any]] = set()
        self._circled = False

    def solvable(self, attempt: Attempt[Any]) -> bool:
        if (solved := attempt.solved) is not None:
            return solved
        if attempt in self._known:
            return self._known[attempt]
        # Free moves can lead round in a circle. That solves nothing, but it says nothing about the moments on it.
        if attempt in self._under_way:
            self._circled = True
            return False
        self._under_way.add(attempt)
        solvable = self._search(attempt)
        self._under_way.remove(attempt)
        if solvable or not self._circled:
            self._known[attempt] = solvable
        return solvable

    def right_actions(self, attempt: Attempt[Any]) -> list[str]:
        """The solver's actions after which the task can still be done."""
        return [action for action in attempt.actions() if self.solvable(attempt.after(action))]

    def only_first_move(self, attempt: Attempt[Any]) -> list[str] | None:
        """The actions of the right first move, up to any reply. None unless there is exactly one such move."""
        move: list[str] = []
        while attempt.solved is None and attempt.in_first_move:
            actions = self.right_actions(attempt) if attempt.solver_acts else attempt.actions()
            if len(actions) != 1:
                return None if attempt.solver_acts else move
            move.append(actions[0])
            attempt = attempt.after(actions[0])
        return move

    def right_action(self, attempt: Attempt[Any]) -> str | None:
        """The most direct of the right actions."""
        options = sorted(attempt.relevant_actions(), key=lambda action: attempt.after(action).shortfall)
        return next((action for action in options if self.solvable(attempt.after(action))), None)

    def toughest_reply(self, attempt: Attempt[Any]) -> str:
        """The reply that leaves the solver the fewest right actions. Of equals it takes a natural one."""

        def ease(reply: str) -> float:
            after = attempt.after(reply)
            return len(self.right_actions(after)) if after.solved is None and after.solver_acts else inf

        replies = self._replies(attempt)
        return replies[0] if len(replies) == 1 or attempt.state.actor == CHANCE else min(replies, key=ease)

    def solution(self, attempt: Attempt[Any]) -> list[str]:
        """One whole way through a solvable attempt, against the toughest replies."""
        line = []
        while attempt.solved is None:
            action = self.right_action(attempt) if attempt.solver_acts else self.toughest_reply(attempt)
            assert action is not None
            line.append(action)
            attempt = attempt.after(action)
        return line

    def needs_an_answer(self, attempt: Attempt[Any]) -> bool:
        """Whether the solver would succeed against an idle reply. The three least likely replies stand for those."""
        replies = list(dict.fromkeys([*attempt.relevant_actions(), *attempt.actions()]))
        return any(self.solvable(attempt.after(reply)) for reply in replies[-3:])

    def refuting_reply(self, attempt: Attempt[Any]) -> str:
        """A reply or roll after which an attempt that is not solvable stays so."""
        replies = self._replies(attempt)
        if len(replies) == 1:
            return replies[0]
        return next(reply for reply in replies if not self.solvable(attempt.after(reply)))

    def best_try(self, attempt: Attempt[Any]) -> list[str]:
        """For an attempt that is not solvable: a way to its end on which the solver comes close."""
        tries: list[tuple[Attempt[Any], list[str]]] = [(attempt, [])]
        ended = []
        seen = {attempt}
        while tries:
            ended += [each for each in tries if each[0].solved is not None]
            longer = {
                before.after(action): [*line, action]
                for before, line in tries
                if before.solved is None
                for action in (before.actions() if before.solver_acts else [self.refuting_reply(before)])
            }
            tries = sorted((each for each in longer.items() if each[0] not in seen), key=_shortfall)[:BEAM]
            seen.update(longer)
        return min(ended, key=_shortfall)[1]

    def _search(self, attempt: Attempt[Any]) -> bool:
        outcomes = (self.solvable(attempt.after(action)) for action in attempt.relevant_actions())
        return any(outcomes) if attempt.solver_acts else all(outcomes)

    def _replies(self, attempt: Attempt[Any]) -> list[str]:
        """All replies or rolls, with a natural one first."""
        actions = attempt.actions()
        if len(actions) == 1:
            return actions
        rng = Random(0)
        natural = rng.choice(actions) if attempt.state.actor == CHANCE else self._easy(attempt.state, rng)
        return sorted(actions, key=lambda action: action != natural)


def _shortfall(one_try: tuple[Attempt[Any], list[str]]) -> float:
    return one_try[0].shortfall


def follow(attempt: Attempt[Any], actions: Iterable[str]) -> Attempt[Any]:
    for action in actions:
        attempt = attempt.after(action)
    return attempt
