"""A kit follows the start, the looks and the name that it is made for."""

import re
import sys

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

import wasserspiele as ws
from tests.support.matches import MATCHES, PIER, title
from tests.support.printed import pages_of, sheets
from wasserspiele.contracts.teaching import Figure
from wasserspiele.games import GAMES
from wasserspiele.games.meeresart.rules.board import shipped
from wasserspiele.kit import make_kit
from wasserspiele.locales import words

EN = words("en")
UNEVEN = [
    {"red": "d4", "green": "e5", "blue": "b2", "yellow": "a1"},
    {"red": "a6", "green": "h3", "blue": "e1", "yellow": "d8"},
]


def text_of(sections):
    blocks = [block for section in sections for block in section.blocks]
    return " ".join(
        block.caption if isinstance(block, Figure) else " ".join(each.text for each in block.sentences)
        for block in blocks
    )


def book_for(start, looks=()):
    return GAMES[start.game].rulebook(EN, start, looks)


@pytest.mark.parametrize("match", [match for match in MATCHES if match[0] == "meeresart"], ids=title)
def test_the_seas_rules_name_its_people_and_its_aid_has_only_the_chosen_variants(match):
    start = ws.new_game("meeresart", **match[1])
    options, book = start.options, book_for(start)
    rules, aid = text_of(book.sections), text_of(book.aid)
    assert (f"from 1 to {options.swimmers}." if options.swimmers > 1 else "with the large 1.") in rules
    assert ("Open sea" in rules) == ("small numbers" not in rules) == (options.board == shipped("open-sea"))
    assert ("two dice" not in aid) == ("Würfel!" in book.intro) == options.one_die
    assert ("one field further" not in aid) == ("Rettungsring!" in book.intro) == options.lifebuoy
    assert set(re.findall(r"total of (\d)", aid)) == ({str(options.bad_total)} if options.bad_total else set())
    assert (f"Setting out takes a {options.launch}" in aid) == (options.launch > 1)


def test_a_small_sea_names_only_as_many_rescuers_and_players_as_fit():
    start = ws.new_game("meeresart", board=PIER, players=2, figures=2)
    book = book_for(start, ["blue", "purple"])
    assert "up to 4 people" in book.intro
    assert "So take 4 on your own; 2 each with 2 players; 1 each with 3 or 4 players." in text_of(book.sections)
    assert "Ready for Blue and Purple: 2 rescuers per colour." in text_of(book.sections)


def test_the_usual_seas_fields_are_listed_row_by_row_as_its_rules_say():
    names = [each.id for each in shipped("open-sea").fields]
    assert names == sorted(names, key=lambda name: (int(name[1:]), name[0]))


def test_the_ponds_rules_give_its_discs_goals_and_variants():
    options = {"goal": [30, 120], "each_step": "marker"}
    book = book_for(ws.from_position({"game": "entengruetze", "animals": UNEVEN, "options": options}), ["carp", "duck"])
    rules = text_of(book.sections)
    assert "Turn every disc to 14" not in rules
    assert "Turn every disc to 14" in text_of(GAMES["entengruetze"].rulebook(EN).sections)
    assert "places of Carp and Duck" in rules
    assert "head start: Carp 30 and Duck 120" in rules
    assert "For 2 players. This kit was made for “Gegenstrom”." in book.intro
    assert "One field back" in text_of(book.aid)


@pytest.mark.slow
def test_the_chosen_species_get_the_first_sheets_and_the_food():
    start = ws.from_position({"game": "entengruetze", "animals": UNEVEN})
    pages = pages_of(make_kit(start, looks=["carp", "stork"], lang="en"))
    assert "2 Pond 3 Carp 4 Stork 5 Rules" in pages[0].text
    assert "The food is on the sheet “Carp”" in pages[0].text


def pier_kit(name):
    start = ws.new_game("meeresart", board=PIER | {"name": name}, players=1, figures=1, one_die=True)
    return pages_of(make_kit(start, lang="en"))


@pytest.mark.slow
def test_an_own_seas_fields_show_the_order_that_breaks_ties():
    pages = pier_kit("Steg")
    assert "glue and a die" in pages[0].text
    assert "1 2 3 4 5 6 7 8" in sheets(pages)[0].text


@pytest.fixture
def only_a_font_for_the_sea_sign(tmp_path, monkeypatch):
    """The computer has one font, with one letter: 海."""
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((500, 700))
    pen.lineTo((1000, 0))
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "sea": pen.glyph()}
    font = FontBuilder(1000)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord("海"): "sea"})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Sea", "styleName": "Regular", "psName": "Sea"})
    font.setupOS2(fsType=0)
    font.setupPost()
    font.save(tmp_path / "sea.ttf")
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><dir>{tmp_path}</dir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(tmp_path / "fonts.conf"))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux does a variable choose the computer's fonts.")
@pytest.mark.usefixtures("only_a_font_for_the_sea_sign")
def test_a_name_is_set_in_the_computers_fonts_and_what_they_lack_is_said():
    text = pier_kit("Meer 海 洋🌊")[0].text
    assert "Board: Meer 海 ??" in text
    assert "no font for 2 characters of the name" in text


def test_an_unknown_look_is_named():
    with pytest.raises(ValueError, match=r"^looks: must be one of"):
        make_kit(ws.new_game("entengruetze"), looks=["red"])
