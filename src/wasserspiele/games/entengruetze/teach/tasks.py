"""The tasks of the pond's puzzles. The solver is the seat on turn at the start, and only its steps are counted."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from wasserspiele.contracts.puzzles import Attempt
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Json
from wasserspiele.games.entengruetze.art.effects import signed
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Passed, Stepped, Tussled
from wasserspiele.games.entengruetze.rules.pond import COLOURS, DISC_TOTAL, FIELDS, Animal, steps_between
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.winning import fields_to_go, unlike_drives
from wasserspiele.locales import Words

LEAST_GAIN = 2
"""The worth of a meal is always even."""


@dataclass(frozen=True, slots=True)
class PondAttempt(Attempt[PondState]):
    kind: ClassVar[str]

    state: PondState
    solver: int
    steps: int
    worth: int = 0
    made: int = 0
    """How many steps the solver has made."""
    best_meal: int | None = None
    """The highest worth among the meals so far that the task is about."""
    driver: int | None = None
    """The seat that is to drive, while a tussle is open."""

    @property
    def task(self) -> Json:
        return {"kind": self.kind, "steps": self.steps} | ({"worth": self.worth} if self.worth else {})

    @property
    def length(self) -> int:
        return self.steps

    @property
    def solver_acts(self) -> bool:
        if self.driver is not None:
            return self.driver == self.solver
        return self.state.turn == self.solver and None not in self.state.food

    @property
    def in_first_move(self) -> bool:
        return self.made == 0 or (self.made == 1 and self.driver is not None and self.state.turn == self.solver)

    @property
    def out_of_steps(self) -> bool:
        """Whether the solver's last step has been made, and any drive that it caused."""
        return self.made == self.steps and self.driver is None

    def after(self, action: str) -> Self:
        state, events = self.state.advance(action)
        stepped = self.state.turn == self.solver and isinstance(events[0], Stepped | Passed)
        best = self.best_meal
        for event in events:
            if isinstance(event, Ate) and self._counts(event):
                best = event.worth if best is None else max(best, event.worth)
        driver = events[-1].stronger.seat if isinstance(events[-1], Tussled) else None
        return type(self)(state, self.solver, self.steps, self.worth, self.made + stepped, best, driver)

    def relevant_actions(self) -> list[str]:
        state = self.state
        last_chance = self._is_last_move()
        if self.driver is not None and last_chance and (tussle := rules.tussle(state)):
            return [f"{tussle.field}>{field}" for field in unlike_drives(state, tussle)]
        actions = state.legal_actions()
        if self.driver is not None or None in state.food or actions == [rules.PASS]:
            return actions
        taken = rules.occupied(state).union(state.food)
        eventful = [step for step in actions if FIELDS[step[-2:]] in taken]
        # A step onto open water brings no meal, and it wins only if one field is left to go.
        if last_chance and fields_to_go(state, state.turn) > 1:
            return eventful
        return eventful + [step for step in actions if step not in eventful]

    def for_paper(self, cast: Cast, t: Words) -> str:
        state = self.state
        ways = ", ".join(f"{name} {fields_to_go(state, seat)}" for seat, name in enumerate(cast.names))
        return t("Fields to the goal: {ways}.", ways=ways) if self.kind == "win" else ""

    def allowance(self, t: Words) -> str:
        return t.plural("{n} step left", "{n} steps left", self.steps - self.made)

    @abstractmethod
    def _counts(self, meal: Ate) -> bool: ...

    def _is_last_move(self) -> bool:
        """Whether the task ends with the move that is due or under way. Then only meals and wins still count."""
        return self.state.turn == self.solver and self.made + (self.driver is None) == self.steps

    def _steps_to_food(self) -> float:
        """A small number that grows with the way from the solver's animals to the nearest tasty food."""
        state = self.state
        animals = (Animal(self.solver, colour) for colour in COLOURS)
        ways = (
            steps_between(state.field_of(animal), food)
            for animal, food in zip(animals, state.food, strict=True)
            if food is not None and state.worth(animal) > 0
        )
        return min(ways, default=15) / 16


