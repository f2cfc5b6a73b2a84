"""The colours of #meeresart, and its pen."""

from wasserspiele.drawing.strokes import Pen

INK = "#22303f"
WHITE = "#ffffff"
CREAM = "#fff6e0"
FOAM = "#eafcfb"
WATER = "#7fd3dc"
DEEP = "#2f8fb5"
CORAL = "#ee5f4b"
GOLD = "#ffcd45"
ROSE = "#f7a8b4"
SAND = "#f6dfa4"
WOOD = "#c58d57"
LEAF = "#55b065"
STONE = "#9aa7b3"
NAVY = "#2c4f7c"

_PEN = Pen(INK, width=0.8)
inked = _PEN.inked
label = _PEN.label
