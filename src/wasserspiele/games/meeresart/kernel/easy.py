"""The `easy` bot in the kernel, for thousands of games at a time."""

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BOAT, PLACES, Chart, Choices, Sea
from wasserspiele.games.meeresart.kernel.play import legal_actions
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.rng import Rng, below

# A move's score is the steps that it leaves to its goal, and lower is better. These come after all such scores.
_PASSING, _NEEDLESS_LAUNCH, _WORSE_THAN_ALL = PLACES, 2 * PLACES, 3 * PLACES


@jit
def easy_action(chart: Chart, sea: Sea, choices: Choices, rng: Rng) -> int:
    count = legal_actions(chart, sea, choices)
    if sea.phase == layout.DECLARE:
        return int(choices.actions[count - 1])
    seekers = 0
    for rescuer in range(sea.players * sea.figures):
        seekers += sea.at[rescuer] != BOAT and sea.escorts[rescuer] == 0
    best, lowest = 0, _WORSE_THAN_ALL
    ties = 0
    for index in range(count):
        score = _score(chart, sea, choices.actions[index], seekers)
        if score < lowest:
            lowest, ties = score, 0
        if score == lowest:
            ties += 1
            if below(rng, ties) == 0:
                best = choices.actions[index]
    return int(best)


@inline
def _score(chart: Chart, sea: Sea, action: int, seekers: int) -> int:
    if action == layout.PASS:
        return _PASSING
    rescuer, field = layout.rescuer_of(action), layout.field_of(action)
    if sea.at[rescuer] == BOAT and sea.swimmers <= seekers:
        return _NEEDLESS_LAUNCH
    if sea.escorts[rescuer] or not sea.swimmers:
        return int(chart.depth[field])
    nearest = PLACES
    for swimmer in range(sea.swimmers):
        nearest = min(nearest, chart.distance[field, sea.waiting[swimmer]])
    return nearest
