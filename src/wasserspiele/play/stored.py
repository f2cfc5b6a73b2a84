"""The JSON in a table's row. Stored tables must keep opening: add fields with defaults, and never rename one."""

from typing import Any, Literal

from pydantic import BaseModel

Level = Literal["easy", "medium", "strong"]
Kind = Literal["human", "open", "easy", "medium", "strong"]


class Seat(BaseModel):
    kind: Kind
    name: str = ""
    """Empty if nobody has named it: it is then called after its look, in each viewer's language."""
    look: str
    stand_in: Level | None = None
    """The bot that plays a human or open seat for now."""
    holders: list[str] = []

    @property
    def bot(self) -> Level | None:
        """The level that decides for this seat, if no person does."""
        return self.stand_in if self.kind == "human" or self.kind == "open" else self.kind


class Takeback(BaseModel):
    """A request to take back the log's entry `entry`, and all after it. Any new entry ends the request."""

    seat: int
    entry: int
    action: str
    waiting: list[int]
    """The seats that have yet to agree."""


class SeatLink(BaseModel):
    """A way for another device to take up what `giver` holds: one seat, or (None) all, and the host's role too."""

    giver: str
    seat: int | None
    key: str
    """Hashed."""
    expires: float


class Setup(BaseModel):
    """All about a table that is not the game."""

    seats: list[Seat]
    hosts: list[str]
    invitation: str
    shared: bool
    """Whether it was ever open to people on other devices. From then on no roll is taken back."""
    hints: bool
    scenery: list[str] = []
    imported_rolls: int = 0
    undone_rolls: int = 0
    takeback: Takeback | None = None
    links: list[SeatLink] = []
    resigned: int | None = None
    """The seat whose resignation ended the game."""
    rematch: str | None = None

    @property
    def members(self) -> set[str]:
        return {*self.hosts, *(holder for seat in self.seats for holder in seat.holders)}


class Mark(BaseModel):
    """A person's choice that might be taken back."""

    seat: int | None
    """None for a roll that was entered."""
    entry: int
    action: str
    rolls: int


class Moment(BaseModel):
    """All that a takeback restores. Each choice's log entry keeps the one before it, so none reads the whole log."""

    position: dict[str, Any]
    ply: int = 0
    rolls: int = 0
    marks: list[Mark] = []
    """The latest choice of each seat, oldest first."""
