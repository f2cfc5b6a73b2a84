"""What lies beside the board: the boat's deck, which has room for everybody, and a logbook to count turns in."""

from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, box, line, shape
from wasserspiele.drawing.svg import Svg, el
from wasserspiele.games.meeresart.art.effects import heart
from wasserspiele.games.meeresart.art.figures import blanket, lifebuoy
from wasserspiele.games.meeresart.art.palette import CORAL, CREAM, NAVY, SAND, WOOD, inked, label
from wasserspiele.locales import Words

_HULL = "M10 0H116Q164 2 186 43Q164 84 116 86H10Q0 86 0 76V10Q0 0 10 0z"
_RAIL = "M10 2H116Q162 4 183.5 43Q162 82 116 84H10Q2 84 2 76V10Q2 2 10 2z"
_PLANKS = "M11 4.5H116Q160 6.5 180.3 43Q160 79.5 116 81.5H11Q4.5 81.5 4.5 75V11Q4.5 4.5 11 4.5z"
_SHELTER = "M96 9H116Q148 10.5 166 34Q171 43 166 52Q148 75.5 116 77H96Q92 77 92 73V13Q92 9 96 9z"


def deck(t: Words) -> Svg:
    """The boat's deck from above, 186 by 86."""
    seams = "".join(f"M4.5 {y}H92" for y in range(13, 80, 10))
    joints = "".join(f"M{x + y % 20 * 1.3:g} {y}v10" for y in range(13, 70, 10) for x in (14, 42, 70))
    return el(
        "g",
        inked(shape(_HULL, NAVY), shape(_RAIL, CORAL), shape(_PLANKS, SAND), width=0.35),
        line(seams + joints, WOOD, 0.2),
        inked(shape(_SHELTER, CREAM), box(28, 37.5, 40, 11, CREAM, 5.5), width=0.35),
        label(t.within("kit", "Crew"), 48, 43, 6, NAVY),
        label(t.within("kit", "Safe aboard"), 128, 47, 6, NAVY),
        inked(heart(128, 36.5, 1.1), width=0.35),
        (at(x, y, lifebuoy(), scale=0.55) for x, y in ((13, 13), (13, 73))),
        (at(101 + 11 * n, y, blanket(n + shift), scale=0.8) for n in range(3) for y, shift in ((10, 0), (66, 3))),
        craft.cut(_HULL),
    )


def logbook(t: Words) -> Svg:
    """A table to count turns in, 186 by 46."""
    columns = (
        (0, t.within("kit", "Day")),
        (24, t("Who was aboard?")),
        (72, t("A stroke for each turn")),
        (166, t.within("kit", "Turns")),
    )
    rules = "".join(f"M0 {y}H186" for y in range(6, 46, 10)) + "".join(f"M{x} 0V46" for x, _ in columns[1:])
    return el(
        "g",
        box(0, 0, 186, 6, "#d9f1f4", class_="shade"),
        line(rules, "#7fa9bb", 0.2),
        (craft.caption(title, x + 2, 3, 3, "start", bold=True) for x, title in columns),
        craft.cut(craft.rectangle(0, 0, 186, 46)),
    )
