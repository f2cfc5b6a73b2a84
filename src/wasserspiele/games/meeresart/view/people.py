"""Who is where. A state only counts people, so the picture has to work out which face to show.

People have the number of their spot. Whoever waits on a spot is its own person. The others are shared out among the
rescuers and the remaining fields, by whose way home leads past there, and the rest are aboard. So nobody is seen twice.
The guess can change on the way, where the ways home of two people join.
"""

from dataclasses import dataclass
from functools import lru_cache

from wasserspiele.games.meeresart.rules.state import SeaState


@dataclass(frozen=True)
class Whereabouts:
    waiting: dict[str, int]
    """By field."""
    escorted: dict[str, list[int]]
    """By rescuer. The first is the one in sight."""
    aboard: set[int]


@lru_cache(maxsize=64)
def whereabouts(state: SeaState) -> Whereabouts:
    """A rescuer that has people with it at the boat, in the middle of an action, counts as where it came from."""
    board = state.board
    spots = board.spots[: state.options.swimmers]
    waiting = {spot: person for person, spot in enumerate(spots) if spot in state.waiting}
    away = set(range(len(spots))) - set(waiting.values())
    wanted: list[tuple[str, str | None]] = [(field, None) for field in state.waiting if field not in waiting]
    for each in state.rescuers:
        wanted += [(each.came_from if each.aboard and each.came_from else each.at, each.name)] * each.escorts
    steps = {field: board.distances(field) for field in {field for field, _ in wanted}}

    def doubt(pair: tuple[int, int]) -> tuple[bool, int, int]:
        """Of two people whose ways fit equally well, the one further out tends to be reached later."""
        field, spot = wanted[pair[0]][0], spots[pair[1]]
        return field != spot, steps[field][spot] + board.depth[field] - board.depth[spot], -board.depth[spot]

    escorted: dict[str, list[int]] = {each.name: [] for each in state.rescuers}
    filled = set()
    for place, person in sorted(
        ((place, person) for place in range(len(wanted)) for person in sorted(away)), key=doubt
    ):
        if place not in filled and person in away:
            filled.add(place)
            away.remove(person)
            field, rescuer = wanted[place]
            if rescuer:
                escorted[rescuer].append(person)
            else:
                waiting[field] = person
    return Whereabouts(waiting, escorted, away)
