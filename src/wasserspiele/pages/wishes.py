"""From what people enter in the new-game form to the plan of a table."""

from dataclasses import dataclass
from typing import Self

from pydantic import Field

from wasserspiele.contracts.form import Answers, Value
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.core.validation import Model
from wasserspiele.locales import Phrase, Words
from wasserspiele.play.founding import Plan, SeatPlan, check_look, clean_name
from wasserspiele.play.limits import Limits

MOST_OWN_SCENERY = 20


class Wish(Model):
    """It holds only the answers that were given, so that the others follow the number of players and the board."""

    seats: list[SeatPlan] = Field(min_length=1, max_length=16)
    """Those beyond the number of players stay empty."""
    answers: dict[str, Value] = Field({}, max_length=40)
    unticked: list[str] = Field([], max_length=40)
    own_scenery: list[str] = Field([], max_length=MOST_OWN_SCENERY)
    start: Json | None = None
    """A position that the game's editor handed over."""


@dataclass(frozen=True)
class Agreement:
    """A wish with all its questions settled."""

    game: Game[State]
    wish: Wish
    answers: Answers
    position: Json
    seats: list[SeatPlan]
    own_dice: bool
    scenery: list[str] | None
    """What is ticked, or None if the game as agreed has no scenery."""

    @classmethod
    def on(cls, wish: Wish, game: Game[State], t: Words) -> Self:
        for number, seat in enumerate(wish.seats):
            if seat.look is not None:
                check_look(f"seats[{number}].look", seat.look, game)
        form, answers = game.form(t), Answers(wish.answers)
        position = form.settle(answers, None if wish.start is None else game.from_position(wish.start))
        seats = wish.seats[: position["options"]["players"]]
        kinds = {seat.kind for seat in seats}
        if "human" in kinds and "open" not in kinds:
            own_dice = answers.switch("own_dice", False)
        else:
            own_dice = answers.settle("own_dice", (False,), False, t("This needs people who all play at this screen."))
        asked = any(
            question.scenery and answers.settled[question.key].value != question.picks[0].value
            for question in (*form.basics, *form.variants)
        )
        ticked = [key for key in game.presenter.scenery(t) if key not in wish.unticked] + wish.own_scenery
        return cls(game, wish, answers, position, seats, own_dice, ticked if asked else None)

    def plan(self, limits: Limits) -> Plan:
        """Raises `InvalidInput` in the form's words, which have no keys."""
        seats = [
            seat.model_copy(
                update={"name": "" if seat.kind == "open" else _name(seat.name, _seat_name(number), limits)}
            )
            for number, seat in enumerate(self.seats, 1)
        ]
        scenery = [_name(name, Phrase("The name of your obstacle"), limits) for name in self.scenery or ()]
        if self.scenery is not None and not any(scenery):
            raise InvalidInput("", Phrase("Tick at least one obstacle, name your own, or play without."))
        hints = self.wish.answers.get("hints")
        return Plan(
            game=self.game.name,
            seats=seats,
            start=self.position,
            scenery=scenery,
            own_dice=self.own_dice,
            hints=hints if isinstance(hints, bool) else None,
        )


def _seat_name(number: int) -> Phrase:
    return Phrase("The name for seat {number}", number=number)


def _name(name: str, what: Phrase, limits: Limits) -> str:
    try:
        return clean_name("", name, limits)
    except InvalidInput as error:
        raise InvalidInput("", Phrase("{what} {cause}.", what=what, cause=error.cause)) from None
