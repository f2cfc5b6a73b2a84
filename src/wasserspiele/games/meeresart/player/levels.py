"""The rungs of the ladder below the top. None of them searches.

Such a bot either looks at the whole team, by asking the network, or sees only the rescuer that it moves. It then counts
steps as `easy` does. The higher the rung, the more often it looks at the team.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BOAT, PLACES, Chart, Sea, Seas, field_of, rescuer_of
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, throw
from wasserspiele.games.meeresart.player.candidates import (
    count_seekers,
    sensible_actions,
    steps_to_swimmer,
    without_absurd_moves,
    without_encounters,
)
from wasserspiele.games.meeresart.player.guide import Guide, doubt
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.one_ply import Scratch, one_ply_move
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, uniform

Style: TypeAlias = Any
STYLE = np.dtype(
    [
        ("attention", "f8"),  # The share of its decisions for which it looks at the whole team.
        ("miscount", "f8"),  # By up to so many steps it misjudges a way. Below 1, that only breaks ties.
        ("plain", "i8"),  # Whether it leaves out absurd moves on the familiar board too. Elsewhere all styles do.
        ("shy", "i8"),  # Whether it leaves out the moves that start an encounter.
    ]
)
_STYLES = {
    1: (0.0, 200.0, True, True),
    2: (0.1, 0.5, True, False),
    3: (0.35, 0.5, True, False),
    4: (0.62, 0.5, True, False),
    5: (0.78, 0.5, True, False),
    6: (0.9, 0.5, True, False),
    7: (0.97, 0.5, False, False),
    8: (1.0, 0.5, False, False),  # So the top rung would play without its search.
}

Run: TypeAlias = Any
RUN = np.dtype([("work", "f8"), ("most_games", "i8"), ("games", "i8"), ("turns", "i8")])
"""Games of one rung: the work that is left for them, and the sums so far. Judging one state is one unit of work."""

# A move's score is the steps that it leaves to its goal, and lower is better. These come after all such scores.
_PASSING, _NEEDLESS_LAUNCH = 2 * PLACES, 3 * PLACES
_COUNTING_WORK = 0.1


def style_of(rung: int, *, hurried: bool = False) -> Style:
    style = np.array([_STYLES[rung]], STYLE)[0]
    style["shy"] |= hurried
    return style


@jit
def quick_move(guide: Guide, seas: Seas, net: Network, scratch: Scratch, style: Style, rng: Rng) -> int:
    """The action of a bot of this style in `seas[0]`. `seas[1]` is overwritten, and `scratch.work` is set."""
    sea, choices = seas[0], scratch.choices
    count = sensible_actions(guide.chart, sea, choices)
    scratch.work = _COUNTING_WORK * count
    if style.plain or not guide.chart.familiar:
        count = without_absurd_moves(guide.chart, sea, choices, count)
    if style.shy:
        count = without_encounters(sea, choices, count)
    if count > 1 and uniform(rng) < style.attention:
        scratch.work += count
        return one_ply_move(guide, seas, net, scratch, count)
    if sea.phase == layout.DECLARE:
        return int(choices.actions[count - 1])
    seekers = count_seekers(sea)
    best, lowest = 0, np.inf
    for index in range(count):
        score = _score(guide.chart, sea, choices.actions[index], seekers) + style.miscount * uniform(rng)
        if score < lowest:
            best, lowest = choices.actions[index], score
    return int(best)


@jit
def play_games(guide: Guide, seas: Seas, net: Network, scratch: Scratch, style: Style, run: Run, rng: Rng) -> None:
    """Play games from `seas[2]` in `seas[0]`, and count those that end."""
    sea = seas[0]
    turns = 0
    while run.work > 0 and run.games < run.most_games:
        if sea.phase == layout.OVER:
            run.games += 1
            run.turns += turns
            seas[0] = seas[2]
            turns = 0
        elif dice_act(sea):
            apply(guide.chart, sea, throw(sea, rng))
        else:
            scratch.activations.doubt = doubt(guide.least_doubt, guide.patience, turns)
            turns += sea.phase == layout.DECLARE
            apply(guide.chart, sea, quick_move(guide, seas, net, scratch, style, rng))
            run.work -= scratch.work


@inline
def _score(chart: Chart, sea: Sea, action: int, seekers: int) -> int:
    if action == layout.PASS:
        return _PASSING
    rescuer, field = rescuer_of(action), field_of(action)
    if sea.at[rescuer] == BOAT and sea.swimmers <= seekers:
        return _NEEDLESS_LAUNCH
    if sea.escorts[rescuer] or not sea.swimmers:
        return int(chart.depth[field])
    return steps_to_swimmer(chart, sea, field)
