"""The title picture, and the steps of assembly with their pictures."""

from collections.abc import Sequence

from wasserspiele.contracts.sheets import Step
from wasserspiele.drawing import craft
from wasserspiele.drawing.strokes import at, shape
from wasserspiele.drawing.svg import Pose, Svg, document, el, placed
from wasserspiele.games.entengruetze.art.animals import animal, wake
from wasserspiele.games.entengruetze.art.discs import PAIRS
from wasserspiele.games.entengruetze.art.emblems import duckweed
from wasserspiele.games.entengruetze.art.palette import COATS, CREAM, label
from wasserspiele.games.entengruetze.art.wildlife import daisy, dragonfly, lily_pad, reeds, ripple, stone, tuft
from wasserspiele.games.entengruetze.sheets import discs, pieces
from wasserspiele.games.entengruetze.sheets.pieces import ANIMAL, MARKER, Stand
from wasserspiele.games.entengruetze.view.wording import species
from wasserspiele.locales import Words

_PAIR = PAIRS[0]


def title_picture() -> Svg:
    cast = (
        ("frog", "green", 112, 112),
        ("duck", "yellow", 236, 124),
        ("stork", "red", 366, 104),
        ("carp", "blue", 492, 120),
    )
    meals = (("green", 172, 170), ("yellow", 302, 152), ("red", 420, 172), ("blue", 436, 84))
    banks = (
        (22, 66, 0.75),
        (56, 56, 0.5),
        (548, 58, 0.55),
        (582, 68, 0.75),
        (296, 50, 0.42),
        (16, 226, 1),
        (44, 290, 1.1),
        (586, 216, 0.9),
        (560, 288, 1),
    )
    return document(
        (0, -55, 600, 340),
        shape("M0-55H600V285H0Z", "#8cc461"),
        (at(x, -12 - x % 29, daisy() if x % 3 == 0 else tuft(), scale=0.8) for x in range(20, 600, 43)),
        (
            at(x, 20 + 8 * abs(x - 300) ** 2 / 300**2, stone(width=58, variant=x % 7), scale=0.56)
            for x in range(12, 600, 36)
        ),
        shape("M0 66Q120 40 300 44T600 66V285H0Z", "#a9e3df", stroke="#3c7f86", stroke_width=1.5),
        shape("M0 110Q150 60 300 72T600 104V285H0Z", "#8ed7dc", class_="shade"),
        shape("M20 285Q30 112 300 118T580 285Z", "#7acbd9", class_="shade"),
        (
            at(x, y, ripple())
            for x, y in ((60, 150), (190, 70), (350, 184), (540, 178), (300, 96), (130, 236), (430, 244))
        ),
        (at(x, y, duckweed(colour), scale=0.4) for colour, x, y in meals),
        at(72, 180, lily_pad(blossom=True)),
        at(250, 240, lily_pad(blossom=True), scale=1.2),
        placed(Pose(284, 256, 140, 0.7), lily_pad()),
        at(560, 108, lily_pad(blossom=True), scale=0.8),
        (at(x, y, reeds(), scale=scale) for x, y, scale in banks),
        (at(x, y, wake(), animal(look, colour), scale=1.02) for look, colour, x, y in cast),
        placed(Pose(186, 66, 40, 0.7), dragonfly()),
    )


def steps(looks: Sequence[str], t: Words, *, even: bool) -> tuple[Step, ...]:
    """The pictures show the first of the kit's species. `even` is false if some disc does not start at 14."""
    look = looks[0]
    start = t(
        "Animals go on their start fields, markers on stone 0 and goal stones on your goal. "
        "Pieces that share a stone stand one behind the other."
    )
    if not even:
        start += " " + t("In this set-up not every disc starts at 14: its cover tells you.")
    return (
        Step(
            t("Cut out"),
            t(
                "Each player needs one species' sheet. Cut along the thick lines, with the hole in each wheel and "
                "the window in each cover. The food is on the sheet “{species}”.",
                species=species(look, t),
            ),
            _cutting(look, t),
        ),
        Step(
            t("Fold the pieces"),
            t(
                "Fold each row of pieces in the middle, pictures outside, and fold the feet outwards. "
                "Glue the backs together, but not the feet. Then cut the pieces apart."
            ),
            _folding(look),
        ),
        Step(
            t("Hub into wheel"),
            t(
                "Fold the four wings of a hub back. Put them through a wheel's hole from the front, "
                "and spread them flat behind it. The grey square stays in view."
            ),
            _hub_into_wheel(look, t),
        ),
        Step(
            t("Cover on top"),
            t(
                "Put glue on the grey square only. Lay the cover with the same two shapes on top, "
                "inside the wheel's rim. When it is dry, hold the middle and turn the rim."
            ),
            _cover_on_top(look, t),
        ),
        Step(t("Set up"), start, _setting_up(looks)),
    )


