"""What sets the levels apart: the share of their decisions that they leave to the network, and not to `easy`."""

from wasserspiele.games.meeresart.kernel.layout import OWED, Chart, Sea
from wasserspiele.games.meeresart.player.features import encounter_penalty
from wasserspiele.search.jit import jit

NETWORK_SHARE = {"easy": 0.0, "medium": 0.5, "strong": 1.0}
_OVERDUE_SHARE = 0.5


@jit
def network_share_now(chart: Chart, sea: Sea, usual: float, overdue: bool) -> float:
    """The network may rate some state so well that the team never leaves it. A few moves of `easy` get the team out.

    They are mixed in once a game is overdue. A chain of encounters counts no turns and so is never overdue. Therefore
    they are also mixed into the owed moves, wherever encounters have a penalty.
    """
    if overdue:
        return min(usual, _OVERDUE_SHARE)
    return min(usual, 1 - encounter_penalty(chart, sea) / 2) if sea.phase == OWED else usual