class Win(PondAttempt):
    """Win the game with at most `steps` steps."""

    __slots__ = ()
    kind = "win"

    @property
    def solved(self) -> bool | None:
        if self.state.winner is not None:
            return self.state.winner == self.solver
        return False if self.out_of_steps else None

    @property
    def shortfall(self) -> float:
        if self.state.winner is not None:
            return -1 if self.solved else 1000
        return fields_to_go(self.state, self.solver) + self._steps_to_food()

    def _counts(self, meal: Ate) -> bool:
        return False

    def goal(self, cast: Cast, t: Words) -> str:
        name = cast.names[self.solver]
        return t.plural("Win for {name} with one step.", "Win for {name} in {n} steps.", self.steps, name=name)

    def verdict(self, cast: Cast, t: Words) -> str:
        if self.solved:
            return t("{name} rules the pond!", name=cast.names[self.solver])
        if self.state.winner is not None:
            return t("{name} wins first.", name=cast.names[self.state.winner])
        return t.plural(
            "The steps run out one field short of the goal.",
            "The steps run out {n} fields short of the goal.",
            fields_to_go(self.state, self.solver),
        )


class Meal(PondAttempt):
    """Eat one meal that is worth at least `worth`, with at most `steps` steps."""

    __slots__ = ()
    kind = "meal"

    @property
    def solved(self) -> bool | None:
        if self.best_meal is not None and self.best_meal >= self.worth:
            return True
        return False if self.state.winner is not None or self.out_of_steps else None

    @property
    def shortfall(self) -> float:
        return self.worth - max(self.best_meal or 0, 0) + self._steps_to_food()

    def _counts(self, meal: Ate) -> bool:
        return meal.animal.seat == self.solver

    def goal(self, cast: Cast, t: Words) -> str:
        return t.plural(
            "Get {name} a meal of {worth} or more with one step.",
            "Get {name} a meal of {worth} or more in {n} steps.",
            self.steps,
            name=cast.names[self.solver],
            worth=signed(self.worth),
        )

    def verdict(self, cast: Cast, t: Words) -> str:
        if self.best_meal is None:
            return t("The steps run out before there is a meal.")
        if self.solved:
            return t("A meal of {worth}!", worth=signed(self.best_meal))
        return t("The meal brings only {worth}, not {goal}.", worth=signed(self.best_meal), goal=signed(self.worth))


class Spoil(PondAttempt):
    """Let no rival win, or eat a meal worth `worth` or more, until each of `steps` steps has had its replies."""

    __slots__ = ()
    kind = "spoil"

    @property
    def solved(self) -> bool | None:
        if self.best_meal is not None and self.best_meal >= self.worth:
            return False
        if self.state.winner is not None:
            return self.state.winner == self.solver
        return True if self.out_of_steps and self.state.turn == self.solver else None

    @property
    def shortfall(self) -> float:
        return -DISC_TOTAL if self.best_meal is None else self.best_meal

    def unopposed(self) -> Self:
        """The same task if the solver let its first step go by. What then fails it is the threat."""
        return replace(self, state=rules.next_turn(self.state), made=1)

    def _counts(self, meal: Ate) -> bool:
        return meal.animal.seat != self.solver

    def _is_last_move(self) -> bool:
        return self.made == self.steps and rules.next_turn(self.state).turn == self.solver

    def goal(self, cast: Cast, t: Words) -> str:
        return t.plural(
            "You are {name}. Allow {rival} no meal above {worth} for one move.",
            "You are {name}. Allow {rival} no meal above {worth} for {n} moves.",
            self.steps,
            name=cast.names[self.solver],
            rival=self._rivals(cast, t),
            worth=signed(self.worth - LEAST_GAIN) if self.worth > LEAST_GAIN else 0,
        )

    def verdict(self, cast: Cast, t: Words) -> str:
        rival = self._rivals(cast, t)
        if self.solved:
            return t("You have spoilt the meal for {rival}!", rival=rival)
        if self.state.winner is not None:
            return t("{name} wins first.", name=cast.names[self.state.winner])
        return t("{rival} still gets a meal of {worth}.", rival=rival, worth=signed(self.best_meal or 0))

    def _rivals(self, cast: Cast, t: Words) -> str:
        return t.join((name for seat, name in enumerate(cast.names) if seat != self.solver), "or")


KINDS: dict[str, type[PondAttempt]] = {each.kind: each for each in (Win, Meal, Spoil)}
