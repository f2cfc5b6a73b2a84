"""What the public API takes and sends. A view is the same for everybody, and has neither pictures nor prose."""

from typing import Any, Literal

from pydantic import BaseModel, Field

from wasserspiele.core.record import Dice
from wasserspiele.core.validation import Model
from wasserspiele.games import GAMES
from wasserspiele.play import view as play
from wasserspiele.play.table import Kind, Level, Status


class NewTable(Model):
    game: str = Field(json_schema_extra={"enum": list(GAMES)})
    seats: list[Kind] = Field(min_length=1, max_length=16)
    options: dict[str, Any] | None = None
    start: dict[str, Any] | None = None


class Action(Model):
    version: int
    action: str


class Claim(Model):
    invitation: str
    seat: int | None = None
    name: str = ""
    look: str | None = None


class SeatView(BaseModel):
    kind: Kind
    name: str
    look: str
    stand_in: Level | None


class View(BaseModel):
    id: str
    game: str
    version: int
    status: Status
    actor: int | Literal["chance"] | None
    legal_actions: list[str]
    position: dict[str, Any]
    winners: list[int]
    resigned: int | None
    seats: list[SeatView]
    dice: Dice
    rematch: str | None


class Created(View):
    token: str = Field(description="Makes its holder the host, and the player of every human seat.")
    invitation: str | None = Field(description="The key with which others take an open seat.")


class Seated(View):
    token: str
    seat: int


class Problem(BaseModel):
    error: str
    message: str


class ProblemWithView(Problem):
    view: View


def public(view: play.View) -> View:
    return View(
        id=view.id,
        game=view.game.name,
        version=view.version,
        status=view.status,
        actor=view.actor,
        legal_actions=view.legal_actions,
        position=view.position,
        winners=list(view.winners),
        resigned=view.resigned,
        seats=[SeatView(kind=seat.kind, name=seat.name, look=seat.look, stand_in=seat.stand_in) for seat in view.seats],
        dice=view.dice,
        rematch=view.rematch,
    )
