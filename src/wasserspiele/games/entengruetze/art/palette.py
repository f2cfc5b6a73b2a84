"""The colours of Entengrütze, and its pen."""

from dataclasses import dataclass

from wasserspiele.drawing.strokes import Pen

INK = "#27323c"
CREAM = "#fffaea"
ORANGE = "#ff9626"
PINK = "#ff9fb4"
GOLD = "#ffd445"

_PEN = Pen(INK, width=3, baseline=0.36)
inked = _PEN.inked
label = _PEN.label


@dataclass(frozen=True)
class Coat:
    """A colour with its lighter and darker tone."""

    main: str
    light: str
    dark: str


COATS = {
    "red": Coat("#e8453c", "#ffb3a3", "#b02a2c"),
    "green": Coat("#4cb944", "#c3eea0", "#27823a"),
    "blue": Coat("#3a66dc", "#aec8ff", "#2643a0"),
    "yellow": Coat("#ffd42e", "#fff3ad", "#e0a312"),
}

TINTS = {
    "frog": Coat("#a9c25c", "#e3ecb9", "#6b8532"),
    "duck": Coat("#b697dc", "#e2d5f2", "#7c5bab"),
    "stork": Coat("#f195b2", "#fad7e1", "#bd5478"),
    "carp": Coat("#f7a85b", "#fcdfbc", "#c26d1d"),
}
"""What belongs to a species rather than to a colour: its stones, its flag, the ground of its portrait."""
