"""The characters that stand for the ladder's levels wherever people meet a bot."""

from dataclasses import dataclass

from wasserspiele.bots.classes import is_class_name
from wasserspiele.bots.levels import LADDER
from wasserspiele.locales import N_, Words


@dataclass(frozen=True)
class Character:
    level: str
    """The kind of seat, such as `level3`."""
    english_name: str
    english_line: str

    @property
    def number(self) -> int:
        return LADDER[self.level]

    def name(self, t: Words) -> str:
        return t(self.english_name)

    def line(self, t: Words) -> str:
        """A sentence on what to expect."""
        return t(self.english_line)


CHARACTERS = (
    Character("level1", N_("Dawdle"), N_("Is still learning, and overlooks a lot.")),
    Character("level2", N_("Pinch"), N_("Just right for your first games.")),
    Character("level3", N_("Bobbin"), N_("Has played a few times before.")),
    Character("level4", N_("Pip"), N_("Knows a good chance on sight.")),
    Character("level5", N_("Timber"), N_("Works to a plan.")),
    Character("level6", N_("Dart"), N_("Is quick, and has a trick or two.")),
    Character("level7", N_("Sage"), N_("Thinks far ahead, and seldom slips.")),
    Character("level8", N_("Inky"), N_("Plays as well as the coach.")),
)
"""Weakest first."""

_BY_KIND = {each.level: each for each in CHARACTERS} | {
    "easy": CHARACTERS[1],
    "medium": CHARACTERS[3],
    "strong": CHARACTERS[7],
}


def character_of(kind: str | None) -> Character | None:
    """Who plays a kind of seat, if a bot does. `easy`, `medium` and `strong` get the one that is nearest in strength.

    >>> character_of("strong").level, character_of("human")
    ('level8', None)
    """
    return _BY_KIND.get(kind or "")


def is_bot(kind: str) -> bool:
    """Whether a kind of seat is one of our bots, or a custom one, which is a user's `module:Class`."""
    return kind in _BY_KIND or is_class_name(kind)


def bot_name(kind: str, t: Words) -> str:
    """What a bot is called unless somebody names it. Empty if no bot plays this kind of seat."""
    if character := character_of(kind):
        return character.name(t)
    return kind.partition(":")[2] if is_class_name(kind) else ""
