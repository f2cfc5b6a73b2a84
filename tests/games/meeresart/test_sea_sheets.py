from itertools import combinations, pairwise
from math import cos, sin, tau

import numpy as np
import pypdfium2.raw as pdfium
import pytest

import wasserspiele as ws
from tests.support.printed import MM, cut_out, kit, pages_of, sheets, unlike
from wasserspiele.games.meeresart.rules.board import MAX_FIELDS, shipped, shipped_names
from wasserspiele.games.meeresart.sheets import BLOCKS
from wasserspiele.games.meeresart.sheets.pieces import DIAMETER, HEIGHT, LENGTH
from wasserspiele.kit import make_kit

pytestmark = pytest.mark.slow


def chain(points, spots=10, **more):
    """The boat lies on the first point, and one path runs through the others."""
    (x, y), *fields = points
    ids = [f"f{n}" for n in range(len(fields))]
    return {
        "boat": {"x": x, "y": y},
        "fields": [{"id": name, "x": x, "y": y} for name, (x, y) in zip(ids, fields, strict=True)],
        "paths": [["boat", *ids]],
        "spots": ids[-spots:],
        **more,
    }


def printed(board, **edition):
    start = ws.new_game("meeresart", board=board, players=1, figures=1, swimmers=1)
    return pages_of(make_kit(start, lang="en", **edition))


def board_sheets(pages):
    return [page for page in sheets(pages) if "#meeresart Board" in page.text]


def fields_on(page):
    """The middle and the diameter of each white rim that lies inside the sheet's cut line."""
    rims, cut = [], None
    for each in page.page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        left, bottom, right, top = np.array(each.get_bounds()) / MM
        fill, pen = ([pdfium.ctypes.c_uint() for _ in range(4)] for _ in range(2))
        pdfium.FPDFPageObj_GetFillColor(each.raw, *fill)
        pdfium.FPDFPageObj_GetStrokeColor(each.raw, *pen)
        fill, pen = (bytes(channel.value for channel in colour[:3]).hex() for colour in (fill, pen))
        if (fill, pen) == ("ffffff", "1f6f96") and right - left == pytest.approx(top - bottom, abs=0.1):
            rims.append(((left + right) / 2, (bottom + top) / 2, right - left))
        elif pen == "27323c" and pdfium.FPDFPath_CountSegments(each.raw) <= 5 and min(right - left, top - bottom) > 25:
            cut = left, bottom, right, top
    return [(x, y, size) for x, y, size in rims if cut[0] < x < cut[2] and cut[1] < y < cut[3]]


