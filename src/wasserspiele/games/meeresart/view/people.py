"""Which person is shown where. A state only counts people, so the picture has to work out which face to show.

Each person has the number of the spot where they began. Someone who waits on a spot is that spot's person. Every other
field or rescuer with people gets those whose way home leads past it. The rest are aboard, so nobody is shown twice.
This is a guess, and it can change where the ways home of two people join.
"""

from dataclasses import dataclass
from functools import lru_cache

from wasserspiele.games.meeresart.rules.state import SeaState


@dataclass(frozen=True)
class Whereabouts:
    waiting: dict[str, int]
    """The person who waits on each field."""
    escorted: dict[str, list[int]]
    """The people with each rescuer. Only the first is drawn."""
    aboard: set[int]


@lru_cache(maxsize=64)
def whereabouts(state: SeaState) -> Whereabouts:
    """In the middle of an action a rescuer may be at the boat with people. Then the field it came from counts."""
    board = state.board
    spots = board.spots[: state.options.swimmers]
    waiting = {spot: person for person, spot in enumerate(spots) if spot in state.waiting}
    away = set(range(len(spots))) - set(waiting.values())
    wanted: list[tuple[str, str | None]] = [(field, None) for field in state.waiting if field not in waiting]
    for each in state.rescuers:
        wanted += [(each.came_from if each.aboard and each.came_from else each.at, each.name)] * each.escorts
    steps = {field: board.distances(field) for field in {field for field, _ in wanted}}

    def misfit(pair: tuple[int, int]) -> tuple[bool, int, int]:
        """How badly a person fits a place. A tie goes to the person who began further from the boat."""
        field = wanted[pair[0]][0]
        spot = spots[pair[1]]
        return field != spot, steps[field][spot] + board.depth[field] - board.depth[spot], -board.depth[spot]

    escorted: dict[str, list[int]] = {each.name: [] for each in state.rescuers}
    filled = set()
    for place, person in sorted(
        ((place, person) for place in range(len(wanted)) for person in sorted(away)), key=misfit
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
