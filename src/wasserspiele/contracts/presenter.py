"""What a game supplies to be shown and played. The page knows no rules: it acts out this data.

A part is an element of a picture that has an id, and a scene gives each part's pose.
Points are in the units of the board's picture. Every text is plain, and already in the viewer's language.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from wasserspiele.core.cast import Cast
from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Box, Point, Scene, Svg, document
from wasserspiele.locales import Words

S = TypeVar("S", bound=State)

Tone = Literal["plain", "good", "bad", "clash"]
Sound = Literal["step", "dice", "splash", "good", "bad", "clash", "win"]


@dataclass(frozen=True)
class Travel:
    """Parts that move along a route. It stays marked on the board until the next one."""

    parts: tuple[str, ...]
    route: tuple[Point, ...]
    """From the start to the end, both included."""
    counted: bool = False
    """Count the steps out, with a number on each field."""


@dataclass(frozen=True)
class Beat:
    """One moment of an action. The page shows the dice, then the travel, then the poses and the flash."""

    text: str = ""
    """For the log, the caption and the screen reader."""
    seat: int | None = None
    dice: tuple[int, ...] = ()
    travel: Travel | None = None
    poses: Scene = field(default_factory=dict)
    """The parts that change. After an action's last beat the page takes up the whole scene anyway."""
    flash: Svg | None = None
    """Elements in the board's units that appear on it and fade: a splash, a "+8"."""
    picture: Svg | None = None
    """A whole, roughly square picture. It makes the beat a card over the board, with time to read the text."""
    sound: Sound | None = None
    keeps_dice: bool = False
    """The dice stay at the seat until it rolls again, so that the rolls of several seats can be compared."""


@dataclass(frozen=True)
class BoardMove:
    """A choice that is made on the board: first a piece is picked, and then a field."""

    piece: str
    """The id of the part to pick first."""
    name: str
    """The piece in words, for its button: "red frog on 0/2"."""
    picture: Svg
    """The piece as a small whole picture, for its button."""
    route: tuple[Point, ...]
    """From the piece to the field to pick, both included."""
    counted: bool = False
    along: tuple[str, ...] = ()
    """The ids of other parts that go with the piece while it is dragged."""


@dataclass(frozen=True)
class Choice:
    """An action as the deciding player is offered it: a move on the board, or else a button."""

    action: str
    label: str
    move: BoardMove | None = None
    notes: tuple[str, ...] = ()
    """What would happen, in a few short sentences. A phone has room for about 110 characters."""
    tone: Tone = "plain"
    tag: str = ""
    """Up to three characters for the field's marker: "+8"."""
    picture: Svg | None = None
    """A small whole picture for the button, or for the field's marker."""
    poses: Scene = field(default_factory=dict)
    """How other parts would change, shown during the preview: turned discs, say."""
    refused: bool = False
    """Shown, but not legal: the notes say why."""
    phrase: str = ""
    """The whole action as an infinitive that can follow "Better: ", such as "move the blue frog left to 1/5"."""


@dataclass(frozen=True)
class Place:
    """A field that players can point at."""

    name: str
    at: Point


@dataclass(frozen=True)
class Standing:
    """How a seat is doing: a large figure with a word or two, and a warning if there is cause."""

    figure: str
    caption: str
    alert: str = ""


@dataclass(frozen=True)
class Ending:
    headline: str
    line: str
    picture: Svg
    figures: tuple[tuple[str, str], ...]
    """The game's story: a few numbers, each with its caption."""


