"""The network's layers that look one roll ahead, as a search would. Only the familiar board has them.

Each field makes an *offer* to whoever lands on it. The offer depends on the field, on a swimmer there, and on the units
of a rescuer that rests there. For each total, a rescuer takes the best offer among its destinations, lane by lane. Its
*sights* are two means of these over the totals, and they update its units. That is one *hop*. The next makes offers
from the updated units, so it sees one encounter further along a chain.

A seat moves only one rescuer for its roll. So at the end the next two seats take the best of their rescuers for each
total, and the means of that update the team's summary.
"""

from typing import Any, TypeAlias

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.chart import routes
from wasserspiele.games.meeresart.kernel.layout import NOBODY, ORDINARY, RESCUERS, Chart, Choices, Sea, field_of
from wasserspiele.games.meeresart.kernel.play import must_go_onward, owed_moves
from wasserspiele.games.meeresart.player import totals
from wasserspiele.games.meeresart.player.features import ABOARD, FAMILIAR_PLACES, MEETING, NEXT_SEATS, OWING, Features
from wasserspiele.games.meeresart.player.guide import Guide
from wasserspiele.games.meeresart.player.layers import WEIGHTS_PER_ROW, forward, pair, store_pair, store_rectified
from wasserspiele.games.meeresart.player.totals import OWED, TOTALS
from wasserspiele.search.jit import inline, jit
from wasserspiele.search.lanes import WIDTH, Lanes, broadcast, larger, load, plus_row, store

HOPS = 2
KINDS = 4
KIND_OF_ROLE = np.array([0, 1, 2, 3, 2, 3, 0])
"""Rescuers of one kind share the weights of their update. It tells whether they escort, and whether they rest."""
_BLOCK = 3
"""How many destinations are compared between two looks at the end of their list."""

# Sizes, in rows of lanes.
UNITS = 2
STATE = UNITS + 2
"""A rescuer's units, and then its sights."""
TEAM_STATE = UNITS + 2 * NEXT_SEATS
"""The team's summary, and then each next seat's sights alone and together."""
FROM_UNITS, FROM_STATE, FROM_TEAM_STATE = (WEIGHTS_PER_ROW * inputs for inputs in (UNITS, STATE, TEAM_STATE))
"""The rows of weights in a layer with these inputs."""

Weights: TypeAlias = Any
WEIGHTS = np.dtype(
    [
        ("field_offer", "f4", (HOPS * FAMILIAR_PLACES * 2 * 2, WIDTH)),  # See `field_offer_row`.
        ("rescuer_offer", "f4", (HOPS * 2 * FROM_UNITS, WIDTH)),  # By hop, and by whether it escorts.
        ("update", "f4", (HOPS * KINDS * FROM_STATE, WIDTH)),
        ("leaving", "f4", (2 * FROM_UNITS, WIDTH)),  # By whether it escorts.
        ("team_update", "f4", (FROM_TEAM_STATE, WIDTH)),
    ]
)
COPIES = {"field_offer": HOPS, "rescuer_offer": 2 * HOPS, "update": HOPS * KINDS, "leaving": 2, "team_update": 1}
"""How many separate layers each entry of the weights holds."""

Memory: TypeAlias = Any
MEMORY = np.dtype(
    [
        ("states", "f4", ((HOPS + 1) * RESCUERS * STATE, WIDTH)),
        ("offers", "f4", (HOPS * FAMILIAR_PLACES * 2, WIDTH)),  # To a lone rescuer, and to one that escorts.
        ("best", "f4", (HOPS * RESCUERS * TOTALS, WIDTH)),
        ("leaving", "f4", (RESCUERS * 2, WIDTH)),  # See `worth_of_moving`.
        ("seat_best", "f4", (2 * NEXT_SEATS * TOTALS, WIDTH)),
        ("team", "f4", (TEAM_STATE, WIDTH)),
        ("team_after", "f4", (UNITS, WIDTH)),
        # By the rescuers' lists:
        ("sights", "i8", (RESCUERS, 2)),  # The rows of `guide.odds` by which its two sights weigh the totals.
        ("owed_count", "i8", RESCUERS),
        ("owed", "u2", (RESCUERS, 2 * FAMILIAR_PLACES)),  # Where its owed move can end.
    ],
    align=True,
)


