"""From the turns that the network expects to those that `strong` needs.

The network has learnt from games without a search. A search saves a share of their turns, mostly by planning
encounters. So that share grows with the encounters that the team has on its sea.
"""

from wasserspiele.games.meeresart.player.guide import Guide

LARGEST_GAIN = 0.12
HALF_GAIN_AT = 0.3
"""With so many encounters for each turn, the search saves half of the largest share."""
LAST_TURNS = 2.0
"""The search saves nothing of a game's last turns."""


def with_search(guide: Guide, turns: float, share: float = 1.0) -> float:
    """The turns that are left with a search, or with this share of its gain."""
    encounters = float(guide["encounter_pace"] / guide["pace"])
    gain = share * LARGEST_GAIN * encounters / (encounters + HALF_GAIN_AT)
    return max(0.0, turns - gain * max(0.0, turns - LAST_TURNS))
