"""Draw the home screen's icons from `pages/icon.svg`: `python -m tools.icons`."""

from io import BytesIO
from pathlib import Path
from xml.etree import ElementTree

import typst
from PIL import Image

PAGES = Path(__file__).resolve().parent.parent / "src" / "wasserspiele" / "pages"
SIDE = 64
"""Of the drawing, in its own units."""
PAGE = b"""#set page(width: 1in, height: 1in, margin: 0pt, fill: none)
#image(bytes(sys.inputs.svg), format: "svg", width: 100%)"""


def filling(icon: str, margin: int) -> str:
    """The icon without its round corners and with a margin, for systems that cut out a shape of their own."""
    root = ElementTree.fromstring(icon)
    sky, *_, water = root
    side = SIDE + 2 * margin
    root.set("viewBox", f"{-margin} {-margin} {side} {side}")
    sky.attrib = {"x": "-32", "y": "-32", "width": "128", "height": "128", "fill": sky.attrib["fill"]}
    water.set("d", "M-32 47q8-6 16 0t" + "16 0 " * 7 + "V96H-32z")
    return ElementTree.tostring(root, encoding="unicode")


def icons() -> dict[str, Image.Image]:
    icon = (PAGES / "icon.svg").read_text(encoding="utf-8")
    return {
        "192.png": draw(icon, 192),
        "512.png": draw(icon, 512),
        # Android promises to show only the circle whose diameter is four fifths of the side.
        "maskable.png": draw(filling(icon, 8), 512).convert("RGB"),
        "apple.png": draw(filling(icon, 1), 180).convert("RGB"),
    }


def draw(svg: str, pixels: int) -> Image.Image:
    return Image.open(BytesIO(typst.compile(PAGE, format="png", ppi=pixels, sys_inputs={"svg": svg})))


if __name__ == "__main__":
    for name, image in icons().items():
        image.save(PAGES / "icons" / name, optimize=True)
