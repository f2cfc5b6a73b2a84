"""Choosing among true reasons one that sets an action apart from the others."""

from collections import Counter
from collections.abc import Sequence


def telling(reasons: Sequence[Sequence[str]]) -> list[str]:
    """One reason for each action, from those that are true of it, which come in the order of their weight.

    The first is taken that holds for at most half of the actions, or else the first that does not hold for all. Where
    nothing tells the actions apart, the last is taken, which should say so.

    >>> telling([["wet", "near", "same"], ["wet", "near", "far", "same"], ["wet", "same"]])
    ['near', 'far', 'same']
    """
    counts = Counter(reason for own in reasons for reason in set(own))
    limits = max(len(reasons) // 2, 1), len(reasons) - 1
    return [next((each for limit in limits for each in own if counts[each] <= limit), own[-1]) for own in reasons]
