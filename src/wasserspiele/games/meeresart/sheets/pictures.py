"""The title picture, and the steps of assembly with their pictures."""

from collections.abc import Sequence

from wasserspiele.contracts.sheets import Step
from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, box, shade
from wasserspiele.drawing.svg import Pose, Svg, document, el, num
from wasserspiele.games.meeresart.art import wildlife
from wasserspiele.games.meeresart.art.boat import benches, berths, boat
from wasserspiele.games.meeresart.art.figures import in_water, rescuer, saved, swimmer
from wasserspiele.games.meeresart.art.looks import LOOKS
from wasserspiele.games.meeresart.art.palette import CORAL, SAND, WHITE
from wasserspiele.games.meeresart.art.sea import field, sea
from wasserspiele.games.meeresart.sheets.deck import deck
from wasserspiele.games.meeresart.sheets.pieces import DIAMETER, HEIGHT, LENGTH, column, rescuer_strip, swimmer_strip
from wasserspiele.locales import Words


def title_picture(looks: Sequence[str]) -> Svg:
    """The first two colours are in the water, and the next three aboard."""
    half = 50
    crew = zip(looks[2:5], berths(3, 1, half), strict=True)
    return document(
        (0, -28, 240, 136),
        shade(box(0, -28, 240, 29, "#cdeefa")),
        sea((0, -4, 240, 112), horizon=30),
        (at(x, y, wildlife.gull()) for x, y in ((150, 8), (168, -6), (96, -14))),
        at(176, 92, wildlife.turtle(), scale=0.5),
        at(
            66,
            42,
            boat(half),
            (
                at(pose.x, pose.y, saved(n, cheering=n == 1), scale=pose.scale)
                for n, pose in enumerate(benches(3, half))
            ),
            (at(pose.x, pose.y, rescuer(look, arms="waving"), scale=pose.scale) for look, (pose,) in crew),
        ),
        at(141, 58, in_water(looks[0], 0, escorts=1), scale=1.15),
        at(184, 48, in_water(looks[1], 2, arms="waving"), scale=1.1),
        at(217, 61, swimmer(6), scale=1.2),
        at(52, 84, wildlife.shoal(), scale=0.55),
    )


def steps(t: Words) -> tuple[Step, ...]:
    return (
        Step(
            t("Colour in"),
            t(
                "If your kit is in black and white, give the five figures of each pattern one colour. "
                "Paint the sea too, but let the paths and numbers show."
            ),
            _colouring(),
        ),
        Step(
            t("Cut out"),
            t("Cut out each strip along its thick line, and leave the grey tab on it. Cut out the deck as well."),
            craft.step_picture(
                at(9, 3.5, column([rescuer_strip("blue", number) for number in (0, 1)]), scale=0.66),
                craft.scissors(Pose(48, 18, 180)),
            ),
        ),
        Step(
            t("Roll and glue"),
            t(
                "Curl each strip around a pen, picture outside. Put glue on the tab, "
                "and lay the other end on top so that it just hides the grey."
            ),
            _rolling(),
        ),
        Step(
            t("All aboard"),
            t(
                "Lay the deck beside the board: whoever is in the boat stands there. On the large numbers go "
                "the people in the water, or figures of colours that nobody plays."
            ),
            craft.step_picture(
                el("g", deck(t), transform="translate(3 17) scale(.29 .19)"),
                at(12, 24, _tube("green", 1), scale=0.62),
                at(22, 29, _tube("orange", 0), scale=0.62),
                at(44, 24, _tube(None, 4), scale=0.62),
            ),
        ),
        Step(
            t("Side by side"),
            t(
                "When you pick someone up, put your figure on the field and them right beside it. "
                "Move the two together. Count your turns in the logbook if you like."
            ),
            craft.step_picture(
                el("g", field((0, 0), 9.5), transform="translate(22 28) scale(1 .45)"),
                el("g", field((0, 0), 9.5), transform="translate(48 28) scale(1 .45)"),
                at(22, 28, _tube("red", 0)),
                at(9.5, 30, _tube(None, 2)),
                craft.arrow((32, 16), (44, 10), (48, 25)),
            ),
        ),
    )


def _tube(look: str | None, number: int) -> Svg:
    """A finished figure that stands on the origin: a rescuer, or without a look someone in the water."""
    r = num(DIAMETER / 2)
    squat = num(DIAMETER / 6)
    wall = f"M-{r} 0a{r} {squat} 0 0 0 {num(DIAMETER)} 0v-{num(HEIGHT)}a{r} {squat} 0 0 1 -{num(DIAMETER)} 0z"
    strip = rescuer_strip(look, number) if look else swimmer_strip(number)
    front = el("g", strip, transform=f"scale(.72 1.06) translate({num(-LENGTH / 2)} {num(-HEIGHT + 2)})")
    return el(
        "g",
        el("ellipse", cy=-HEIGHT, rx=r, ry=squat, fill=craft.GLUE, stroke=craft.INK, stroke_width=0.3),
        el("clipPath", el("path", d=wall), id="kit-tube"),
        craft.drawn(wall, LOOKS[look].colour if look else WHITE),
        el("g", front, clip_path="url(#kit-tube)"),
        craft.drawn(wall, "none"),
    )


def _colouring() -> Svg:
    def crayon(x: float, y: float, turn: float, colour: str) -> Svg:
        body = craft.drawn("M-1.4-4V-20H1.4V-4z", colour) + craft.drawn("M0 0L-1.4-4H1.4z", SAND)
        return at(x, y, body, craft.drawn("M0 0L-.6-1.7H.6z", colour), turn=turn)

    return craft.step_picture(
        at(5, 8, column([rescuer_strip("red", 0)]), scale=0.85),
        crayon(36, 20, 42, CORAL),
        crayon(30, 32, 88, LOOKS["blue"].colour),
        crayon(53, 29, 8, LOOKS["yellow"].colour),
    )


def _rolling() -> Svg:
    return craft.step_picture(
        craft.drawn("M4.8 10.5C5 3 28.5 3 28.5 10.5V28C28.5 21 5 21 4.8 28z"),
        craft.drawn("M4.8 10.5Q5 13.5 11 15V32.5Q5 31 4.8 28z", LOOKS["purple"].colour),
        craft.drawn("M28.5 10.5Q28.3 13 24 14.4V32Q28.3 30.5 28.5 28z", LOOKS["purple"].colour),
        craft.glue("M24 14.4L18 16.6V31.6L24 32z", (21, 24)),
        craft.drawn("M24 14.4L18 16.6V31.6L24 32z", "none"),
        craft.arrow((9, 23), (13, 25), (16.5, 24.5)),
        craft.glue_stick(Pose(23.5, 19, 50, 0.9)),
        at(48, 29, _tube("purple", 0)),
    )
