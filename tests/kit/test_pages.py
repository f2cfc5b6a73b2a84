from itertools import groupby

import numpy as np
import pypdfium2.raw as pdfium
import pytest

import wasserspiele as ws
from tests.support.printed import cut_out, kit, sheets
from wasserspiele.contracts.sheets import HEIGHT
from wasserspiele.contracts.teaching import Figure
from wasserspiele.games import GAMES
from wasserspiele.kit import make_kit
from wasserspiele.locales import words

pytestmark = pytest.mark.slow

EDITIONS = [("a4", "en", False, False), ("letter", "de", False, True), ("letter", "en", True, False)]
every_game = pytest.mark.parametrize("game", GAMES)
every_edition = pytest.mark.parametrize("edition", EDITIONS, ids=str)


def letters(text):
    return "".join(each for each in text if each.isalnum())


@every_game
@every_edition
def test_nothing_falls_within_8_mm_of_the_edge(game, edition):
    size = {"a4": (210, 297), "letter": (215.9, 279.4)}[edition[0]]
    for page in kit(game, *edition):
        assert (page.width, page.height) == pytest.approx(size, abs=0.05)
        assert page.margin() >= 8


@every_game
@every_edition
def test_a_kit_is_all_vectors_and_its_fonts_are_embedded(game, edition):
    for page in kit(game, *edition):
        objects = list(page.page.get_objects())
        assert not [each for each in objects if each.type == pdfium.FPDF_PAGEOBJ_IMAGE]
        fonts = [pdfium.FPDFTextObj_GetFont(each.raw) for each in objects if each.type == pdfium.FPDF_PAGEOBJ_TEXT]
        assert fonts
        assert all(pdfium.FPDFFont_GetIsEmbedded(font) == 1 for font in fonts)


@every_game
def test_the_paper_does_not_change_the_size_of_a_part(game):
    for a4, letter in zip(sheets(kit(game, "a4")), sheets(kit(game, "letter", outline=True)), strict=True):
        extents = [np.ptp(np.nonzero(page.pixels(4).min(axis=2) < 200), axis=1) / 4 for page in (a4, letter)]
        assert extents[0] == pytest.approx(extents[1], abs=0.5)
        assert [at for _, at in a4.letters] == pytest.approx([at for _, at in letter.letters], abs=0.05)


@every_game
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_every_sheet_has_cut_marks_and_a_ruler_of_50_mm(game, paper):
    found = sheets(kit(game, paper, outline=paper == "letter"))
    assert len(found) >= 3
    for page in found:
        ink = page.sheet(6).max(axis=2) < 215
        runs = (len(list(run)) for row in ink[round(HEIGHT * 6) :] for dark, run in groupby(row) if dark)
        assert max(runs) / 6 == pytest.approx(50, abs=0.5)
        assert has_cut_mark(ink[: round(HEIGHT * 6)], 6)


def has_cut_mark(ink, per_mm):
    """A level stroke of about 2 mm that stands alone on white paper."""
    for y in range(per_mm, len(ink) - per_mm):
        edges = np.flatnonzero(np.diff(ink[y], prepend=False, append=False))
        for start, end in edges.reshape(-1, 2):
            if 1.9 < (end - start) / per_mm < 2.6 and not ink[[y - 3, y + 3], start:end].any():
                return True
    return False


@every_game
def test_line_art_has_no_colour_and_little_ink(game):
    for page in kit(game, "letter", "en", True):
        pixels = page.pixels(2)
        assert np.ptp(pixels, axis=2).max() < 30
        assert pixels.mean() > 215
    board = cut_out(kit(game)[1].sheet(2), 2, 30, 30, 130, 190)
    assert np.ptp(board, axis=2).mean() > 30


@every_game
@every_edition
def test_the_rules_are_those_of_the_rules_page_and_the_aid_is_the_last_page(game, edition):
    pages, book = kit(game, *edition), GAMES[game].rulebook(words(edition[1]))
    rules = pages[1 + len(sheets(pages)) : -1]
    foot = len(letters(GAMES[game].title))
    assert len(rules) == 2
    printed = "".join(letters(page.text)[: -foot - len(str(pages.index(page) + 1))] for page in rules)
    for sections, text in ((book.sections, printed), (book.aid, letters(pages[-1].text))):
        for block in (block for section in sections for block in section.blocks):
            for wanted in [block.caption] if isinstance(block, Figure) else [each.text for each in block.sentences]:
                assert letters(wanted) in text


@every_game
def test_the_title_page_has_six_steps_and_says_where_everything_is(game):
    pages = kit(game, "letter", "de", False, True)
    steps = GAMES[game].sheets.kit(ws.new_game(game), GAMES[game].looks, words("de"), large=True).steps
    assert len(steps) == 5
    assert "1 Drucken" in pages[0].text
    for number, step in enumerate(steps, 2):
        assert letters(f"{number}{step.title}{step.text}") in letters(pages[0].text)
    assert pages[0].text.endswith(f"{len(sheets(pages)) + 2} Spielregeln {len(pages)} Spielhilfe")
    assert pages[1] in sheets(pages)


@every_game
def test_the_four_parts_of_a_large_board_meet_at_their_marks(game):
    parts = [page for page in kit(game, "letter", "de", False, True) if " von 4" in page.text]
    assert ["Teil 2 hier" in page.text for page in parts] == [True, False, False, False]
    assert ["Teil 4 hier" in page.text for page in parts] == [False, True, True, False]
    left, right = (without_margin(page.sheet(4)) for page in parts[:2])
    assert left.shape[1] - right.shape[1] == pytest.approx(10 * 4, abs=2)
    seam = right.shape[1] - 2  # The cut lines add a pixel on each side.
    # The picture runs on under the next part, so it matches best where that part belongs. Its cut line is left out.
    over = right[2:800, 2:10]
    misfit = {shift: np.abs(left[2:800, seam + 2 + shift : seam + 10 + shift] - over).mean() for shift in range(-8, 3)}
    assert abs(min(misfit, key=misfit.get)) <= 1
    assert min(misfit.values()) < misfit[-8] / 2


def without_margin(pixels):
    ink = pixels[: round(HEIGHT * 4)].min(axis=2) < 245
    rows, columns = (np.flatnonzero(ink.mean(axis=axis) > 0.5) for axis in (1, 0))
    return pixels[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]


def test_the_same_arguments_give_the_same_bytes():
    start = ws.new_game("meeresart")
    assert make_kit(start) == make_kit(start)


@pytest.mark.parametrize("wrong", [{"paper": "a3"}, {"lang": "fr"}])
def test_an_unknown_paper_or_language_is_named(wrong):
    with pytest.raises(ValueError, match=f"^{next(iter(wrong))}: must be one of"):
        make_kit(ws.new_game("meeresart"), **wrong)
