"""The signs of paper craft, in millimetres: where to cut, fold and glue, and the tools for the pictures of it."""

from math import atan2, degrees

from wasserspiele.drawing.svg import Attribute, Parts, Point, Pose, Svg, document, el, num, placed

INK = "#27323c"
PAPER = "#ffffff"
GREY = "#5d6973"
GLUE = "#e4e7ea"
STEP_BOX = (0, 0, 60, 36)
"""What the picture of an assembly step shows."""


def rectangle(x: float, y: float, width: float, height: float) -> str:
    """
    >>> rectangle(1, 2, 30, 40)
    'M1 2h30v40h-30Z'
    """
    return f"M{num(x)} {num(y)}h{num(width)}v{num(height)}h{num(-width)}Z"


def circle(radius: float) -> str:
    r = num(radius)
    return f"M{r} 0A{r} {r} 0 0 1 -{r} 0A{r} {r} 0 0 1 {r} 0Z"


def cut(path: str, width: float = 0.45) -> Svg:
    """A line to cut along. It is thicker than the lines of a picture, so that it stands out in line art."""
    return el("path", d=path, fill="none", stroke=INK, stroke_width=width, stroke_linejoin="round", class_="craft cut")


def fold(path: str) -> Svg:
    return el("path", d=path, fill="none", stroke=INK, stroke_width=0.2, stroke_dasharray="1.2 0.9", class_="craft")


def glue(path: str, at: Point | None = None) -> Svg:
    """A grey area, with a drop on it `at` a point."""
    drop = el("path", d="M0-1.9C.5-.9 1.3-.2 1.3.6A1.3 1.3 0 0 1-1.3.6C-1.3-.2-.5-.9 0-1.9Z", fill=GREY)
    area = el("path", d=path, fill=GLUE)
    return el("g", area, placed(Pose(*at), drop) if at else "", stroke="none", class_="craft")


def caption(text: str, x: float, y: float, size: float = 3, anchor: str = "middle", bold: bool = False) -> Svg:
    """Text whose capitals are centred on `y`."""
    style = {"font_weight": "800", "fill": INK} if bold else {"font_weight": "600", "fill": GREY}
    return el("text", text, x=x, y=y + size * 0.355, font_size=size, text_anchor=anchor, stroke="none", **style)


def cut_marks(x: float, y: float, width: float, height: float) -> Svg:
    """Marks in line with the edges of a rectangle, reaching 3 mm beyond it."""
    marks = (
        f"M{num(px + 0.7 * dx)} {num(py)}h{num(2.2 * dx)}M{num(px)} {num(py + 0.7 * dy)}v{num(2.2 * dy)}"
        for px, dx in ((x, -1), (x + width, 1))
        for py, dy in ((y, -1), (y + height, 1))
    )
    return cut("".join(marks), 0.2)


def drawn(path: str, fill: str = PAPER, **attributes: Attribute) -> Svg:
    """A piece of paper, or a tool, in a step's picture."""
    pen = {"stroke": INK, "stroke_width": "0.3", "stroke_linejoin": "round", "stroke_linecap": "round"}
    return el("path", d=path, fill=fill, **{**pen, **attributes})


def arrow(start: Point, bend: Point, end: Point) -> Svg:
    """A movement in a step's picture, which curves towards `bend`."""
    heading = degrees(atan2(end[1] - bend[1], end[0] - bend[0]))
    curve = "M{} {}Q{} {} {} {}".format(*map(num, (*start, *bend, *end)))
    head = placed(Pose(*end, heading), drawn("M.9 0L-1.1-1V1Z", INK))
    return el("g", drawn(curve, "none", stroke_width=0.5), head, class_="craft")


def scissors(pose: Pose) -> Svg:
    """Scissors that open to the right, about 16 mm long."""
    loop = "M-3 1.1C-3.6-.3-8.4.9-8.2 3.4C-8 6-3 5 -3 1.1ZM-4.3 2C-4.6 3.9-7 4.3-7.1 3.3C-7.1 2.2-5 1.5-4.3 2Z"
    half = drawn("M-3.6 1L-.6-.8L8-3.2Q5.5-.4.6.9L-3 2.2Z", GLUE) + drawn(loop, "#f0704f", fill_rule="evenodd")
    return placed(pose, half, el("g", half, transform="scale(1 -1)"), drawn(circle(0.25), INK))


def glue_stick(pose: Pose) -> Svg:
    """A glue stick, about 14 mm long, with its tip at the origin and its body above."""
    return placed(
        pose,
        drawn("M-1.6-2.4V-.8Q0 .5 1.6-.8V-2.4Z"),
        drawn(rectangle(-2.2, -12, 4.4, 9.6), "#ffd445"),
        drawn(rectangle(-2.2, -9.4, 4.4, 4.4), PAPER),
        drawn(rectangle(-2, -14, 4, 2), "#f0704f"),
        placed(Pose(0, -7.1, scale=0.8), glue("M0 0", (0, 0))),
    )


def step_picture(*children: Parts) -> Svg:
    return document(STEP_BOX, *children)
