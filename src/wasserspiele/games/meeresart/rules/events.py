"""What can happen at sea, and why an action may be refused. Rescuers appear by name."""

from dataclasses import dataclass

from wasserspiele.core.errors import Refusal
from wasserspiele.core.state import Event
from wasserspiele.games.meeresart.rules.pieces import Declaration, Swim
from wasserspiele.games.meeresart.rules.routes import Route, Way
from wasserspiele.locales import N_


@dataclass(frozen=True, slots=True)
class OpeningRolled(Event):
    seat: int
    face: int


@dataclass(frozen=True, slots=True)
class OpeningTied(Event):
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Began(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Declared(Event):
    seat: int
    declaration: Declaration


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    seat: int
    declaration: Declaration
    faces: tuple[int, ...]
    bonus: int
    total: int
    """The faces and the bonus, added up."""
    obstacle: bool
    """Whether the total is the one that brings an obstacle, even if nobody is in the water to meet it."""


@dataclass(frozen=True, slots=True)
class Passed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Moved(Event):
    rescuer: str
    route: Route
    way: Way
    steps: int
    """How far the rescuer was to swim. The route is shorter if it reaches the boat before that."""
    dodged: bool
    """Whether an obstacle of the turn's own roll made it turn towards the boat."""
    owed: tuple[Swim, ...]
    """The swims that are still owed after this one."""


@dataclass(frozen=True, slots=True)
class Saved(Event):
    """A rescuer is back aboard with this many swimmers, at least one."""

    rescuer: str
    swimmers: int


@dataclass(frozen=True, slots=True)
class PickedUp(Event):
    rescuer: str
    field: str
    escorts: int
    """How many swimmers are with the rescuer afterwards."""


@dataclass(frozen=True, slots=True)
class MustMoveOn(Event):
    rescuer: str
    field: str
    partner: str | None
    """Whom the rescuer landed on: its partner from the encounter, or None for a swimmer that it has no hand for."""


@dataclass(frozen=True, slots=True)
class Met(Event):
    arriver: str
    resident: str
    field: str


@dataclass(frozen=True, slots=True)
class Cooperated(Event):
    arriver: str
    resident: str
    faces: tuple[int, ...]
    swims: tuple[Swim, Swim]
    """What the two now owe, the resident first."""


@dataclass(frozen=True, slots=True)
class Quarrelled(Event):
    arriver: str
    resident: str
    faces: tuple[int, ...]
    swims: tuple[Swim, Swim]
    """What the two now owe, the resident first."""
    obstacle: bool
    """Whether the quarrel came from the total that brings an obstacle, and not from a low one."""


@dataclass(frozen=True, slots=True)
class SetDown(Event):
    """One swimmer leaves the rescuer on `origin`, and waits on `field`."""

    rescuer: str
    origin: str
    field: str
    escorts: int
    """How many swimmers are still with the rescuer."""


@dataclass(frozen=True, slots=True)
class Won(Event):
    turns: int


class Refused(Refusal):
    ONE_DIE_AWAITED = N_("One die must be rolled now.")
    TWO_DICE_AWAITED = N_("Two dice must be rolled now.")
    DECLARATION_AWAITED = N_("First choose between going alone and going together.")
    NOBODY_ALONE = N_("All your rescuers are escorting someone, so you go together.")
    NOBODY_TOGETHER = N_("None of your rescuers is escorting anyone, so you go alone.")
    MOVE_AWAITED = N_("The dice have been rolled: it is time to move.")
    MOVE_OWED = N_("Rescuer {rescuer} must move first.")
    MUST_MOVE = N_("A rescuer in the water can move, so you may not pass.")
    NOT_YOURS = N_("That is none of your rescuers.")
    NOT_ESCORTING = N_("You chose to go together, but this rescuer escorts nobody.")
    ESCORTING = N_("You chose to go alone, but this rescuer is escorting someone.")
    ROLL_TOO_LOW = N_("Leaving the boat takes a roll of at least {launch}.")
    OBSTACLE_AT_BOAT = N_("With obstacles, a 4 lets you leave the boat only if all your rescuers are aboard.")
    NOT_FIRST_ABOARD = N_("Rescuer {rescuer} is the next to leave the boat.")
    NO_ROUTE = N_("No route of this move ends there. It can end on: {fields}.")
