"""What a game supplies to have puzzles. A puzzle is a position with a task, and docs/puzzles.md has their format."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Generic, Self, TypeVar

from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json, State
from wasserspiele.locales import Words

S = TypeVar("S", bound=State)


class Attempt(ABC, Generic[S]):
    """A moment on the way through a puzzle: a state, and how much of the task's allowance is used up.

    It never changes, and equal ones have equal hashes. The solver is whoever has the task.
    """

    __slots__ = ()

    state: S

    @property
    @abstractmethod
    def task(self) -> Json:
        """The task as the file of puzzles spells it."""

    @property
    @abstractmethod
    def length(self) -> int:
        """How many steps or turns the task allows."""

    @property
    @abstractmethod
    def solved(self) -> bool | None:
        """True once the task is done, False once it has failed, and None until then."""

    @property
    @abstractmethod
    def solver_acts(self) -> bool:
        """Whether the next action is the solver's. Otherwise it is a reply or a roll."""

    @property
    @abstractmethod
    def in_first_move(self) -> bool:
        """Whether the next action belongs to the first move, which may take several actions."""

    @property
    @abstractmethod
    def shortfall(self) -> float:
        """A guess at how much is left to do. It only picks the try that is shown after a wrong move."""

    @property
    def open_dice(self) -> tuple[tuple[int, ...], int]:
        """All faces that the task lays open, and how many of them are used up."""
        return (), 0

    def actions(self) -> list[str]:
        """All that can happen next."""
        return self.state.legal_actions()

    def relevant_actions(self) -> list[str]:
        """The actions that a proof must try, the likeliest first. It may leave out those that cannot help the actor."""
        return self.actions()

    @abstractmethod
    def after(self, action: str) -> Self: ...

    @abstractmethod
    def goal(self, cast: Cast, t: Words) -> str:
        """The task as one sentence."""

    def conditions(self, t: Words) -> str:
        """The variants that are in force, if any, in a short sentence."""
        return ""

    def for_paper(self, cast: Cast, t: Words) -> str:
        """What the stage shows beside the board, and a worksheet must put in words."""
        return ""

    @abstractmethod
    def allowance(self, t: Words) -> str:
        """What is left of the steps or turns, in a few words."""

    @abstractmethod
    def verdict(self, cast: Cast, t: Words) -> str:
        """For an attempt that has ended: one sentence on what was done, or on what is missing."""


@dataclass(frozen=True)
class Theme:
    name: str
    tip: str
    """The first stage of help. It gives the idea, and no move."""


class Miner(ABC, Generic[S]):
    """What `puzzles.mining` needs to know about a game. Its only source of chance is the generator that it is given."""

    games: int
    """How many games are searched."""
    most_nodes: int
    """What a plain search may need to prove a puzzle. So a proof takes seconds, and judging a move far less."""
    level_bounds: tuple[float, float, float, float, float]
    """The difficulty at which each level ends. Beyond the last, a puzzle would be guesswork."""

    @abstractmethod
    def candidates(self, rng: Random, solvable: Callable[[Attempt[S]], bool]) -> Iterator[Attempt[S]]:
        """Play one game, and give starts of puzzles from it that can be solved."""

    @abstractmethod
    def sift(self, attempt: Attempt[S], limit: int) -> tuple[bool | None, int]:
        """Whether an open attempt can be solved, and the nodes that it took to tell. None if it takes over `limit`.

        This may use the kernel, since the readable rules prove each chosen puzzle again.
        """

    @abstractmethod
    def themes(self, start: Attempt[S], line: Sequence[str]) -> list[str]:
        """The themes of a solution, the most telling first. Without any, the puzzle is left out."""

    @abstractmethod
    def patterns(self, start: Attempt[S], line: Sequence[str]) -> set[Hashable]:
        """What a puzzle shares with its near twins. Turning or mirroring the board must not change it."""


class Puzzles(ABC, Generic[S]):
    file: Path
    """The game's `teach/puzzles.json`."""

    @abstractmethod
    def start(self, state: S, task: Json) -> Attempt[S]: ...

    @abstractmethod
    def themes(self, t: Words) -> dict[str, Theme]:
        """By their keys in the file, in the order in which they are offered."""

    @abstractmethod
    def introduction(self, t: Words) -> str:
        """What holds for all of the game's puzzles, in two or three sentences."""

    @property
    @abstractmethod
    def miner(self) -> Miner[S]: ...
