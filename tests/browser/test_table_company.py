"""Playing together on several devices."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers
from tests.support.playing import Table, centre, open_menu, settled, visit
from tests.support.servers import wait_for

REFUSED = "Failed to load resource"
START = {"food": {"red": "d4", "green": "e7", "blue": "c2", "yellow": "b6"}}

COUNT_NOTES = """
    window.notes = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.notes++; start.apply(this, when); };
"""


def join(page, link, name):
    visit(page, link)
    page.get_by_label("Your name").fill(name)
    page.locator("#panel").get_by_role("button", name="Take a seat").click()
    expect(page.locator(".seats")).to_contain_text(name)
    return page


def pair(site, device, game="entengruetze", start=START, **options):
    table = Table(site, game, ["human", "open"], start=start)
    host = table.seat(device(**options))
    guest = join(device(**options), host.get_by_label("Link", exact=True).input_value(), "Kim")
    expect(host.locator("#panel")).to_be_hidden()
    return table, host, guest


def press(page, label):
    open_menu(page, "At this table")
    page.locator("#panel").get_by_role("button", name=label).click()
    if page.locator("#question").is_visible():
        page.locator("#question").get_by_role("button", name=label).click()


def test_a_friend_picks_a_name_and_a_species_and_a_latecomer_can_only_watch(site, device):
    table = Table(site, "entengruetze", ["human", "open"], start=START)
    host = table.seat(device())
    link = host.get_by_label("Link", exact=True).input_value()
    late, guest = visit(device(), link), visit(device(**PHONE), link)
    expect(late.get_by_label("Your name")).to_be_visible()
    guest.get_by_label("Carp").check()
    assert barriers(guest) == []
    guest.get_by_label("Your name").fill("Kim")
    guest.get_by_label("Your name").press("Enter")
    expect(host.locator(".seat").last).to_contain_text(re.compile("Kim.*Here"))
    assert table.view["seats"][1]["look"] == "carp"
    expect(late.locator("#panel")).to_contain_text("All seats are taken.")
    table.move(host)
    assert settled(guest) == "deciding"
    expect(late.locator(".log li")).to_have_count(1)
    assert late.locator(".controls button").count() == 0
    open_menu(host, "At this table")
    expect(host.locator("#panel")).to_contain_text("1 person is watching.")


@pytest.mark.parametrize(
    "look_away",
    [
        "Object.defineProperty(document, 'hidden', {value: true})",
        "const now = performance.now.bind(performance); performance.now = () => now() + 31_000",
    ],
    ids=["in another tab", "after a long wait"],
)
def test_a_player_who_looks_away_is_called_for_a_decision_out_of_turn(site, device, look_away):
    animals = [
        {"red": "a3", "green": "d4", "blue": "d1", "yellow": "e8"},
        {"red": "e4", "green": "h3", "blue": "h1", "yellow": "h8"},
    ]
    food = {"red": "b2", "green": "e7", "blue": "c2", "yellow": "b6"}
    table, host, guest = pair(site, device, start={"animals": animals, "food": food})
    guest.evaluate(f"() => {{ {COUNT_NOTES} }}")
    guest.locator('[data-dialog="menu"]').click()
    guest.get_by_label("Chime").check()
    guest.evaluate(f"() => {{ {look_away} }}")
    assert "Your turn" not in guest.title()
    table.move(host, "d4-e4")
    assert (table.view["actor"], table.view["position"]["turn"]) == (1, 0)
    expect(guest).to_have_title(re.compile("Your turn"))
    assert guest.evaluate("notes") > 0
    assert "Your turn" not in host.title()


def test_a_takeback_needs_consent(site, device):
    table, host, guest = pair(site, device)
    table.move(host, "a3-b3")
    for answer, left in (("No", ["a3-b3"]), ("Agree", [])):
        host.get_by_label("Take back").click()
        expect(host.locator(".requests")).to_contain_text("Still to answer: Kim.")
        guest.locator(".requests").get_by_role("button", name=answer, exact=True).click()
        if left:
            expect(host.locator(".requests")).to_contain_text("Kim would like your move to stand.")
            host.get_by_role("button", name="All right").click()
        expect(host.locator(".requests .notice")).to_have_count(0)
        assert table.record["actions"] == left
    assert settled(host) == "deciding"


def test_team_mates_react_and_point_at_a_field(site, device):
    _, host, guest = pair(site, device, "meeresart", {"turn": 0})
    guest.get_by_label("Say something").first.click()
    guest.get_by_role("button", name="Good move!").click()
    expect(host.locator(".bubble").last).to_have_text("Good move!")
    guest.mouse.click(*centre(guest.locator(".picture text", has_text=re.compile("^d4$"))))
    expect(host.locator(".pin")).to_have_count(1)
    expect(host.get_by_role("log")).to_contain_text(re.compile("Kim points at.*d4"))


def test_a_bot_stands_in_for_an_absent_player_who_then_returns(site, device):
    table, host, guest = pair(site, device)
    guest.goto("about:blank")
    expect(host.locator(".seat").last).to_contain_text("Away")
    open_menu(host, "At this table")
    host.get_by_role("group", name="Kim").get_by_role("button", name="Let a bot play").click()
    expect(host.locator(".people")).to_contain_text("Pip stands in")
    host.keyboard.press("Escape")
    table.move(host)
    settled(host)
    visit(guest, table.url).get_by_role("button", name="Play again myself").click()
    expect(host.locator(".seat").last).to_contain_text("Here")
    while table.view["actor"] == 0:
        table.move(host)
    assert settled(guest) == "deciding"


def test_a_private_link_moves_a_seat_to_another_device_once(site, device):
    table = Table(site, "entengruetze", ["human", "easy"], start=START)
    page = table.seat(device())
    press(page, "To another device")
    link = page.get_by_label("Link", exact=True).input_value()
    preview = visit(device(tolerate=REFUSED), link)
    phone = visit(device(tolerate=REFUSED), link)
    phone.route("**/commands?*", lambda route: route.fulfill(status=500), times=1)
    phone.get_by_role("button", name="Play here").click()
    expect(phone.locator("#panel")).to_contain_text("error 500")
    phone.reload()
    phone.get_by_role("button", name="Play here").click()
    table.move(phone)
    assert "#" not in phone.url
    preview.get_by_role("button", name="Play here").click()
    expect(preview.locator("#panel")).to_contain_text("has been used")


def test_resigning_ends_a_duel_and_both_meet_at_the_rematch(site, device):
    table, host, guest = pair(site, device)
    press(guest, "Resign")
    expect(host.locator("#panel h2")).to_have_text("Mutz wins!")
    host.locator("#panel").get_by_role("button", name="Play again").click()
    guest.locator("#panel").get_by_role("button", name="Go there").click()
    expect(host.locator(".seat").last).to_contain_text(re.compile("Kim.*Here"))
    assert table.id not in guest.url == host.url


def test_a_player_leaves_and_the_host_deletes_the_table(site, device):
    table, host, guest = pair(site, device, tolerate=REFUSED)
    press(guest, "Leave")
    expect(host.locator(".seat").last).to_contain_text("Free seat")
    press(host, "Delete the table")
    expect(guest.locator(".offline")).to_contain_text("has been deleted")
    host.wait_for_url(site.url + "/")
    assert table.view["error"] == "no_table"


def test_guests_who_join_together_disturb_neither_each_other_nor_the_host(site, device):
    table = Table(site, "entengruetze", ["human", "open", "open", "open"], start=START)
    host = table.seat(device())
    link = host.get_by_label("Link", exact=True).input_value()
    first, typing = visit(device(), link), visit(device(), link)
    deaf = device()
    deaf.route_web_socket(re.compile("/live"), lambda socket: None)
    deaf.route("**/update?*", lambda route: None)
    visit(deaf, link)
    typing.get_by_label("Your name").fill("Lu")
    carp = host.locator(".seat .portrait").last.inner_html()
    first.get_by_label("Carp").check()
    first.get_by_role("button", name="Take a seat").last.click()
    expect(typing.get_by_label("Carp")).to_have_count(0)
    expect(typing.get_by_label("Your name")).to_be_focused()
    wait_for(lambda: host.locator(".seat .portrait").nth(1).inner_html() == carp, "the new look")
    expect(host.get_by_label("Link", exact=True)).to_be_visible()
    typing.keyboard.press("Enter")
    expect(host.locator(".seats")).to_contain_text("Lu")
    deaf.locator("#panel").get_by_role("button", name="Take a seat").click()
    expect(deaf.locator("#panel")).to_be_hidden()
    assert [seat["look"] for seat in table.view["seats"]] == ["frog", "carp", "stork", "duck"]
    table.move(host)
    assert settled(first) == "deciding"


def test_an_invitation_survives_a_change_of_language(site, device):
    table = Table(site, "meeresart", ["human", "open"])
    guest = visit(device(), f"{table.url}#invite={table.invitation}")
    guest.locator("#panel").get_by_role("link", name="Deutsch").click()
    guest.get_by_label("Dein Name").fill("Jörg")
    guest.keyboard.press("Enter")
    expect(guest.locator(".seats")).to_contain_text("Jörg")


def test_the_host_gives_a_seat_back_to_a_guest_who_has_lost_her_cookie(site, device):
    table, host, guest = pair(site, device)
    guest.goto("about:blank")
    guest.context.clear_cookies()
    expect(host.locator(".seat").last).to_contain_text("Away")
    press(host, "Give the seat back")
    visit(guest, host.get_by_label("Link", exact=True).input_value()).get_by_role("button", name="Play here").click()
    expect(guest.locator(".seat").last).to_contain_text(re.compile("Kim.*You"))
    table.act()
    assert settled(guest) == "deciding"
