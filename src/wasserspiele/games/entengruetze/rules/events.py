"""What can happen in the pond, and why an action may be refused."""

from dataclasses import dataclass

from wasserspiele.core.errors import Refusal
from wasserspiele.core.state import Event
from wasserspiele.games.entengruetze.rules.pond import Animal, Colour, Field
from wasserspiele.locales import N_


@dataclass(frozen=True, slots=True)
class FoodPlaced(Event):
    colour: Colour
    field: Field


@dataclass(frozen=True, slots=True)
class Passed(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Stepped(Event):
    animal: Animal
    origin: Field
    target: Field
    raised: Colour
    """The colour that grew on the discs of the animal's seat."""


@dataclass(frozen=True, slots=True)
class GoalNeared(Event):
    """With `each_step="goal"`, a step brings the seat's goal stone one field nearer."""

    seat: int
    goal: int


@dataclass(frozen=True, slots=True)
class MarkerSlipped(Event):
    """With `each_step="marker"`, a step sets the seat's marker one field back."""

    seat: int
    marker: int


@dataclass(frozen=True, slots=True)
class Tussled(Event):
    field: Field
    stronger: Animal
    weaker: Animal
    strengths: tuple[int, int]
    """The strength of the stronger animal, then that of the weaker."""


@dataclass(frozen=True, slots=True)
class Driven(Event):
    animal: Animal
    origin: Field
    target: Field
    by: Animal
    raised: Colour
    """The colour that grew on the discs of the driven animal's seat."""
    length: int
    """How many fields the animal was driven."""


@dataclass(frozen=True, slots=True)
class Ate(Event):
    animal: Animal
    field: Field
    values: tuple[int, int]
    """What the seat's discs show for the animal's colour, and for the opposite colour."""
    worth: int
    """The first value minus the second."""
    moved: int
    """How far the marker went. That differs from the worth if the marker was stopped at the start."""
    marker: int
    """Where the marker is afterwards."""


@dataclass(frozen=True, slots=True)
class Won(Event):
    seat: int


class Refused(Refusal):
    FOOD_AWAITED = N_("Food must be placed first.")
    OTHER_FOOD = N_("Another food is next: missing food is placed in the order red, green, blue, yellow.")
    FOOD_ON_RIM = N_("Food never lands on the rim of the pond.")
    FIELD_TAKEN = N_("An animal or other food is already there. Roll again.")
    STEP_AWAITED = N_("It is time to step: no food is missing and no tussle is open.")
    CAN_STEP = N_("Only a seat without any legal step may pass.")
    NO_OWN_ANIMAL = N_("No animal of the seat on turn stands there.")
    NOT_ADJACENT = N_("A step goes to the next field up, down, left or right.")
    EQUAL_STRENGTH = N_("Both animals would have strength {strength}, and equals may not tussle.")
    DRIVE_AWAITED = N_("The weaker animal of the tussle must be driven away first.")
    NOT_IN_LINE = N_("A drive goes along the row or the column, by at least one field.")
    ANIMAL_THERE = N_("A drive must end on a field without an animal.")
