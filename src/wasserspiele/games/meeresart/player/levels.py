"""What sets the levels apart: the share of their decisions that they leave to the network, and not to `easy`."""

from wasserspiele.games.meeresart.options import Options
from wasserspiele.search.jit import inline

INSIGHT = {"easy": 0.0, "medium": 0.5, "strong": 1.0}
_OVERDUE_INSIGHT = 0.5


def patience(options: Options) -> int:
    """Turns that a sound team never needs: well over twice those of one rescuer who fetches everyone."""
    board = options.board
    return 200 + sum(4 + board.depth[spot] for spot in board.spots[: options.swimmers])


@inline
def insight_now(insight: float, overdue: bool) -> float:
    """On a very odd board a learned value may have a dip that it never leaves. Some plain moves get the team out."""
    return min(insight, _OVERDUE_INSIGHT) if overdue else insight
