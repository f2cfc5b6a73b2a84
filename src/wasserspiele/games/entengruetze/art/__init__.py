"""The art of Entengrütze. A field is 100 units wide, and each piece is drawn around the origin to fit one.

Shapes have flat fills and dark outlines, so they make line art when their fills turn white. What only gives light and
depth has the class `shade`, and can be left out. What must stay dark has the class `solid`.
"""

LOOKS = ("frog", "duck", "stork", "carp")
"""The species that a seat can play, in the order of the seats."""
