"""What the bots play for: the lowest expected cost, where a turn costs 1 and an encounter a fiftieth.

By the rules an encounter takes no turn. Where nearly every move can meet somebody, a team that counted only turns
would have no reason to get on. With this cost a game that never ends is the worst of all, on every sea.
"""

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import Sea
from wasserspiele.search.jit import inline

ENCOUNTER_COST = 0.02


@inline
def cost(sea: Sea) -> float:
    """What any action of this state costs."""
    if sea.phase == layout.ENCOUNTER:
        return ENCOUNTER_COST
    return 1.0 if sea.phase == layout.DECLARE else 0.0
