"""A board's routes and distances, worked out once."""

from collections.abc import Sequence

import numpy as np

from wasserspiele.games.meeresart.kernel import layout
from wasserspiele.games.meeresart.kernel.layout import BOAT, NOWHERE, ORDINARY, Chart, Choices, as_int64
from wasserspiele.search.jit import inline, jit


def fill_chart(chart: Chart, links: Sequence[Sequence[int]], *, familiar: bool) -> None:
    """Make it the chart of a board, given the neighbours of the boat and of each field."""
    places = len(links)
    chart["places"] = places
    chart["familiar"] = familiar
    chart["degree"][:places] = [len(neighbours) for neighbours in links]
    table = chart["links"]
    for place, neighbours in enumerate(links):
        table[place, : len(neighbours)] = sorted(neighbours)
    _find_routes(chart, layout.blank(layout.CHOICES))
    # The sort is stable, which leaves the last ties in board order.
    remoteness = chart["distance"][:places, 1:places].astype(np.int32) * layout.PLACES - chart["depth"][1:places]
    chart["nearby"][:places, : places - 1] = np.argsort(remoteness, kind="stable") + 1


@inline
def routes(chart: Chart, kind: int, start: int, steps: int) -> tuple[int, int]:
    """Where the moves of this kind begin in `arrivals`, and how many they are."""
    first = chart.span[np.uint64(kind), np.uint64(start), np.uint64(steps), layout.BEGIN]
    return first, chart.span[np.uint64(kind), np.uint64(start), np.uint64(steps), layout.END] - first


@jit
def follow(chart: Chart, choices: Choices, start: int, first: int, steps: int) -> int:
    """List the ends of the routes whose first step goes to `first`, as moves without a rescuer, and count them."""
    count = _enter(choices, 1, 0, first, BOAT if first == BOAT else start)
    for step in range(1, steps):
        count = _step(chart, choices, step, count, start, as_int64(ORDINARY))
    _list_front(choices, steps & 1, count)
    _clear_front(choices, steps & 1, count)
    return count


@inline
def _start_routes(choices: Choices, start: int) -> None:
    choices.front[0, 0] = start
    choices.entered[0, start] = NOWHERE
    choices.entries[0, start] = 1


@jit
def _step(chart: Chart, choices: Choices, step: int, count: int, start: int, kind: int) -> int:
    """Lengthen all routes by a step. A field that two routes entered by different links may be left by any.

    The front is the fields where the routes end so far. Its two sides take turns as the old front and the new one.
    """
    now, then = step & 1, 1 - (step & 1)
    reached = 0
    for index in range(count):
        here = choices.front[now, index]
        if here == BOAT and step > 0:
            reached = _enter(choices, then, reached, BOAT, BOAT)
            continue
        skipped = 1 if start == BOAT and chart.links[here, 0] == BOAT else 0
        may_turn = choices.entries[now, here] > 1 or chart.degree[here] - skipped == 1
        for link in range(skipped, chart.degree[here]):
            there = chart.links[here, link]
            if kind == layout.HOMEWARD and chart.depth[there] >= chart.depth[here]:
                continue
            if may_turn or there != choices.entered[now, here]:
                reached = _enter(choices, then, reached, there, BOAT if there == BOAT else here)
    _clear_front(choices, now, count)
    return reached


@inline
def _enter(choices: Choices, side: int, count: int, field: int, origin: int) -> int:
    choices.entries[side, field] += 1
    if choices.entries[side, field] > 1:
        choices.entered[side, field] = min(origin, choices.entered[side, field])
        return count
    choices.entered[side, field] = origin
    choices.front[side, count] = field
    return count + 1


@inline
def _list_front(choices: Choices, side: int, count: int) -> None:
    for index in range(count):
        field = choices.front[side, index]
        choices.actions[index] = layout.pack(0, choices.entered[side, field], field)


@inline
def _clear_front(choices: Choices, side: int, count: int) -> None:
    for index in range(count):
        choices.entries[side, choices.front[side, index]] = 0


@jit
def _find_routes(chart: Chart, choices: Choices) -> None:
    for start in range(chart.places):
        _find_distances(chart, choices, start)
    for place in range(chart.places):
        chart.depth[place] = chart.distance[BOAT, place]
    # A field is a homeward destination for one number of steps only, so both kinds fit into `arrivals`.
    used = 0
    ends_of_seven = 0
    for kind in (ORDINARY, layout.HOMEWARD):
        for start in range(chart.places):
            _start_routes(choices, start)
            count = 1
            for steps in range(1, layout.LONGEST_MOVE + 1):
                count = _step(chart, choices, steps - 1, count, start, kind)
                _list_front(choices, steps & 1, count)
                chart.span[kind, start, steps, layout.BEGIN] = used
                for index in range(count):
                    chart.arrivals[used] = choices.actions[index]
                    used += 1
                    if kind == ORDINARY:
                        chart.reach[start, layout.field_of(choices.actions[index])] |= 1 << steps
                chart.span[kind, start, steps, layout.END] = used
                ends_of_seven += count if kind == ORDINARY and steps == 7 else 0
            _clear_front(choices, layout.LONGEST_MOVE & 1, count)
    chart.branching = ends_of_seven / chart.places


@inline
def _find_distances(chart: Chart, choices: Choices, start: int) -> None:
    for place in range(chart.places):
        chart.distance[start, place] = NOWHERE
        chart.reach[start, place] = 0
    chart.distance[start, start] = 0
    queue = choices.actions
    done, queued = 0, 1
    queue[0] = start
    while done < queued:
        here = queue[done]
        done += 1
        if here != BOAT or start == BOAT:
            for link in range(chart.degree[here]):
                there = chart.links[here, link]
                if chart.distance[start, there] == NOWHERE:
                    chart.distance[start, there] = chart.distance[start, here] + 1
                    queue[queued] = there
                    queued += 1
