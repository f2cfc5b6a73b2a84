"""The faces of a die."""

from wasserspiele.drawing.svg import Svg, el

_INK = "#22303f"
_IVORY = "#fffdf7"
_STEP = 0.25
# Each pip off the centre has a twin opposite, so only one of each pair is listed.
_PAIRS = ((-1, 1), (1, 1), (1, 0))


def die(face: int) -> Svg:
    """A face from 1 to 6, or a blank one for 0: a square of side 1 around the origin. Scale it to the size needed.

    >>> die(5).count("<circle")
    5
    """
    if not 0 <= face <= 6:
        raise ValueError(f"face: must be from 0 to 6, not {face}")
    pips = [(0, 0)] * (face % 2) + [(x * side, y * side) for x, y in _PAIRS[: face // 2] for side in (1, -1)]
    return el(
        "g",
        el("rect", x=-0.5, y=-0.5, width=1, height=1, rx=0.2, fill=_IVORY, stroke=_INK, stroke_width=0.06),
        (el("circle", cx=x * _STEP, cy=y * _STEP, r=0.13 if face == 1 else 0.09, fill=_INK) for x, y in pips),
        class_="die",
    )
