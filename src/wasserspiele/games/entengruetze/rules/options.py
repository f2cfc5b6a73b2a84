"""What the players agree on before a game."""

from typing import Annotated, Literal, Self

from pydantic import Field, PlainValidator, model_validator

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.core.validation import Model, one_per_seat
from wasserspiele.locales import Phrase

PLAYERS = range(2, 5)
GOALS = range(10, 201)


def _distance(value: object, key: str = "") -> int:
    if type(value) is not int or value not in GOALS:
        cause = Phrase(
            "must be a whole number from {low} to {high}, not {value}", low=GOALS[0], high=GOALS[-1], value=quote(value)
        )
        raise InvalidInput(key, cause)
    return value


def _goal(value: object) -> int | tuple[int, ...]:
    if isinstance(value, list | tuple):
        return tuple(_distance(each, f"[{seat}]") for seat, each in enumerate(value))
    return _distance(value)


class Options(Model):
    players: Annotated[int, Field(ge=PLAYERS[0], le=PLAYERS[-1])] = 2
    goal: Annotated[int | tuple[int, ...], PlainValidator(_goal)] = 60
    each_step: Literal["goal", "marker"] = "goal"
    driven_eats: bool = True

    @model_validator(mode="after")
    def _a_goal_for_each_seat(self) -> Self:
        one_per_seat("goal", self.goals, self.players)
        return self

    @property
    def goals(self) -> tuple[int, ...]:
        """Where each seat's goal stone starts."""
        return self.goal if isinstance(self.goal, tuple) else (self.goal,) * self.players

    def data(self) -> Json:
        return {**dict(self), "goal": list(self.goal) if isinstance(self.goal, tuple) else self.goal}