@inline
def state_row(hop: int, index: int) -> int:
    return (hop * RESCUERS + index) * STATE


@inline
def offer_row(hop: int, field: int) -> int:
    return (hop * FAMILIAR_PLACES + field) * 2


@inline
def field_offer_row(sea: Sea, hop: int, field: int) -> int:
    """A field has other weights while a swimmer waits there."""
    return int(2 * (offer_row(hop, field) + sea.occupied[field]))


@inline
def best_row(hop: int, index: int, total: int) -> int:
    return (hop * RESCUERS + index) * TOTALS + total


@inline
def update_row(features: Features, hop: int, index: int) -> int:
    return int((hop * KINDS + KIND_OF_ROLE[np.uint64(features.role[index])]) * FROM_STATE)


@inline
def moves_soon(features: Features, index: int) -> bool:
    """Whether one of the next seats could move this rescuer for its roll."""
    role = features.role[index]
    return bool(features.wait[index] < NEXT_SEATS and (role < MEETING or role == ABOARD))


@inline
def worth_of_moving(memory: Memory, index: int, total: int) -> Lanes:
    """A rescuer's best offer, scaled and shifted by what it means to leave its place."""
    best = load(memory.best, best_row(HOPS - 1, index, total))
    return best * load(memory.leaving, 2 * index) + load(memory.leaving, 2 * index + 1)


@jit
def look_ahead(guide: Guide, sea: Sea, features: Features, weights: Weights, memory: Memory, choices: Choices) -> None:
    """Work out the units of the later hops from those of the first, and update the summary in `memory.team`."""
    for index in range(features.rescuers):
        _choose_sights(guide.chart, sea, features, memory, choices, index)
    for hop in range(HOPS):
        _make_offers(sea, features, weights, memory, hop)
        for index in range(features.rescuers):
            _take_offers(guide, features, memory, hop, index)
        for index in range(features.rescuers):
            row = state_row(hop, index)
            a, b = pair(memory.states, row)
            a, b = forward(a, b, weights.update, update_row(features, hop, index), memory.states, row, STATE)
            store_rectified(memory.states, state_row(hop + 1, index), a, b)
    _let_seats_choose(guide, features, weights, memory)
    a, b = pair(memory.team, 0)
    a, b = forward(a, b, weights.team_update, 0, memory.team, 0, TEAM_STATE)
    store_rectified(memory.team_after, 0, a, b)


@inline
def _choose_sights(chart: Chart, sea: Sea, features: Features, memory: Memory, choices: Choices, index: int) -> None:
    """An arriver may land on its partner and go onward, so its second sight is of one step more."""
    role = features.role[index]
    if role == ABOARD:
        first, second = totals.NEVER, totals.LAUNCHING
    elif role < MEETING:
        first, second = totals.COOPERATING, totals.ALONE + role
    else:
        debt = features.debt[index]
        arriver = sea.partner[debt] != NOBODY
        if role < OWING:
            first, second = totals.COOPERATING, totals.COOPERATING_ONWARD if arriver else totals.NEVER
        else:
            further = arriver and sea.route[debt] == ORDINARY and debt < sea.debts - 1 and sea.steps[debt] < TOTALS - 1
            first, second = totals.SURELY + OWED, totals.SURELY + sea.steps[debt] + 1 if further else totals.NEVER
            _list_owed_ends(chart, sea, memory, choices, index, debt)
    memory.sights[index, 0], memory.sights[index, 1] = first, second