class Presenter(ABC, Generic[S]):
    """Pictures are whole SVG documents with presentation attributes and classes, and no `style`.

    The board and the gauges share one page, so their ids differ. Other pictures may appear many times: they use no
    ids and refer to none. The page also loads the game's stylesheet, `view/style.css`.
    """

    @abstractmethod
    def look_name(self, look: str, t: Words) -> str:
        """What a species or colour is called in the form."""

    def seat_name(self, look: str, t: Words) -> str:
        """What a seat with this look is called when nobody has named it."""
        return self.look_name(look, t)

    @abstractmethod
    def portrait(self, look: str) -> Svg:
        """A square picture that stands for a seat."""

    def colour(self, look: str) -> str:
        """The colour of a seat's rings in a children's game, as `#rrggbb`."""
        return "#ffcb3d"

    @abstractmethod
    def board(self, state: S, cast: Cast, t: Words) -> Svg:
        """The board as it looks in this state. It holds `UNDERLAY`, a `<desc>`, and every part that any scene names."""

    def reach(self, state: S) -> float:
        """The radius of a field. It matters only if choices or beats have routes on the board."""
        return 1

    def large_fields(self, state: S) -> list[Box]:
        """Fields that are larger than the radius says. A click anywhere in such a box means what is in it."""
        return []

    def gauge(self, state: S, seat: int, cast: Cast, t: Words) -> Svg:
        """A picture of what lies before a seat, twice as wide as high. Scenes may name its parts."""
        return document((0, 0, 2, 1))

    @abstractmethod
    def scene(self, state: S, cast: Cast) -> Scene:
        """The pose of every moving part of the board and the gauges."""

    @abstractmethod
    def describe(self, state: S, cast: Cast, t: Words) -> list[str]:
        """The whole position in sentences."""

    @abstractmethod
    def prompt(self, state: S, cast: Cast, t: Words) -> str:
        """Who must decide or roll what, in at most about 70 characters."""

    @abstractmethod
    def standings(self, state: S, cast: Cast, t: Words) -> list[Standing]: ...

    @abstractmethod
    def choices(self, state: S, cast: Cast, t: Words) -> list[Choice]:
        """One for each legal action of the acting seat, and refused ones that a player would try."""

    def forced(self, state: S) -> str | None:
        """The action that the page plays by itself, because asking for it would be a pointless click."""
        return None

    def is_for_children(self, state: S) -> bool:
        """Whether this is a children's game: one tap moves, and the ending compares nobody with bots.

        The answer must follow from the options, so that it holds for the whole game and for every copy of it.
        """
        return False

    def obvious(self, state: S) -> list[str]:
        """What a children's game offers the acting seat first: one button's action, or moves of one piece.

        The other actions stay within reach. Whoever takes only these must come to the end of the game.
        """
        return []

    @abstractmethod
    def beats(self, state: S, action: str, cast: Cast, t: Words) -> list[Beat]:
        """How the action, applied to `state`, is acted out."""

    def log_beats(self, state: S, action: str, cast: Cast, t: Words) -> list[Beat]:
        """Like `beats`, for the log, which reads only their text, seat, dice and travel. A game may save the rest."""
        return self.beats(state, action, cast, t)

    def roller(self, state: S) -> int | None:
        """The seat that throws the dice now, if the roll is one seat's."""
        return None

    def ending(self, start: S, actions: Sequence[str], cast: Cast, t: Words) -> Ending:
        """The end of a game. If the actions stop short of it, as after a resignation, only the figures are shown."""
        last = start
        for action in actions:
            last = last.apply(action)
        names = t.join(cast.names[seat] for seat in last.winners)
        headline = t.plural("{names} has won!", "{names} have won!", len(last.winners), names=names)
        return Ending(headline, "", self.portrait(cast.looks[min(last.winners, default=0)]), ())

    @abstractmethod
    def showcase(self) -> S:
        """A lively position from the middle of a game, for the start page."""

    def default_cast(self, looks: Sequence[str], t: Words) -> Cast:
        """Seats with these looks, which nobody has named."""
        return Cast(tuple(self.seat_name(look, t) for look in looks), tuple(looks))

    def picture(self, state: S, cast: Cast, t: Words) -> Svg:
        """The state as a still picture that needs no page around it, for notebooks."""
        return self.board(state, cast, t)

    def places(self, state: S, t: Words) -> list[Place]:
        """The fields that team-mates may point at. A game between rivals has no such fields."""
        return []

    def scenery(self, t: Words) -> dict[str, str]:
        """The names of what a table can tick for `Cast.scenery`, by key."""
        return {}

    def layers(self, t: Words) -> dict[str, str]:
        """Parts of the board that a viewer can hide: their names by class."""
        return {}
