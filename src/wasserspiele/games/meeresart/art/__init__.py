"""The pictures of #meeresart, for the screen and for paper.

Shapes have flat fills and outlines, and only `palette.INK` fills details such as eyes. So turning every other fill
white gives line art to colour in. Unless a function says otherwise, it returns elements without ids.
"""

LOOKS = ("red", "yellow", "green", "blue", "purple", "orange")
"""The colours that a seat can play, in the order of the seats."""