@inline
def _list_owed_ends(chart: Chart, sea: Sea, memory: Memory, choices: Choices, index: int, debt: int) -> None:
    """A destination from which the rescuer must go onward stands for the fields beyond it."""
    count = 0
    for choice in range(owed_moves(chart, sea, choices, debt)):
        move = choices.actions[choice]
        field = field_of(move)
        if not must_go_onward(sea, sea.debtor[debt], field, sea.partner[debt]):
            memory.owed[index, count] = field
            count += 1
            continue
        for link in range(chart.degree[field]):
            memory.owed[index, count] = chart.links[field, link]
            count += int(chart.links[field, link] != layout.origin_of(move))
    memory.owed_count[index] = count


@inline
def _make_offers(sea: Sea, features: Features, weights: Weights, memory: Memory, hop: int) -> None:
    for field in range(FAMILIAR_PLACES):
        a, b = pair(weights.field_offer, field_offer_row(sea, hop, field))
        store_pair(memory.offers, offer_row(hop, field), a, b)
    for index in range(features.rescuers):
        if features.role[index] < MEETING:
            row = offer_row(hop, features.place[index])
            first = (2 * hop + features.role[index]) * FROM_UNITS
            a, b = pair(memory.offers, row)
            a, b = forward(a, b, weights.rescuer_offer, first, memory.states, state_row(hop, index), UNITS)
            store_pair(memory.offers, row, a, b)


@inline
def _take_offers(guide: Guide, features: Features, memory: Memory, hop: int, index: int) -> None:
    first_offer = offer_row(hop, 0) + (features.role[index] & 1)
    one = two = broadcast(0)
    for total in range(TOTALS):
        odds_one, odds_two = odds_of(guide, memory, index, total)
        if odds_one + odds_two == 0:
            continue
        if total == OWED:
            best = _best_offer(memory, first_offer, memory.owed[index], 0, memory.owed_count[index])
        else:
            first, count = routes(guide.chart, ORDINARY, features.place[index], total)
            best = _best_offer(memory, first_offer, guide.chart.arrivals, first, count)
        store(memory.best, best_row(hop, index, total), best)
        one += best * broadcast(odds_one)
        two += best * broadcast(odds_two)
    store_pair(memory.states, state_row(hop, index) + UNITS, one, two)


@inline
def odds_of(guide: Guide, memory: Memory, index: int, total: int) -> tuple[np.float32, np.float32]:
    """The weights of a total in a rescuer's two sights."""
    one, two = np.uint64(memory.sights[index, 0]), np.uint64(memory.sights[index, 1])
    return guide.odds[one, total], guide.odds[two, total]


@inline
def _best_offer(memory: Memory, first_offer: int, moves: Any, first: int, count: int) -> Lanes:
    """The last block is filled up with the last move. A loop that may end at any move is slower."""
    best = broadcast(-np.inf)
    for block in range(first, first + count, _BLOCK):
        for entry in range(_BLOCK):
            move = moves[np.uint64(min(block + entry, first + count - 1))]
            best = larger(best, load(memory.offers, first_offer + 2 * field_of(move)))
    return best


@inline
def _let_seats_choose(guide: Guide, features: Features, weights: Weights, memory: Memory) -> None:
    """A total that no rescuer can use is worth 0."""
    for row in range(2 * NEXT_SEATS * TOTALS):
        store(memory.seat_best, row, broadcast(0))
    for index in range(features.rescuers):
        if not moves_soon(features, index):
            continue
        escorting = features.role[index] & 1
        first, row = escorting * FROM_UNITS, state_row(HOPS, index)
        scale, shift = forward(broadcast(1), broadcast(0), weights.leaving, first, memory.states, row, UNITS)
        store_pair(memory.leaving, 2 * index, scale, shift)
        for total in range(TOTALS):
            if odds_of(guide, memory, index, total)[1]:
                row = (2 * features.wait[index] + escorting) * TOTALS + total
                store(memory.seat_best, row, larger(load(memory.seat_best, row), worth_of_moving(memory, index, total)))
    for sight in range(2 * NEXT_SEATS):
        mean = broadcast(0)
        for total in range(TOTALS):
            mean = plus_row(mean, memory.seat_best, sight * TOTALS + total, guide.odds[totals.ALONE + sight % 2, total])
        store(memory.team, UNITS + sight, mean)
