"""How a game is taught: its rules text, for the page and for paper, and its tutorial."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from wasserspiele.core.state import State
from wasserspiele.drawing.svg import Svg
from wasserspiele.locales import Words

Origin = Literal["source", "second", "ours"]
"""Where a rule is stated: in the game's main source, in a second one, or nowhere, so that we decided it."""


@dataclass(frozen=True)
class Sentence:
    """One or a few sentences with the same origin. The origin is None if they state no rule."""

    text: str
    origin: Origin | None = None


@dataclass(frozen=True)
class Paragraph:
    sentences: tuple[Sentence, ...]
    lead: str = ""
    """A few words set in bold at its start."""


@dataclass(frozen=True)
class Figure:
    picture: Svg
    caption: str


@dataclass(frozen=True)
class Section:
    title: str
    blocks: tuple[Paragraph | Figure, ...]


@dataclass(frozen=True)
class Rulebook:
    """The rules text. `paragraph`, `stated`, `second_source` and `decided` help to write it."""

    intro: str
    sections: tuple[Section, ...]
    origins: Mapping[Origin, str]
    """The legend: an explanation of each origin that this book uses."""
    credits: tuple[str, ...]
    aid: tuple[Section, ...]
    """The player aid: the game on one page."""


@dataclass(frozen=True)
class Lesson:
    """One decision in a tutorial. The learner acts in `state`, for whichever seat that is."""

    title: str
    state: State
    task: str
    answers: Mapping[str, tuple[str, ...]]
    """The actions that solve it, each with the rolls and replies that then play themselves."""
    nudge: str
    """Said after any other action, which is not played."""
    moral: str
    """Said when it is solved."""
    dice: tuple[int, ...] = ()
    """The roll that the decision is about."""
    picture: Svg | None = None
    """The lesson's rule without words, as a whole picture that is about five times as wide as high."""
    unaided: bool = False
    """The learner tries first. The hand that shows the answer comes only after a while, or after a wrong move."""


def stated(text: str) -> Sentence:
    """A rule that the game's main source states."""
    return Sentence(text, "source")


def second_source(text: str) -> Sentence:
    """A rule that only a second source states."""
    return Sentence(text, "second")


def decided(text: str) -> Sentence:
    """A rule that we decided, because no source settles it."""
    return Sentence(text, "ours")


def paragraph(lead: str, *sentences: Sentence | str) -> Paragraph:
    """Sentences after a few words in bold. Plain strings are sentences that state no rule."""
    return Paragraph(tuple(Sentence(each) if isinstance(each, str) else each for each in sentences), lead)


def chosen_variants(titles: Sequence[str], t: Words) -> str:
    """For the introduction of a kit's rules. It is empty if the kit is for the basic game."""
    names = t.join(t("“{title}”", title=title) for title in titles)
    return names and t("This kit was made for {variants}. The player aid is written for that.", variants=names)
