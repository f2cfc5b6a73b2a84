"""Line art to colour in, made from a picture in colour."""

import re
from copy import deepcopy
from dataclasses import dataclass, replace
from math import sqrt
from xml.etree.ElementTree import Element

from wasserspiele.drawing.craft import INK, PAPER

_SHAPES = {"path", "rect", "circle", "ellipse", "polygon", "polyline", "line"}
_UNPAINTED = {"clipPath", "desc", "title", "linearGradient", "radialGradient"}

PEN = 0.22
"""The width of an added outline. This and the next two lengths are millimetres on paper."""
_BAND = 0.7
"""A coloured line wider than this becomes a band with two edges."""
_SPOT = 2.6
"""A dark dot or plate wider than this turns white, because there may be writing on it."""


@dataclass(frozen=True)
class _Paint:
    """What an element inherits."""

    unit: float
    """The millimetres in one of its units."""
    fill: str = "#000"
    stroke: str = "none"
    width: float = 1
    solid: bool = False

    def at(self, element: Element) -> "_Paint":
        return replace(
            self,
            unit=self.unit * _magnification(element),
            fill=element.get("fill", self.fill),
            stroke=element.get("stroke", self.stroke),
            width=float(element.get("stroke-width", self.width)),
            solid=self.solid or "solid" in _classes(element),
        )


def outline(picture: Element, width: float) -> None:
    """Take the colour out of a picture that will be printed `width` millimetres wide."""
    patterns = {f"url(#{each.get('id')})" for each in picture.iter() if _tag(each) == "pattern"}
    units = float(picture.attrib["viewBox"].split()[2])
    _convert_children(picture, _Paint(width / units), patterns)


def _convert_children(parent: Element, inherited: _Paint, patterns: set[str]) -> None:
    parent[:] = [each for child in parent for each in _convert(child, inherited.at(child), patterns)]


def _convert(element: Element, paint: _Paint, patterns: set[str]) -> list[Element]:
    tag = _tag(element)
    if tag in _UNPAINTED or "craft" in _classes(element):
        return [element]
    if "shade" in _classes(element) or (_faint(element) and tag != "text" and not paint.solid):
        return []
    for name in ("opacity", "fill-opacity", "stroke-opacity"):
        element.attrib.pop(name, None)
    if tag in ("text", "tspan"):
        element.attrib.update(fill=INK, stroke="none" if paint.stroke == "none" else PAPER)
    if tag not in _SHAPES:
        _convert_children(element, paint, patterns)
        return [element]
    if paint.fill == "none" or tag == "line":
        return _line(element, paint)
    if paint.fill not in patterns:
        dark = _dark(paint.fill) and _span(element) * paint.unit < _SPOT
        element.set("fill", INK if paint.solid or dark else PAPER)
    if paint.stroke != "none" or element.get("fill") == PAPER:
        width = min(paint.width, 2 * PEN / paint.unit) if paint.stroke != "none" else _pen_for(element, paint)
        element.attrib.update({"stroke": INK, "stroke-width": f"{width:.4g}"})
    return [element]


def _line(element: Element, paint: _Paint) -> list[Element]:
    if paint.stroke == "none":
        return []
    element.set("stroke", INK)
    if _dark(paint.stroke) or paint.solid:
        return [element]
    pen = PEN / paint.unit
    if paint.width * paint.unit <= _BAND:
        element.set("stroke-width", f"{min(paint.width, pen):.4g}")
        return [element]
    inside = deepcopy(element)
    inside.attrib.update({"stroke": PAPER, "stroke-width": f"{paint.width - pen:.4g}"})
    element.set("stroke-width", f"{paint.width + pen:.4g}")
    return [element, inside]


def _pen_for(element: Element, paint: _Paint) -> float:
    """A gleam in an eye would vanish under an outline, so the tiniest shapes get none."""
    return 0 if 0 < _span(element) * paint.unit < 3 * PEN else PEN / paint.unit


def _span(element: Element) -> float:
    """The shorter side of a dot or plate, or 0 for other shapes."""
    if _tag(element) == "rect":
        return min(float(element.attrib["width"]), float(element.attrib["height"]))
    return 2 * min((float(element.attrib[name]) for name in ("r", "rx", "ry") if name in element.attrib), default=0)


def _dark(colour: str) -> bool:
    """
    >>> _dark("#27323c"), _dark("#000"), _dark("#2643a0"), _dark("url(#water)")
    (True, True, False, False)
    """
    if not colour.startswith("#"):
        return colour == "black"
    channels = [2 * digit for digit in colour[1:]] if len(colour) == 4 else re.findall("..", colour[1:7])
    return max(int(channel, 16) for channel in channels) < 0x60


def _faint(element: Element) -> bool:
    return float(element.get("opacity", 1)) < 0.6


def _magnification(element: Element) -> float:
    factor = 1.0
    for kind, arguments in re.findall(r"(scale|matrix)\(([^)]*)\)", element.get("transform", "")):
        n = [float(each) for each in arguments.replace(",", " ").split()]
        factor *= sqrt(abs(n[0] * n[-1] if kind == "scale" else n[0] * n[3] - n[1] * n[2]))
    return factor


def _classes(element: Element) -> list[str]:
    return element.get("class", "").split()


def _tag(element: Element) -> str:
    return element.tag.rpartition("}")[2]
