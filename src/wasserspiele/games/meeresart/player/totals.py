"""A table of how likely each total is, with one row for each kind of roll. Obstacles and quarrels are left out."""

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel.layout import LONGEST_MOVE, Sea
from wasserspiele.games.meeresart.kernel.play import HIGHEST_QUARREL, OBSTACLE_ALONE, ONE_DIE_BONUS

TOTALS = LONGEST_MOVE + 1
OWED = 0
"""No roll has this total. It stands for a move that is owed, whose route is known."""

ALONE, TOGETHER, LAUNCHING, COOPERATING, COOPERATING_ONWARD, NEVER, SURELY = range(7)
"""The rows. `SURELY + n` is the one in which the total n is certain."""
ROLLS = SURELY + TOTALS


def odds(sea: Sea) -> NDArray[np.float32]:
    """The table for the options of `sea`."""
    total = np.arange(TOTALS)
    one_die = ((total >= 1) & (total <= 6)) / 6
    two_dice = (6 - abs(total - 7)).clip(0) / 36
    unhindered = total != sea["bad_total"]
    table = np.zeros((ROLLS, TOTALS), np.float32)
    table[ALONE] = one_die * (total != OBSTACLE_ALONE if sea["bad_total"] else 1)
    table[TOGETHER] = (np.roll(one_die, ONE_DIE_BONUS) if sea["one_die"] else two_dice) * unhindered
    table[LAUNCHING] = table[ALONE] * (total >= sea["launch"])
    table[COOPERATING] = two_dice * unhindered * (total > HIGHEST_QUARREL)
    table[COOPERATING_ONWARD, 1:] = table[COOPERATING, :-1]
    table[SURELY:] = np.eye(TOTALS)
    return table
