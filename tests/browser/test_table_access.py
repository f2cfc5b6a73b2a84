"""The table on a small phone, by keyboard, with a screen reader, and without colours."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons, small_print
from tests.support.playing import FormTable, Table, easy_choice, open_menu, settled, tap
from wasserspiele.games import GAMES

LONG_NAME = "Maximiliane-Friederike von Hohenzollern"


def press_keys_for(page, action):
    """From wherever the page has put the focus, with Tab, Enter and Escape."""

    def focused(name):
        return page.evaluate(f"document.activeElement.dataset.{name}")

    for skipped in range(8):
        for _ in range(skipped):
            page.keyboard.press("Tab")
        if focused("action") == action:
            return page.keyboard.press("Enter")
        assert page.evaluate("document.activeElement.closest('.controls') !== null")
        if focused("piece"):
            page.keyboard.press("Enter")
            for _ in range(page.locator(".target").count()):
                if focused("action") == action:
                    return page.keyboard.press("Enter")
                page.keyboard.press("Tab")
            page.keyboard.press("Shift+Tab")
            page.keyboard.press("Escape")
        else:
            for _ in range(skipped):
                page.keyboard.press("Shift+Tab")
    raise AssertionError(f"the keys do not reach {action}")


@pytest.mark.parametrize(
    ("game", "options"),
    [("entengruetze", {"goal": 10}), ("meeresart", {"board": "lagoon", "swimmers": 1})],
)
def test_a_whole_game_is_played_by_keyboard_and_each_roll_and_move_is_heard_once(site, device, game, options):
    table = Table(site, game, ["human", "easy"], options=options)
    page = table.seat(device())
    settled(page)
    while not page.evaluate("document.activeElement.closest('.controls') !== null"):
        page.keyboard.press("Tab")
    table.play_out(page, press_keys_for)
    logged = page.locator(".log li > :last-child").all_text_contents()[::-1][-12:]
    heard = page.get_by_role("log").locator("p").all_text_contents()
    told = [line for line in heard if line in logged]
    assert len(logged) > 4
    assert told[-4:] == logged[-4:]
    assert page.locator('[aria-live] .caption, [aria-live] .log, .log [role="log"]').count() == 0


@pytest.mark.parametrize(
    ("game", "lang", "scheme"),
    [
        ("entengruetze", "de", "light"),
        ("entengruetze", "en", "dark"),
        ("meeresart", "de", "dark"),
        ("meeresart", "en", "light"),
    ],
)
def test_a_full_table_fits_a_small_phone_and_has_no_barriers(site, device, game, lang, scheme):
    seats = [{"kind": "human", "name": LONG_NAME}] + [{"kind": "human"}] * (GAMES[game].players[-1] - 1)
    table = FormTable(site, game, seats)
    while not any(sign in easy_choice(table.view) for sign in "->"):
        table.act()
    page = table.seat(device(lang=lang, color_scheme=scheme, **PHONE))
    for _ in ("before a tap", "after it"):
        assert not scrolls_sideways(page)
        assert small_buttons(page) == []
        assert small_print(page) == []
        for part in (".picture", ".prompt", ".controls"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        tap(page, easy_choice(table.view)) if not page.locator("[data-confirm]").count() else None
    assert page.locator(".board").bounding_box()["height"] > 270
    assert barriers(page) == []


@pytest.mark.parametrize(
    ("lang", "entries"), [("en", ("At this table", "The dice")), ("de", ("An diesem Tisch", "Die Würfel"))]
)
def test_the_dialogs_fit_a_small_phone_and_have_no_barriers(site, device, lang, entries):
    table = Table(site, "meeresart", ["human", "open", "easy"])
    page = table.seat(device(lang=lang, color_scheme="dark" if lang == "de" else "light", **PHONE))

    def check(shown):
        expect(page.locator(f"dialog[open] {shown}").first).to_be_visible()
        assert page.evaluate(
            "[...document.querySelectorAll('dialog')].every((each) => each.scrollWidth <= each.clientWidth)"
        )
        assert small_buttons(page) == []
        assert small_print(page) == []
        assert barriers(page) == []
        page.keyboard.press("Escape")

    check(".link")
    for opener, shown in (('[data-dialog="menu"]', ".segments"), ('[data-tool="react"]', "select")):
        page.locator(opener).click()
        check(shown)
    for entry, shown in zip(entries, (".people", ".counts"), strict=True):
        open_menu(page, entry)
        check(shown)


@pytest.mark.parametrize(
    ("game", "pieces"), [("entengruetze", ".controls .chip svg"), ("meeresart", ".seat .portrait svg")]
)
def test_colours_differ_in_shape_or_pattern(site, device, game, pieces):
    page = Table(site, game, ["human"] * GAMES[game].players[-1]).seat(device())
    settled(page)
    page.evaluate(
        """(pieces) => document.querySelectorAll(pieces).forEach((piece, number) => {
            const outline = document.body.appendChild(piece.cloneNode(true));
            outline.classList.add("outline");
            outline.style.cssText = `position: fixed; top: 0; left: ${100 * number}px; width: 96px; background: white`;
            for (const part of outline.querySelectorAll("*")) part.style.cssText = "fill: none; stroke: black";
        })""",
        pieces,
    )
    outlines = [each.screenshot() for each in page.locator("body > .outline").all()]
    assert len(outlines) >= 4
    assert all(one != other for one, other in combinations(outlines, 2))
