"""A table as a value: a game in progress, its seats, and the people who hold them.

`Setup` and `Moment` are stored as JSON, so their fields are part of the database's format. Add a field only with a
default, and rename one only through a migration. `Setup` also travels in the one file, so `backup/tables.py` has to
blank any new field that holds a device or a key.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, TypeVar

from pydantic import GetPydanticSchema, WrapValidator

from wasserspiele.bots.classes import is_class_name
from wasserspiele.contracts.game import Game
from wasserspiele.core.days import secret_of_day
from wasserspiele.core.dice import secret_hash
from wasserspiele.core.record import Dice
from wasserspiele.core.state import Actor, Json, State
from wasserspiele.games import game_named

T = TypeVar("T")

Level = Literal[
    "easy", "medium", "strong", "level1", "level2", "level3", "level4", "level5", "level6", "level7", "level8"
]


def _or_class_name(choices: Any) -> GetPydanticSchema:
    """Check a text against the choices, unless it looks like `module:Class`. Errors and schemas list the choices."""
    either = Annotated[choices, WrapValidator(lambda value, check: value if is_class_name(value) else check(value))]
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(either))


BotKind = Annotated[str, _or_class_name(Level)]
"""A level, or a custom bot's `module:Class`. Such a name is only a text, unless the server offers that very bot."""
Kind = Annotated[str, _or_class_name(Literal["human", "open", Level])]
Status = Literal["waiting", "playing", "over"]


@dataclass(frozen=True)
class Seat:
    look: str
    name: str = ""
    """What it is called while no person holds it. Without a name it is called after its look."""
    bot: BotKind | None = None
    """The bot that has this seat for good."""
    stand_in: Level | None = None
    """The bot that plays for now, in place of a person."""
    weakened: bool = False
    """Whether `easy` made the latest choice in place of the seat's bot."""


@dataclass(frozen=True)
class Person:
    """Somebody who holds a seat, or once did. People at one screen share a device."""

    name: str
    devices: tuple[str, ...]
    seat: int
    since: int = 0
    """The table's version when they sat down."""
    until: int | None = None
    """The table's version when they left or resigned. None while they hold the seat."""
    resigned: bool = False


@dataclass(frozen=True)
class Takeback:
    """A seat's request to take back the log's entry `entry`, and all after it. It is kept to tell how it ended."""

    seat: int
    entry: int
    action: str
    waiting: tuple[int, ...]
    """The seats that have yet to agree."""
    declined_by: int | None = None
    lapsed: bool = False
    """Whether play went on before everyone had answered."""

    @property
    def is_open(self) -> bool:
        return self.declined_by is None and not self.lapsed


@dataclass(frozen=True)
class Link:
    """A private link that brings a seat to another device. With no `seat` it brings all that its giver has."""

    giver: str
    seat: int | None
    key: str
    """Hashed."""
    expires: float


@dataclass(frozen=True)
class Mark:
    """A person's choice that might be taken back."""

    seat: int | None
    """None for a roll that was entered."""
    entry: int
    action: str
    rolls: int
    """How many rolls came before it."""


@dataclass(frozen=True)
class Moment:
    """All that a takeback restores. Each choice's log entry keeps the one before it, so none reads the whole log."""

    position: Json
    """Without the game and its options, which may hold a whole board."""
    ply: int = 0
    """How many actions, rolls included, lead here from the start."""
    rolls: int = 0
    marks: tuple[Mark, ...] = ()
    """The latest choice of each seat, oldest first."""
    identities: tuple[int, ...] = ()
    """The state's, which its position leaves out."""
    waiting_since: int = 0
    """How many rolls came before the latest action of a person."""

    def state(self, game: Game[State], options: Json) -> State:
        return state_at(game, options, self.position).with_identities(self.identities)


@dataclass(frozen=True, kw_only=True)
class Setup:
    """All about a table that is not the game."""

    seats: tuple[Seat, ...]
    people: tuple[Person, ...] = ()
    """In the order in which they came. Nobody is removed, since the log names people by their place here."""
    hosts: tuple[str, ...]
    """The devices that may invite, free seats and delete the table."""
    invitation: str
    shared: bool
    """Whether it was ever open to people on other devices. From then on no roll is taken back."""
    hints: bool
    easy_meanwhile: bool = False
    """Whether `easy` moves for the other bots while their engine is not ready. Otherwise the table waits."""
    scenery: tuple[str, ...] = ()
    imported_rolls: int = 0
    undone_rolls: int = 0
    takeback: Takeback | None = None
    links: tuple[Link, ...] = ()
    resigned: int | None = None
    """The seat whose resignation ended the game."""
    rematch: str | None = None
    receipts: tuple[str, ...] = ()
    """One for each of the latest commands, so that a command that comes again is known."""
    imported_actions: int = 0
    """How many of the first actions were taken over from a record."""
    hinted: tuple[int, ...] = ()
    """The seats that were given a hint."""
    advised: tuple[tuple[int, str], ...] = ()
    """The latest hints, each as the ply at which it was given and its action. A review never blames these."""
    seconds: float = 0
    """The time at play, without long pauses."""
    ended: float | None = None
    """When the game ended, if the table has changed since."""
    logged: str = ""
    logged_version: int = 0
    """The game's key in its members' logbooks, and the table's version when it was entered there."""
    origin: str = ""
    """For a table that was restored from a file, the id of the table at which the game began."""
    secret_is_out: bool = False
    """Whether the secret has been in a saved file."""
    day: str = ""
    """For a day's challenge, the date that the secret follows from."""


