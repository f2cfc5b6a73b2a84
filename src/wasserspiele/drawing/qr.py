"""Links as QR codes."""

import re

from markupsafe import Markup

from wasserspiele.drawing.svg import Svg

MOST_MODULES = 117
"""The width of the densest code that is drawn, which is version 25. Tablets fail to read denser ones off a screen."""
_SHORT = 150
"""A link up to this length gets more error correction. A longer one gains more from larger modules."""
_PACKED_END = re.compile(r"(.*?)([A-Z0-9]{20,})", re.DOTALL)


def qr_code(link: str) -> Svg | None:
    """An `<svg>` element that scales, with its quiet margin. It is dark on white in any theme, as cameras want it.

    None if the link is too long.
    """
    import segno

    parts = _PACKED_END.fullmatch(link) if len(link) <= MOST_MODULES**2 // 5 else None
    try:
        # Each part gets the densest mode that its characters allow.
        content = list(filter(None, parts.groups())) if parts else link
        code = segno.make_qr(content, error="m" if len(link) <= _SHORT else "l", encoding="utf-8")  # type: ignore[arg-type]
    except segno.DataOverflowError:
        return None
    if code.symbol_size(border=0)[0] > MOST_MODULES:
        return None
    svg = code.svg_inline(omitsize=True, dark="#10242e", light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg ", '<svg xmlns="http://www.w3.org/2000/svg" shape-rendering="crispEdges" ', 1))
