"""From what people enter in the new-game form to the plan of a table."""

from dataclasses import dataclass

from pydantic import Field

from wasserspiele.contracts.form import OWN, Answers, Form, Preset, Scenery, Value
from wasserspiele.contracts.game import Game
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.state import Json, State
from wasserspiele.locales import Phrase, Words
from wasserspiele.play.commands import Identified
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.limits import Limits
from wasserspiele.play.names import check_look, clean_name

MOST_OWN_SCENERY = 20


class FormInput(Identified):
    """It holds only the answers that were given, so that the others follow the number of players and the board.

    Browsers store it, so its keys must stay.
    """

    seats: list[SeatPlan] = Field(min_length=1, max_length=16)
    """Those beyond the number of players stay empty."""
    answers: dict[str, Value] = Field({}, max_length=40)
    unticked: list[str] = Field([], max_length=40)
    own_scenery: list[str] = Field([], max_length=MOST_OWN_SCENERY)
    start: Json | None = None
    """A position that the game's editor handed over."""


@dataclass(frozen=True)
class OfferedPreset:
    """A preset, as it turns out for these players and their own board."""

    answers: dict[str, Value]
    line: str
    """What it gives or, if it is not `possible`, why not."""
    possible: bool
    chosen: bool
    """Whether the game as it is set up is exactly this preset."""


@dataclass(frozen=True)
class SettledInput:
    """The form's input, with an allowed answer to every question."""

    form: Form
    own: State | None
    """What the editor has handed over."""
    answers: Answers
    position: Json
    seats: list[SeatPlan]
    own_dice: bool
    hints: bool | None
    scenery: Scenery | None
    """None if the game as it is set up has none."""
    ticked: list[str]

    @property
    def plays_own(self) -> bool:
        """Whether the game is played on what the editor has handed over."""
        offering = (each for each in self.answers.settled.values() if OWN in each.allowed)
        return self.own is not None and all(each.value == OWN for each in offering)

    def offer(self, preset: Preset) -> OfferedPreset:
        own_board = {key: OWN for key, each in self.answers.settled.items() if OWN in each.allowed}
        wanted = {**preset.answers, **own_board}
        players = self.answers.settled["players"].value
        if preset.players not in (None, players):
            return OfferedPreset(wanted, preset.line, possible=False, chosen=False)
        answers = Answers({**wanted, "players": players})
        position = self.form.settle(answers, self.own)
        for key, each in answers.settled.items():
            if wanted.get(key, each.value) != each.value:
                return OfferedPreset(wanted, each.limit, possible=False, chosen=False)
        line = preset.line_with_own if own_board and preset.line_with_own else preset.line
        return OfferedPreset(wanted, line, possible=True, chosen=position == self.position)

    def plan(self, limits: Limits) -> Plan:
        """Raises `InvalidInput` in the form's words, which have no keys."""
        seats = []
        for number, seat in enumerate(self.seats, 1):
            what = Phrase("The name for seat {number}", number=number)
            seats.append(
                seat.model_copy(update={"name": "" if seat.kind == "open" else _name(seat.name, what, limits)})
            )
        scenery = [_name(name, self.scenery.own_name, limits) for name in self.ticked] if self.scenery else []
        if self.scenery and not any(scenery):
            raise InvalidInput("", self.scenery.none_ticked)
        game, start = self.position["game"], self.position
        return Plan(game=game, seats=seats, start=start, scenery=scenery, own_dice=self.own_dice, hints=self.hints)


def settle(entered: FormInput, game: Game[State], t: Words) -> SettledInput:
    for number, seat in enumerate(entered.seats):
        if seat.look is not None:
            check_look(f"seats[{number}].look", seat.look, game)
    form, answers = game.form(t), Answers(entered.answers)
    own = None if entered.start is None else game.from_position(entered.start)
    position = form.settle(answers, own)
    seats = entered.seats[: position["options"]["players"]]
    kinds = {seat.kind for seat in seats}
    if "human" in kinds and "open" not in kinds:
        own_dice = answers.switch("own_dice", False)
    else:
        own_dice = answers.settle("own_dice", (False,), False, t("This needs people who all play at this screen."))
    asked = (
        question.scenery
        for question in (*form.basics, *form.variants)
        if question.scenery and answers.settled[question.key].value != question.picks[0].value
    )
    ticked = [key for key in game.presenter.scenery(t) if key not in entered.unticked] + entered.own_scenery
    hints = entered.answers.get("hints")
    hints = hints if isinstance(hints, bool) else None
    return SettledInput(form, own, answers, position, seats, own_dice, hints, next(asked, None), ticked)


def _name(name: str, what: Phrase, limits: Limits) -> str:
    try:
        return clean_name("", name, limits)
    except InvalidInput as error:
        raise InvalidInput("", Phrase("{what} {cause}.", what=what, cause=error.cause)) from None
