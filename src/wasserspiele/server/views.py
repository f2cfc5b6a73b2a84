"""What the public API sends: the same for everybody, and without pictures or prose."""

from typing import Any, Literal
from weakref import WeakKeyDictionary

from pydantic import BaseModel, Field

from wasserspiele.core.record import Dice
from wasserspiele.play.stored import Kind, Level
from wasserspiele.play.table import Status, Table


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


_texts: WeakKeyDictionary[Table, str] = WeakKeyDictionary()


def view(table: Table) -> View:
    return View(
        id=table.id,
        game=table.game.name,
        version=table.version,
        status=table.status,
        actor=table.actor,
        legal_actions=table.legal_actions,
        position={"game": table.game.name, "options": table.options, **table.moment.position},
        winners=list(table.winners),
        resigned=table.setup.resigned,
        seats=[SeatView(kind=s.kind, name=s.name, look=s.look, stand_in=s.stand_in) for s in table.setup.seats],
        dice=table.dice,
        rematch=table.setup.rematch,
    )


def view_text(table: Table) -> str:
    """The view as JSON, made once for the answer and all sockets."""
    if (text := _texts.get(table)) is None:
        text = _texts[table] = view(table).model_dump_json()
    return text
