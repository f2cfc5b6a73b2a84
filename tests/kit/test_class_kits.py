"""Chosen parts and sets, their count of pages, and a page for each of several seas."""

import pytest

import wasserspiele as ws
from tests.support.boards import BAY, ocean
from tests.support.printed import pages_of
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import GAMES
from wasserspiele.games.meeresart.sheets import blank
from wasserspiele.games.shared import read_link
from wasserspiele.kit import count_pages, make_kit
from wasserspiele.kit.boards import NamedStart, make_board_pages
from wasserspiele.kit.order import PARTS, WHOLE, Order
from wasserspiele.locales import words

SEA = GAMES["meeresart"]
LINK = "https://example.org/spiele/#"
ALL_VARIANTS = {"obstacles": "hard", "lifebuoy": True, "one_die": True, "launch": 6}


def board_pages(*boards, **edition):
    starts = [NamedStart(SEA.editor.start(board), f"No. {n}") for n, board in enumerate(boards, 1)]
    return pages_of(make_board_pages(SEA, starts, LINK, lang="en", **edition))


@pytest.mark.parametrize(
    ("game", "options", "parts", "sets", "edition", "pages"),
    [
        ("meeresart", ALL_VARIANTS, PARTS, 2, {"paper": "letter", "large": True}, 19),
        ("meeresart", {"board": BAY, "figures": 1}, ("rules",), 3, {"lang": "en"}, 2),
        ("meeresart", {}, ("assembly",), 1, {}, 1),
        ("entengruetze", {"players": 2}, WHOLE, 2, {"paper": "letter"}, 15),
        ("entengruetze", {}, ("aid", "board", "aid"), 3, {}, 6),
    ],
)
def test_the_pages_that_are_counted_are_those_that_are_printed(game, options, parts, sets, edition, pages):
    start = ws.new_game(game, **options)
    printed = pages_of(make_kit(start, parts=parts, sets=sets, **edition))
    assert Order(parts, sets).pages(count_pages(start, large=edition.get("large", False))) == len(printed) == pages
    assert all(len(page.text) > 50 for page in printed)


def test_the_title_page_lists_only_what_is_printed_and_each_sheet_names_its_set():
    kit = make_kit(ws.new_game("meeresart"), lang="en", parts=["aid", "pieces", "assembly"], sets=2)
    title, *sheets, _, _ = pages_of(kit)
    assert title.text.endswith("In this kit 2 Figures 3 Deck, people, logbook 6 Player aid")
    assert ["Set 1 of 2" in page.text for page in sheets] == [True, True, False, False]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ({"parts": ["dice"]}, "parts: .*'dice'"),
        ({"parts": []}, "parts: "),
        ({"parts": ["blank"]}, "parts: .*'blank'"),
        ({"sets": 0}, "sets: must be from 1 to 40"),
        ({"sets": 40}, "243 pages"),
    ],
)
def test_an_order_that_cannot_be_printed_is_refused_with_its_cause(order, cause):
    with pytest.raises(InvalidInput, match=cause):
        make_kit(ws.new_game("entengruetze"), **order)


def test_twenty_four_seas_are_twenty_four_pages_and_each_code_opens_its_own():
    seas = [BAY | {"name": f"Kind {n}"} for n in range(24)]
    pages = board_pages(*seas)
    assert len(pages) == 24
    for page, sea in zip(pages[::8], seas[::8], strict=True):
        assert page.link().startswith(LINK)
        assert (read_link(page.link()).record.options["board"], sea["name"] in page.text) == (sea, True)


def test_a_code_is_read_from_line_art_on_letter_and_a_sea_too_large_for_one_says_so():
    archipelago = SEA.editor.shipped()["archipelago"]
    usual, large, wide = board_pages(
        archipelago, ocean(), BAY | {"size": [297, 210], "name": ""}, paper="letter", outline=True
    )
    assert read_link(usual.link()).record.options["board"] == archipelago
    assert (large.link(), "too large for a QR code" in large.text, "Use beads" in large.text) == (None, True, True)
    assert "No. 3" in wide.text
    assert min(page.margin() for page in (usual, large, wide)) >= 8


def test_a_sea_that_cannot_be_printed_is_named():
    with pytest.raises(InvalidInput, match=r"No\. 2.*too close"):
        board_pages(BAY, BAY | {"fields": [each | BAY["boat"] for each in BAY["fields"]]})


def test_the_blank_sea_is_the_editors_empty_one_and_keeps_the_margin():
    first = SEA.editor.materials(words("en"))["first"]
    assert (tuple(first["size"]), tuple(first["boat"].values())) == (blank.SIZE, blank.BOAT)
    (page,) = pages_of(make_kit(ws.new_game("meeresart"), parts=["blank"], paper="letter"))
    assert page.margin() >= 8
