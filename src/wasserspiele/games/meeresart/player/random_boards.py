"""Random boards of the kinds that people draw, for training, and for measuring the bots on boards they never saw."""

from itertools import combinations, pairwise
from math import dist
from random import Random
from typing import NamedTuple

from wasserspiele.core.state import Json
from wasserspiele.games.meeresart.rules.board import BOAT

Point = tuple[float, float]
Link = tuple[int, int]


class NumberedBoard(NamedTuple):
    """A board whose places are numbers. The boat is 0."""

    links: list[list[int]]
    spots: list[int]


def random_board(rng: Random, fields: int, spots: int, *, odd: bool = False) -> NumberedBoard:
    """A valid board with exactly these numbers of fields and spots. An `odd` one has a shape that few would draw."""
    if odd:
        shape = rng.choice([_line, _grid, _star, _knot, _joined])
    else:
        shape = rng.choices([_channels, _lattice, _rings, _scatter, _tangle], [6, 5, 2, 2, 1])[0]
    links: list[list[int]] = [[] for _ in range(fields + 1)]
    for one, other in {(min(link), max(link)) for link in shape(rng, fields) if link[0] != link[1]}:
        links[one + 1].append(other + 1)
        links[other + 1].append(one + 1)
    # Every shape numbers its fields away from one shore.
    shore = range(1, min(fields, rng.choice([1, 1, 3, 10] if odd else [3, 6, 10])) + 1)
    for field in rng.sample(shore, min(len(shore), rng.choice([1, 1, 1, 2, 3, 6] if odd else [1, 2, 2, 3, 3, 4]))):
        links[0].append(field)
        links[field].append(0)
    by_depth = [0]
    for place in by_depth:
        by_depth += [there for there in sorted(links[place]) if there not in by_depth]
    far = by_depth[-max(spots, round(fields * rng.choice([0.4, 0.6, 0.8, 1.0]))) :]
    return NumberedBoard([sorted(neighbours) for neighbours in links], rng.sample(far, spots))


def _lattice(rng: Random, fields: int) -> list[Link]:
    """Anything from a maze to a full grid."""
    width = max(2, round(fields**0.5 * rng.uniform(0.6, 1.3)))
    links = [(field - 1, field) for field in range(fields) if field % width]
    links += [(field - width, field) for field in range(width, fields)]
    rng.shuffle(links)
    return _connect(fields, links, rng, rng.choice([0.1, 0.25, 0.5, 1.0]))


def _scatter(rng: Random, fields: int) -> list[Link]:
    """Points joined to close ones, which makes circles of odd length too."""
    points: list[Point] = sorted((rng.uniform(0, 1.4), rng.random()) for _ in range(fields))
    links = sorted(combinations(range(fields), 2), key=lambda link: dist(points[link[0]], points[link[1]]))
    tree = _connect(fields, links, rng, 0.0)
    share = rng.uniform(0.1, 0.6)
    return tree + [link for link in links[: 2 * fields] if rng.random() < share]


def _channels(rng: Random, fields: int) -> list[Link]:
    """A few crossings with long paths between them."""
    crossings = max(2, round(fields / rng.uniform(3, 7)))
    paths = [list(link) for link in sorted({(min(link), max(link)) for link in _lattice(rng, crossings)})]
    for field in range(crossings, fields):
        rng.choice(paths).insert(1, field)
    return [link for path in paths for link in pairwise(path)]


def _rings(rng: Random, fields: int) -> list[Link]:
    """A ring or a line, with a few short cuts."""
    order = [*range(0, fields, 2), *reversed(range(1, fields, 2))]
    links = list(pairwise([*order, 0] if rng.random() < 0.85 else range(fields)))
    return links + [(rng.randrange(fields), rng.randrange(fields)) for _ in range(rng.randrange(2 + fields // 8))]


def _tangle(rng: Random, fields: int) -> list[Link]:
    """So many links that a move can end almost anywhere."""
    extra = [(rng.randrange(fields), rng.randrange(fields)) for _ in range(fields * rng.choice([1, 2, 4]))]
    return [*pairwise(range(fields)), *extra]


def _line(rng: Random, fields: int) -> list[Link]:
    """A line, or a comb with teeth of one field."""
    back = max(1, round(fields * rng.choice([0.6, 1.0, 1.0])))
    return [*pairwise(range(back)), *((rng.randrange(back), tooth) for tooth in range(back, fields))]


def _grid(rng: Random, fields: int) -> list[Link]:
    """Open water, sometimes with diagonals."""
    width = max(2, round(fields**0.5 * rng.uniform(0.3, 1.5)))
    steps = [1, width + 1] if rng.random() < 0.25 else [1]
    links = [(field - step, field) for step in steps for field in range(step, fields) if field % width]
    return links + [(field - width, field) for field in range(width, fields)]


def _star(rng: Random, fields: int) -> list[Link]:
    """Rays of equal length around one field."""
    rays = rng.choice([3, 4, 6, 8, 12, fields // 2 + 1, fields, fields])
    return [(max(0, field - rays), field) for field in range(1, fields)]


def _knot(rng: Random, fields: int) -> list[Link]:
    """Each field is linked to all others, or to as many as a board's limit on links allows."""
    pairs = list(combinations(range(fields), 2))
    return [*pairwise(range(fields)), *rng.sample(pairs, min(len(pairs), 1200))]


def _joined(rng: Random, fields: int) -> list[Link]:
    """Two shapes, one behind the other."""
    near, far = rng.sample([_line, _line, _grid, _star, _knot, _channels], 2)
    if fields < 6:
        return _line(rng, fields)
    cut = rng.randint(3, fields - 3)
    links = [*near(rng, cut)[:700], *((one + cut, other + cut) for one, other in far(rng, fields - cut)[:700])]
    return [*links, (cut - 1, cut)]


def _connect(fields: int, links: list[Link], rng: Random, spare: float) -> list[Link]:
    """The links that first join two parts, and a share of the others."""
    part = list(range(fields))
    kept = []
    for one, other in links:
        if part[one] != part[other]:
            old, new = part[one], part[other]
            part = [new if each == old else each for each in part]
            kept.append((one, other))
        elif spare and rng.random() < spare:
            kept.append((one, other))
    return kept


def board_data(board: NumberedBoard) -> Json:
    """The board as the option `board` takes it. Its fields lie in rows, whatever their links."""
    names = [BOAT, *(f"f{field}" for field in range(1, len(board.links)))]
    links = [(one, other) for one, others in enumerate(board.links) for other in others if one < other]
    return {
        "boat": {"x": 105, "y": 15},
        "fields": [{"id": name, "x": 15 + n % 15 * 13, "y": 40 + n // 15 * 15} for n, name in enumerate(names[1:])],
        "paths": [[names[one], names[other]] for one, other in links],
        "spots": [names[spot] for spot in board.spots],
    }