def snake(count, across, step):
    return [
        ((n % across if n // across % 2 else across - 1 - n % across) * step, n // across * step) for n in range(count)
    ]


SHAPES = {
    "crowded": chain([(x + 15, y + 15) for x, y in snake(MAX_FIELDS + 1, 14, 13)]),
    "one long line": chain([(20 * n, 0) for n in range(MAX_FIELDS + 1)], size=[5000, 20]),
    "a ring": chain([(300 * cos(tau * n / 121), 300 * sin(tau * n / 121)) for n in range(121)]),
    "sideways": chain([(x + 40, y + 50) for x, y in snake(24, 8, 30)], size=[297, 210]),
    "a speck on a huge page": chain([(x + 9e4, y + 9e4) for x, y in snake(12, 4, 0.01)], size=[1e5, 1e5]),
    "far outside a tiny page": chain([(x - 9e4, y) for x, y in snake(12, 4, 9000)], size=[0.001, 0.001]),
    "two fields": chain([(100, 50), (100, 150), (100, 250)], spots=1),
}


@pytest.mark.parametrize(
    ("board", "most_sheets"),
    [*((name, 1) for name in shipped_names()), *zip(SHAPES, (4, 20, 20, 1, 1, 1, 1), strict=True)],
)
def test_a_board_of_any_shape_is_printed_whole_with_room_for_a_figure_on_every_field(board, most_sheets):
    data = SHAPES.get(board) or shipped(board).data()
    pages = board_sheets(printed(SHAPES.get(board, board), paper="letter"))
    assert 1 <= len(pages) <= most_sheets
    fields = [fields_on(page) for page in pages]
    # A field on a glue flap is counted again on the sheet that covers it.
    assert len(data["fields"]) <= sum(map(len, fields)) <= len(data["fields"]) * (1.2 if len(pages) > 1 else 1)
    for on_sheet in fields:
        assert all(size > DIAMETER for _, _, size in on_sheet)
        assert all(abs(complex(x, y) - complex(u, v)) > size for (x, y, size), (u, v, _) in combinations(on_sheet, 2))
    assert min(page.margin(1) for page in pages[:4]) >= 8


def test_the_spots_are_numbered_where_the_board_has_them():
    page, board = board_sheets(kit("meeresart"))[0], shipped("open-sea")
    fields = np.array([(x, page.height - y) for x, y, _ in fields_on(page)]) - page.corner
    at = dict(zip((each.id for each in board.fields), fields, strict=True))
    assert [page.written_at(*at[spot], 5, 3) for spot in board.spots] == [str(n) for n in range(1, 11)]


@pytest.mark.parametrize("outline", [False, True])
def test_without_colour_the_30_figures_show_six_patterns_five_times_each(outline):
    pixels = sheets(kit("meeresart", "letter" if outline else "a4", "en", outline))[1].sheet(8)
    backs = [[cut_out(pixels, 8, x + 1, y + n * HEIGHT + 1, 10, HEIGHT - 2) for n in range(5)] for x, y in BLOCKS]
    assert len(backs) == 6
    assert max(unlike(*two) for block in backs for two in pairwise(block)) < 0.02
    assert min(unlike(one[0], other[0]) for one, other in combinations(backs, 2)) > 0.15


def glue_tabs(page):
    """Tabs are the grey areas that are as high as a strip, and begin a circumference from its left end."""
    grey = np.abs(page.sheet(2) - [0xE4, 0xE7, 0xEA]).max(axis=2) < 3
    columns = (grey[: 248 * 2, round((x + LENGTH + 1) * 2)] for x, _ in BLOCKS[:3])
    runs = (np.diff(np.flatnonzero(np.diff(column, prepend=False, append=False)))[::2] for column in columns)
    return sum(int((lengths > 2 * (HEIGHT - 4)).sum()) for lengths in runs)


def test_there_is_a_person_for_every_spot_besides_the_30_figures():
    assert [glue_tabs(page) for page in sheets(kit("meeresart"))[1:]] == [30, 10]
    many = printed(chain([(x + 20, y + 40) for x, y in snake(60, 8, 24)], spots=45))
    assert [glue_tabs(page) for page in sheets(many)[len(board_sheets(many)) :]] == [30, 12, 30, 3]


@pytest.mark.parametrize(
    "name",
    ['#panic("x") ]] $ \\ *a* @b <c> #read("kit.typ")', "</text><svg> &amp; {name} %s Möwe „Ærø“ – Море"],
)
def test_a_boards_name_is_printed_as_it_is_written(name):
    assert f"Board: {name}" in printed(chain(snake(6, 3, 30), name=name, spots=2))[0].text


@pytest.mark.parametrize("name", ["W" * 80, "\x00\x1b\u202e海🌊" + "a\n" * 10 + "a" + "\u0301" * 50])
def test_no_name_upsets_the_title_page(name):
    pages = printed(chain(snake(6, 3, 30), name=name, spots=2), paper="letter")
    assert "In this kit" in pages[0].text
    assert pages[1] in board_sheets(pages)
    assert pages[0].margin() >= 8


def test_two_fields_in_one_place_are_named():
    with pytest.raises(ValueError, match="'f1' and 'f2' lie too close together"):
        printed(chain([(0, 0), (30, 0), (60, 0), (60, 0)], spots=1))


def test_a_board_that_needs_too_many_sheets_is_refused_with_the_limit():
    with pytest.raises(ValueError, match=r"needs \d+ sheets, but the limit is 100"):
        printed(chain([*snake(100, 10, 30), (1, 0)]))
