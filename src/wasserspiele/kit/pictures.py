"""Our drawings as data for Typst."""

from xml.etree import ElementTree

from wasserspiele.core.state import Json
from wasserspiele.drawing.svg import Svg
from wasserspiele.kit.fonts import FONT
from wasserspiele.kit.outline import outline


def for_typst(picture: Svg, outline_width: float | None = None) -> Json:
    """With `outline_width`, it becomes line art that is to be printed so many millimetres wide."""
    root = ElementTree.fromstring(picture)
    # Typst draws a variable font's weight 400 as its thinnest, so the next one stands in.
    root.set("font-weight", root.get("font-weight", "400"))
    for element in root.iter():
        if "font-family" in element.attrib:
            element.set("font-family", FONT)
        if element.get("font-weight") in ("400", "normal"):
            element.set("font-weight", "500")
    if outline_width is not None:
        outline(root, outline_width)
    _, _, across, down = map(float, root.attrib["viewBox"].split())
    return {"svg": ElementTree.tostring(root, encoding="unicode"), "shape": across / down}