def _cutting(look: str, t: Words) -> Svg:
    return craft.step_picture(
        at(15, 18, discs.wheel(_PAIR, look), scale=0.29),
        at(42, 14.5, discs.cover(_PAIR, look, 14, t), scale=0.29),
        at(31.5, 30, discs.hub(), scale=0.29),
        craft.scissors(Pose(51, 29.5, -35, 0.8)),
    )


def _standing(stand: Stand, half: Svg, foot: str) -> Svg:
    """A finished piece from the front and a little from above, standing on the origin."""
    left = -stand.width / 2
    right = stand.width / 2
    depth = stand.foot * 0.6
    base = f"M{left + depth:g} {-depth:g}H{right + depth:g}L{right - depth:g} {depth:g}H{left - depth:g}Z"
    face = craft.rectangle(left, -stand.height, stand.width, stand.height)
    clip = f"kit-face-{stand.width:g}"
    return el(
        "g",
        craft.drawn(base, foot),
        craft.drawn(face),
        el("clipPath", el("path", d=face), id=clip),
        el("g", at(0, -stand.height, half), clip_path=f"url(#{clip})"),
        craft.drawn(face, "none"),
    )


def _folding(look: str) -> Svg:
    half = pieces.animal_half(look, "red")
    return craft.step_picture(
        at(4, 18, pieces.strips(ANIMAL, [half]), scale=0.6),
        craft.drawn("M18 28H23L27 9L31 28H36", "none", stroke_width=0.6),
        at(27, 23, craft.glue("M0 0", (0, 0)), scale=1.1),
        craft.arrow((19, 17), (21, 17), (23, 17)),
        craft.arrow((35, 17), (33, 17), (31, 17)),
        at(47.5, 27, _standing(ANIMAL, half, COATS["red"].main), scale=0.95),
    )


def _slanted(x: float, y: float, scale: float, part: Svg) -> Svg:
    return el("g", part, transform=f"translate({x} {y}) scale({scale} {scale * 0.45:g})")


def _hub_into_wheel(look: str, t: Words) -> Svg:
    behind = "M-5 0L-3.5 5L.5 3.5L0-2.4ZM5 0L3.5 5L-.5 3.5L0-2.4Z"
    before = "M-5 0L-6.6 5.4L-5.9 7L-3 8.4L-1.7 7.8L0 2.4ZM5 0L6.6 5.4L5.9 7L3 8.4L1.7 7.8L0 2.4Z"
    top = "M0-2.4L5 0L0 2.4L-5 0Z"
    return craft.step_picture(
        _slanted(19, 26, 0.36, discs.wheel(_PAIR, look)),
        at(19, 5, craft.drawn(behind), craft.drawn(before), craft.drawn(top, craft.GLUE)),
        craft.arrow((19, 13.5), (19, 20), (19, 24.5)),
        at(
            47.5,
            15,
            craft.drawn(craft.circle(10.5)),
            placed(Pose(scale=0.45), _hub_from_behind()),
            craft.caption(t("from behind"), 0, 13.5, 2.8),
        ),
    )


def _hub_from_behind() -> Svg:
    half = discs.CORE / 2
    wing = craft.drawn(f"M{half:g} {-half:g}h7l2 2v8l-2 2h-7Z", CREAM, stroke_width=0.6)
    hole = craft.drawn(craft.circle(discs.HOLE), craft.GREY, stroke_width=0.6)
    core = craft.drawn(craft.rectangle(-half, -half, discs.CORE, discs.CORE), CREAM, stroke_width=0.6)
    return el("g", hole, (placed(Pose(turn=turn), wing) for turn in range(0, 360, 90)), core)


def _cover_on_top(look: str, t: Words) -> Svg:
    core = craft.rectangle(-discs.CORE / 2, -discs.CORE / 2, discs.CORE, discs.CORE)
    cover = discs.cover(_PAIR, look, 14, t)
    return craft.step_picture(
        _slanted(15.5, 27, 0.3, discs.wheel(_PAIR, look) + craft.drawn(core, craft.GREY, class_="craft")),
        _slanted(15.5, 8.5, 0.3, cover),
        craft.arrow((15.5, 15), (15.5, 20), (15.5, 24.5)),
        at(44, 18, discs.wheel(_PAIR, look), cover, scale=0.3),
    )


def _setting_up(looks: Sequence[str]) -> Svg:
    def rock(x: float, number: int) -> Svg:
        ground = _slanted(x, 28.5, 0.47, stone("#ffe88f", 54, number % 7))
        return ground + label(number, x + 8.2, 30, 3.6, font_weight=900)

    markers = ((looks[1], 14, 28), (looks[0], 10.5, 30.4))
    goals = ((looks[1], 44, 27), (looks[0], 40, 29.6))
    return craft.step_picture(
        rock(15, 0),
        rock(44, 60),
        (at(x, y, _standing(MARKER, pieces.marker_half(look), "#fff"), scale=0.95) for look, x, y in markers),
        (at(x, y, _standing(MARKER, pieces.goal_half(look), "#fff"), scale=0.95) for look, x, y in goals),
    )
