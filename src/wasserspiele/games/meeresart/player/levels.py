"""What sets the levels apart: the share of their decisions that they leave to the network, and not to `easy`."""

from wasserspiele.games.meeresart.kernel.layout import OWED, Chart, Sea
from wasserspiele.games.meeresart.player.features import toll
from wasserspiele.games.meeresart.rules.options import Options
from wasserspiele.search.jit import lean

INSIGHT = {"easy": 0.0, "medium": 0.5, "strong": 1.0}
_OVERDUE_INSIGHT = 0.5


def patience(options: Options) -> int:
    """Turns that a sound team never needs: well over twice those of one rescuer who fetches everyone."""
    board = options.board
    return 200 + sum(4 + board.depth[spot] for spot in board.spots[: options.swimmers])


@lean
def insight_now(chart: Chart, sea: Sea, insight: float, overdue: bool) -> float:
    """A learned value may have a dip that it never leaves. A few plain moves get the team out.

    They are mixed in once a game is overdue and, since a chain of encounters counts no turns, into the owed moves in
    open water.
    """
    if overdue:
        return min(insight, _OVERDUE_INSIGHT)
    return min(insight, 1 - toll(chart, sea) / 2) if sea.phase == OWED else insight
