"""The `easy` bot in the kernel, for thousands of games at a time."""

from wasserspiele.games.meeresart.kernel.layout import (
    BOAT,
    DECLARE,
    PASS,
    PLACES,
    Chart,
    Choices,
    Sea,
    field_of,
    rescuer_of,
)
from wasserspiele.games.meeresart.kernel.play import list_actions
from wasserspiele.search.jit import inline, lean
from wasserspiele.search.rng import Rng, below


@lean
def easy_action(chart: Chart, sea: Sea, choices: Choices, rng: Rng) -> int:
    count = list_actions(chart, sea, choices)
    if sea.phase == DECLARE:
        return int(choices.actions[count - 1])
    seekers = 0
    for rescuer in range(sea.players * sea.figures):
        seekers += sea.at[rescuer] != BOAT and sea.escorts[rescuer] == 0
    best, lowest, ties = 0, 3 * PLACES, 0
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
    if action == PASS:
        return PLACES
    rescuer, field = rescuer_of(action), field_of(action)
    if sea.at[rescuer] == BOAT and sea.swimmers <= seekers:
        return 2 * PLACES
    if sea.escorts[rescuer] or not sea.swimmers:
        return int(chart.depth[field])
    nearest = PLACES
    for swimmer in range(sea.swimmers):
        nearest = min(nearest, chart.distance[field, sea.waiting[swimmer]])
    return nearest
