"""Games with a short search, and the targets that they give the network. This is TD(λ) on the search's results.

A state's target is its value in the search, plus a share of the error that the next state's target shows in that
search. A roll is searched too, so that the target does not depend on its luck.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel.layout import DECLARE, ENCOUNTER, MOST_ACTIONS, OVER, Seas, as_int64
from wasserspiele.games.meeresart.kernel.play import apply, dice_act, throw
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.network import Network
from wasserspiele.games.meeresart.player.objective import cost
from wasserspiele.games.meeresart.player.one_ply import Scratch
from wasserspiele.games.meeresart.player.tree import BROAD, UNKNOWN, Nodes, grow
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below, uniform

Samples: TypeAlias = Any
SAMPLE = np.dtype(
    [
        ("guide", "i8"),
        # The cost and the encounters of the step from this state:
        ("paid", "f8"),
        ("met", "f8"),
        # The same for the rest of the game, as the search sees it. `set_targets` makes them the targets:
        ("value", "f8"),
        ("encounters", "f8"),
        # The same from the next state on, in that search:
        ("next_value", "f8"),
        ("next_encounters", "f8"),
        ("trace", "f8"),  # The share of an error in those two that counts for this state.
    ]
)

Lesson: TypeAlias = Any
LESSON = np.dtype(
    [
        ("nodes", "i8"),  # The search for a decision ends after so many nodes.
        ("trace_decay", "f8"),  # The λ of TD(λ), for each decision.
    ]
)
"""How games are played, and turned into targets."""

RANDOM_DECLARATION_SHARE, RANDOM_MOVE_SHARE = 0.06, 0.03
CLEAR_LEAD = 0.5
"""The search for a decision ends early once one action has this lead, in turns."""
MOST_BRANCHING = 8.0
"""Where a move has more destinations than this, searching the rolls would take longer than playing more games."""
ROOM = 14 * MOST_ACTIONS
"""The nodes that a search needs at most."""
_SLICE_NODES = 20


@jit
def play_on(
    guide: Guide,
    seas: Seas,
    net: Network,
    scratch: Scratch,
    nodes: Nodes,
    seen: Seas,
    samples: Samples,
    lesson: Lesson,
    work: int,
    rng: Rng,
) -> int:
    """Play on in `seas[0]` until the game is over, `seen` is full or `work` nodes are used. Returns the states passed.

    `seen` gets each of them, and `samples` what followed it. The last one is always a decision.
    """
    sea = seas[0]
    scratch.recall.keys[:] = 0
    scratch.temperatures[0], scratch.temperatures[1] = BROAD
    count = 0
    rolled = False
    while sea.phase != OVER and (rolled or (count + 1 < len(seen) and work > 0)):
        seen[count] = sea
        sample = samples[count]
        count += 1
        sample.paid = sample.value = cost(sea)
        sample.met = sample.encounters = sea.phase == ENCOUNTER
        sample.next_value = sample.next_encounters = 0.0
        sample.trace = 1.0
        rolled = dice_act(sea)
        if rolled and guide.chart.branching > MOST_BRANCHING:
            apply(guide.chart, sea, throw(sea, rng))
            continue
        work -= _search(guide, seas, net, scratch, nodes, lesson.nodes)
        if rolled:
            child = 1 + throw(sea, rng) - nodes[1].action
        elif uniform(rng) < (RANDOM_DECLARATION_SHARE if sea.phase == DECLARE else RANDOM_MOVE_SHARE):
            child, sample.trace = 1 + below(rng, nodes[0].children), 0.0
        else:
            child, sample.trace = _best_and_lead(nodes)[0], lesson.trace_decay
        sample.value, sample.encounters = nodes[0].value, nodes[0].encounters
        sample.next_value, sample.next_encounters = nodes[child].value, nodes[child].encounters
        apply(guide.chart, sea, as_int64(nodes[child].action))
    return count


@inline
def _search(guide: Guide, seas: Seas, net: Network, scratch: Scratch, nodes: Nodes, most: int) -> int:
    """Returns the tree's size. A roll gets the smallest search."""
    plain = as_int64(not guide.chart.familiar)
    nodes[0].value = UNKNOWN
    nodes[0].children = nodes[0].work = 0
    size = grow(guide, seas, net, scratch, nodes, as_int64(1), as_int64(1), plain)
    for _ in range(0 if dice_act(seas[0]) else most // _SLICE_NODES):
        if size >= most or _best_and_lead(nodes)[1] > CLEAR_LEAD:
            break
        size = grow(guide, seas, net, scratch, nodes, size, as_int64(_SLICE_NODES), plain)
    return size


@inline
def _best_and_lead(nodes: Nodes) -> tuple[int, float]:
    """The root's best child, and by how much the second best is worse."""
    best, lowest, second = 0, np.inf, np.inf
    for child in range(1, 1 + nodes[0].children):
        second = min(second, max(lowest, nodes[child].value))
        if nodes[child].value < lowest:
            best, lowest = child, nodes[child].value
    return best, second - lowest


@jit
def set_targets(samples: Samples) -> None:
    for index in range(len(samples) - 2, -1, -1):
        sample, following = samples[index], samples[index + 1]
        sample.value += sample.trace * (following.value - sample.next_value)
        sample.encounters += sample.trace * (following.encounters - sample.next_encounters)
