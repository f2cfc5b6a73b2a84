"""The task of puzzles on the kernel, for the miner to sift positions with. `teach/tasks.py` says what it means."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wasserspiele.games.meeresart.kernel import layout, play
from wasserspiele.games.meeresart.kernel.layout import Chart, Sea, Seas, as_int64
from wasserspiele.search.jit import jit

FAILED, SOLVED, OPEN = range(3)
DEEPEST = 64
"""More than the longest line of a puzzle. Only onward steps in a circle get this far."""
# A row of `path` tells, for one sea on the way: its actions, those tried, the turns begun, and the faces used.
_COUNT, _TRIED, _BEGUN, _USED = range(4)


def search(chart: Chart, sea: Sea, turns: int, faces: Sequence[int], limit: int) -> tuple[int, int]:
    """The outcome with so many turns to begin and these dice, and the nodes that it took. It may stay `OPEN`."""
    seas = layout.new_seas(sea, count=DEEPEST)
    choices = np.zeros(DEEPEST, layout.CHOICES)
    return _search(chart, seas, choices, np.zeros((DEEPEST, 4), np.int64), turns, np.array(faces, np.int64), limit)


@jit
def _search(
    chart: Chart,
    seas: Seas,
    choices: NDArray[np.void],
    path: NDArray[np.int64],
    turns: int,
    faces: NDArray[np.int64],
    limit: int,
) -> tuple[int, int]:
    depth = 0
    nodes = 0
    while nodes < limit and depth < DEEPEST - 1:
        sea, here = seas[depth], path[depth]
        if sea.phase == layout.OVER:
            return SOLVED, nodes
        dice = 1 + play.two_dice(sea) if play.dice_act(sea) else 0
        if here[_TRIED] == 0:
            if here[_USED] + dice > len(faces) or (sea.phase == layout.DECLARE and here[_BEGUN] == turns):
                here[_COUNT] = 0
            elif dice:
                here[_COUNT] = 1
                choices[depth].actions[0] = faces[here[_USED]] + (faces[here[_USED] + 1] if dice == 2 else 0)
            else:
                here[_COUNT] = play.legal_actions(chart, sea, choices[depth])
        if here[_TRIED] == here[_COUNT]:
            if depth == 0:
                return FAILED, nodes
            depth -= 1
            continue
        seas[depth + 1] = sea
        play.apply(chart, seas[depth + 1], as_int64(choices[depth].actions[here[_TRIED]]))
        here[_TRIED] += 1
        nodes += 1
        depth += 1
        path[depth, _TRIED] = 0
        path[depth, _BEGUN] = here[_BEGUN] + (sea.phase == layout.DECLARE)
        path[depth, _USED] = here[_USED] + dice
    return OPEN, nodes
