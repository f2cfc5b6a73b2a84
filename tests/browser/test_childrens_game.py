"""The children's game, played by somebody who cannot read."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.forms import record_at
from tests.support.playing import Table, centre, settled, shown_version
from wasserspiele.games import GAMES

SEA = GAMES["meeresart"]
TABLET = PHONE | {"viewport": {"width": 768, "height": 1024}}

BLANK_ALL_WORDS = """() => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { -webkit-text-fill-color: transparent !important } text { visibility: hidden !important }");
    document.adoptedStyleSheets = [sheet];
}"""
WHAT_IS_RINGED = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const ringed = (property) => (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const isGood = Boolean(element.closest(".good"));
        return { colour: getComputedStyle(element)[property], box: [left, top, right, bottom], isGood };
    };
    return {
        portraits: all(".actor svg > :first-child > circle").map(ringed("stroke")),
        rings: all(".ring:not(.large) .line").map(ringed("stroke")),
        buttons: all(".controls .primary:has(svg)").map(ringed("borderColor")),
    };
}"""
NOTE_COUNTED_STEPS = """() => {
    globalThis.counted = [];
    const note = ({ addedNodes: [added] }) => added?.matches(".count") && counted.push(added.textContent);
    const observer = new MutationObserver((changes) => changes.forEach(note));
    observer.observe(document.querySelector(".overlay"), { childList: true, subtree: true });
}"""


def assert_plain_to_see(page, things):
    """Each has a good deal of its colour on the screen, so nothing hides or fades it."""
    screen = Image.open(BytesIO(page.screenshot())).convert("RGB")
    for each in things:
        counts = {colour: count for count, colour in screen.crop(each["box"]).getcolors(2**24)}
        assert counts.get(ImageColor.getrgb(each["colour"]), 0) > 40


def lagoon(site, roll, waiting, **figures):
    """Red has rolled for a rescuer alone."""
    start = {"game": SEA.name, "options": {"board": "lagoon", "launch": 1}, "turn": 0, "turns": 9}
    start |= {"declared": "alone", "total": roll, "waiting": waiting, "figures": figures}
    return Table(site, SEA.name, ["human", "human"], start=start)


def targets(page):
    return page.locator(".target")


@pytest.mark.both_hosts
def test_pictures_alone_lead_from_the_start_page_to_the_ending_and_to_another_game(device):
    page = device(**PHONE)
    page.add_init_script("try { localStorage.speed = 'instant' } catch {}")
    page.goto("/")
    page.evaluate(BLANK_ALL_WORDS)
    teddy = page.locator("[data-children=meeresart] svg")
    expect(teddy).to_be_in_viewport(ratio=1)
    teddy.tap()
    page.locator("dialog[open] button:has(.company > :nth-child(2):last-child)").tap()
    assert len(record_at(page)["seats"]) == 2
    settled(page)
    page.evaluate(BLANK_ALL_WORDS)
    looked_at = set()
    while settled(page) == "deciding":
        seen, version = page.evaluate(WHAT_IS_RINGED), shown_version(page)
        [portrait], ringed = seen["portraits"], seen["rings"] or seen["buttons"]
        assert len(seen["buttons"]) == (0 if seen["rings"] else 1)
        assert {each["colour"] for each in ringed} == {portrait["colour"]}
        if (sight := (portrait["colour"], bool(seen["rings"]))) not in looked_at:
            looked_at.add(sight)
            assert_plain_to_see(page, [portrait, *ringed])
        # At this speed, two touches on one spot would count as a double tap.
        left, top, right, bottom = max(ringed, key=lambda each: each["isGood"])["box"]
        page.mouse.click((left + right) / 2, (top + bottom) / 2)
        expect(page.locator(".stage")).not_to_have_attribute("data-version", str(version))
    assert len(looked_at) == 4, "two colours, each on a button and on rings"

    expect(page.locator(".winners .portrait")).to_have_count(2)
    again = page.locator("dialog[open] .primary svg")
    expect(again).to_be_in_viewport(ratio=1)
    again.tap()
    expect(page.locator('.children [data-state="deciding"] .controls .primary .die')).to_be_visible()


def test_both_games_start_for_children_in_two_taps_and_a_double_tap_starts_nothing(device):
    page = device(lang="de", **PHONE)
    for game, choice, expected in (
        ("meeresart", "5 Personen", {"players": 5, "board": "lagoon", "launch": 1}),
        ("entengruetze", "2 Kinder", {"goal": [30, 30, 60]}),
    ):
        page.goto("/")
        expect(page.locator(f'a[href="/games/{game}/tutorial"] svg')).to_be_in_viewport(ratio=1)
        page.locator(f"[data-children={game}]").dblclick()
        expect(page.get_by_role("dialog").get_by_role("button").last).to_be_in_viewport(ratio=1)
        assert (barriers(page), small_buttons(page)) == ([], [])
        page.get_by_role("button", name=choice).tap()
        assert expected.items() <= record_at(page)["options"].items()


def test_when_all_are_saved_staying_aboard_is_large_and_swimming_out_is_still_possible(site, device):
    table = lagoon(site, 3, [], B1={"at": "a8", "from": "a7"})
    page = table.seat(device(color_scheme="dark", **PHONE))
    expect(page.locator(".controls .primary")).to_have_text("Stay aboard")
    expect(page.locator(".ring")).to_have_count(0)
    assert (barriers(page), small_buttons(page), scrolls_sideways(page)) == ([], [], False)
    page.locator(".controls [data-piece]").tap()
    expect(targets(page)).to_have_count(len(table.view["legal_actions"]) - 1)
    page.locator(".picture .sea-sun").tap(force=True)
    expect(page.locator(".ring")).to_have_count(0)
    page.locator(".controls .primary").tap()
    expect(page.locator(".log li").first).to_have_text("Red stays aboard.")


def test_another_rescuer_is_picked_by_a_tap_moves_on_one_more_and_its_steps_are_counted_out(site, device):
    table = lagoon(site, 3, ["a6"], A1={"at": "a3", "from": "a2"}, A2={"at": "a11", "from": "a12"})
    page = table.seat(device(reduced_motion="no-preference", **TABLET), speed="fast")
    expect(targets(page).first).to_have_attribute("data-action", re.compile("^A1"))
    page.evaluate(NOTE_COUNTED_STEPS)
    page.touchscreen.tap(*centre(page.locator("#sea-rescuer-A2")))
    page.touchscreen.tap(*centre(page.locator('[data-action="A2>a8"]')))
    expect(page.locator('.stage[data-state="deciding"] .prompt')).to_contain_text("Yellow")
    assert page.evaluate("counted") == ["1", "2", "3"]
    assert table.record["actions"] == ["A2>a8"]


def test_the_keyboard_goes_straight_to_what_is_obvious(site, device):
    table = lagoon(site, 2, [], A1={"at": "a4", "from": "a3"}, B1={"at": "a8", "from": "a7"})
    page = table.seat(device())
    page.locator('[data-action="A1>a2"]').press("Enter")
    expect(page.locator('[data-action="alone"]')).to_be_focused()
    page.keyboard.press("Enter")
    expect(targets(page).first).to_be_focused()