@dataclass(frozen=True, kw_only=True)
class Table(Setup):
    """It holds secrets. A viewer gets a `View` of it."""

    id: str
    options: Json
    start_position: Json
    secret: str | None
    """All rolls follow from it. None where people roll their own dice."""
    moment: Moment
    state: State
    """The state at `moment`."""
    version: int = 0
    """Counts the log's entries."""
    revision: int = 0
    """Counts every change, to seats and requests too."""
    changed: float = 0.0

    @property
    def game(self) -> Game[State]:
        return game_named(self.state.game)

    @property
    def start(self) -> State:
        return state_at(self.game, self.options, self.start_position)

    @cached_property
    def actor(self) -> Actor:
        """The state's actor, unless a resignation has ended the game."""
        return self.state.actor if self.resigned is None else None

    @cached_property
    def legal_actions(self) -> list[str]:
        return [] if self.actor is None else self.state.legal_actions()

    @property
    def winners(self) -> tuple[int, ...]:
        if self.resigned is None:
            return self.state.winners
        return tuple(seat for seat in range(len(self.seats)) if seat != self.resigned)

    @cached_property
    def status(self) -> Status:
        """While a table is `waiting` for someone to take an open seat, the others may already play up to its turn."""
        if self.actor is None:
            return "over"
        return "waiting" if any(not self.seats[seat].stand_in for seat in self.open_seats) else "playing"

    @property
    def ended_at(self) -> float:
        """Of a game that is over."""
        return self.changed if self.ended is None else self.ended

    @property
    def is_logged(self) -> bool:
        return bool(self.logged) and self.logged_version == self.version

    @property
    def own_dice(self) -> bool:
        return self.secret is None

    @cached_property
    def dice(self) -> Dice:
        """What anyone may know of the dice."""
        return Dice(
            source="entered" if self.own_dice else "seeded",
            imported=self.imported_rolls,
            undone=self.undone_rolls,
            hash=self.secret and secret_hash(self.secret),
            secret=self.secret if self.actor is None else None,
            public=True if self.day and self.secret == secret_of_day(self.day) else None,
        )

    @cached_property
    def holders(self) -> dict[int, Person]:
        """Who holds each seat now. Open seats and those of bots are missing."""
        return {person.seat: person for person in self.people if person.until is None}

    @cached_property
    def members(self) -> set[str]:
        """The devices that take part: those of hosts, of holders, and of people who have resigned."""
        people = (person for person in self.people if person.until is None or person.resigned)
        return {*self.hosts, *(device for person in people for device in person.devices)}

    @cached_property
    def open_seats(self) -> list[int]:
        return [seat for seat in range(len(self.seats)) if self.kind(seat) == "open"]

    def kind(self, seat: int) -> Kind:
        return self.seats[seat].bot or ("human" if seat in self.holders else "open")

    def seats_of(self, device: str) -> list[int]:
        return sorted(seat for seat, person in self.holders.items() if device in person.devices)

    def bot_at(self, seat: int) -> BotKind | None:
        """The bot that decides for a seat, if no person does."""
        return self.seats[seat].bot or self.seats[seat].stand_in

    @property
    def bot_due(self) -> BotKind | None:
        """The bot that is to decide now."""
        return self.bot_at(self.actor) if isinstance(self.actor, int) else None

    @property
    def waits_for_people(self) -> bool:
        """False if bots play every seat. Such a table runs only while somebody watches it."""
        return not all(self.bot_at(seat) for seat in range(len(self.seats)))

    @property
    def rolls_waited(self) -> int:
        """For how many rolls the people at the table have had nothing to do."""
        return self.moment.rolls - self.moment.waiting_since if self.waits_for_people else 0


def bare_position(state: State) -> Json:
    """A position as a table keeps it."""
    return {key: value for key, value in state.position().items() if key not in ("game", "options")}


def state_at(game: Game[State], options: Json, position: Json) -> State:
    """The state at a bare position."""
    return game.from_position({**position, "game": game.name, "options": options})


def with_entry(entries: tuple[T, ...], index: int, entry: T) -> tuple[T, ...]:
    return (*entries[:index], entry, *entries[index + 1 :])
