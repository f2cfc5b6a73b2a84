"""Seas made by chance."""

from itertools import combinations, pairwise
from math import dist

import pytest

from wasserspiele.games import GAMES
from wasserspiele.games.meeresart.editor.generator import SIZES
from wasserspiele.games.meeresart.rules.board import from_data
from wasserspiele.games.meeresart.sheets.board import shrunk_poster
from wasserspiele.locales import words

EDITOR = GAMES["meeresart"].editor


def cross(one, other):
    def side(link, point):
        (x1, y1), (x2, y2) = link
        return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)

    return side(one, other[0]) * side(one, other[1]) < 0 and side(other, one[0]) * side(other, one[1]) < 0


def check(size, seed):
    draft = EDITOR.generate(size, seed)
    board = from_data(draft)
    links = [link for path in board.paths for link in pairwise(map(board.points.get, path))]
    assert (len(board.fields), len(board.spots)) == SIZES[size][:2]
    assert EDITOR.review(draft, words("en")).remarks == []
    assert not any(cross(*two) for two in combinations(links, 2))
    assert min(dist(*two) for two in combinations(board.points.values(), 2)) > 22
    assert len(board.links["boat"]) >= 2
    assert shrunk_poster(board, "", 192, 210)[1], "The figures fit its page, even on Letter."
    return board


@pytest.mark.parametrize(("size", "count"), [("small", 12), ("medium", 6), ("large", 4)])
def test_each_seed_gives_another_playable_sea_without_crossings_or_crowding(size, count):
    assert len({check(size, seed) for seed in range(count)}) == count


def test_the_same_seed_gives_the_same_sea():
    assert EDITOR.generate("small", 2**32 - 1) == EDITOR.generate("small", 2**32 - 1)
