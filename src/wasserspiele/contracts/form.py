"""What a game asks before it begins. The form's page knows no rules: it shows these questions, and sends the answers.

To settle a question is to decide its value: the answer if it is allowed, and otherwise the closest that is.
Every text is plain, and already in the viewer's language.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import Svg
from wasserspiele.locales import Phrase, Words

Value = bool | int | str
V = TypeVar("V", bool, int, str)

OWN = "own"
"""The value of the pick that stands for the board from the editor, where a question offers others beside it."""


@dataclass(frozen=True)
class Pick:
    """One of the answers that a question offers."""

    value: Value
    label: str
    note: str = ""
    picture: Svg | None = None
    """A whole picture."""
    summary: str = ""
    """What the form's summary calls this answer, if the question's title and the label would be long or unclear."""


@dataclass(frozen=True)
class Scenery:
    """Things that a table can tick for `Cast.scenery`. They are hidden while the question's first pick is chosen."""

    title: str
    own: str
    """The label of the field for a name of the table's own."""
    own_name: Phrase
    """What an error message calls such a name. It starts a sentence."""
    none_ticked: Phrase
    """The error message for a table that has neither ticked nor named anything."""
    pictures: Mapping[str, Svg]
    """A picture for each key of `Presenter.scenery`. The one under "" serves for all names of the table's own."""


@dataclass(frozen=True)
class Question:
    """A `switch` is true or false. A `number` offers its picks as short cuts. `seats` is a number for each seat."""

    key: str
    kind: Literal["switch", "pick", "number", "seats"]
    title: str
    line: str
    picks: tuple[Pick, ...] = ()
    lang: str | None = None
    """The title's language, if that is not the viewer's."""
    scenery: Scenery | None = None

    def worded(self, answer: Value, t: Words) -> str:
        """The answer in a few words that need no question beside them."""
        if self.kind == "switch":
            return self.title if answer else t("Without “{question}”", question=self.title)
        pick = next((each for each in self.picks if each.value == answer), Pick(answer, str(answer)))
        return pick.summary or f"{self.title}: {answer if self.kind == 'number' else pick.label}"


@dataclass(frozen=True)
class Preset:
    """A whole set-up that one click gives. It replaces all answers but the number of players and an own board."""

    title: str
    line: str
    answers: Mapping[str, Value]
    line_with_own: str = ""
    """Replaces `line` if that names a board, and the editor has handed over another."""
    players: int | None = None
    """The only number of players that can choose it. Its `line` should say so."""
    lang: str | None = "de"
    """The title's language, if that is not the viewer's."""


@dataclass(frozen=True)
class QuickStart:
    """A game that the start page offers, without the form."""

    label: str
    line: str
    seats: tuple[str, ...]
    """Each is `human` or a bot's level."""
    answers: Mapping[str, Value] = field(default_factory=dict)
    small: int = 0
    """So many seats, from the first on, are pictured smaller: children, beside a grown-up."""


@dataclass(frozen=True)
class ChildrensStarts:
    """Games for children, which the start page offers behind one picture. Each is shown by its seats' portraits."""

    picture: Svg
    """A small, square, whole picture."""
    label: str
    question: str
    line: str
    starts: tuple[QuickStart, ...]


@dataclass(frozen=True)
class Settled:
    """The value that a question has been given, and the values that it could have."""

    value: Value
    allowed: Sequence[Value]
    limit: str
    """The reason, if fewer values are allowed than the question offers."""


class Answers:
    """What people have answered so far. Questions depend on each other, so each is settled within what is left.

    >>> answers = Answers({"figures": 5})
    >>> answers.settle("figures", range(1, 4), 2), answers.settle("lifebuoy", (False, True), False)
    (3, False)
    """

    def __init__(self, given: Mapping[str, Value]) -> None:
        self._given = given
        self.settled: dict[str, Settled] = {}

    def settle(self, key: str, allowed: Sequence[V], usual: V, limit: str = "") -> V:
        """The answer, or else the usual value. If that is not allowed, the nearest number or the first that is."""
        given = self._given.get(key)
        value = given if isinstance(given, type(usual)) and type(given) is type(usual) else usual
        if value not in allowed:
            asked = value
            value = min(allowed, key=lambda each: abs(int(each) - asked)) if isinstance(asked, int) else allowed[0]
        self.settled[key] = Settled(value, allowed, limit)
        return value

    def switch(self, key: str, usual: bool) -> bool:
        return self.settle(key, (False, True), usual)


@dataclass(frozen=True)
class Form:
    pitch: str
    """The game in a sentence or two."""
    quick: tuple[QuickStart, ...]
    """Games to start with one click. The first is for a newcomer."""
    settle: Callable[[Answers, Any], Json]
    """Gives the position to start from. Its second argument is the state that the editor handed over, or None.

    It settles `players` and every question. Seat n's answer to a question of kind `seats` has the key `key.n`.
    """
    for_children: ChildrensStarts | None = None
    presets: tuple[Preset, ...] = ()
    basics: tuple[Question, ...] = ()
    variants: tuple[Question, ...] = ()
    editor_link: str = ""
    """The text of the link to the game's editor, if it has one."""
    handed_over: str = ""
    """Said when the editor has handed over a start."""
    answers_for: Callable[[Any], Mapping[str, Value]] = lambda start: {}
    """The answers that lead to a state's options. It need not give those that have an option's own key and value."""


def plain_form(game: str, players: range, t: Words) -> Form:
    """The form of a game that asks only for the number of players. Its options must have the key `players`."""
    usual = max(players[0], min(2, players[-1]))

    def settle(answers: Answers, own: object) -> Json:
        return {"game": game, "options": {"players": answers.settle("players", players, usual)}}

    bots: list[Literal["easy"]] = ["easy" for _ in range(usual - 1)]
    line = t.plural("With {n} easy bot", "With {n} easy bots", len(bots)) if bots else ""
    return Form(pitch="", quick=(QuickStart(t("Play now"), line, ("human", *bots)),), settle=settle)
