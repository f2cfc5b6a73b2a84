"""Sharing a link, and opening it: each test follows one from the dialog to the game."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.api import BEFORE_A_MEAL
from tests.support.browsers import PHONE, barriers, lose_request, scrolls_sideways, small_buttons, small_print
from tests.support.forms import open_form, record_at
from tests.support.playing import Table, open_menu, settled
from tests.support.servers import Server
from tests.support.sharing import LINKS, scanned

REFUSED = "Failed to load resource"
STORED = "JSON.stringify([localStorage, sessionStorage])"


def shared_link(page):
    expect(page.locator("#sharing")).to_have_attribute("data-state", "shown")
    return page.locator("#sharing").get_by_label("Link", exact=True).input_value()


def enter(page, link):
    """As a camera or a chat opens a link. In the app that is the shell's address."""
    getattr(page, "shell", page).goto(link)


def showing(page, kind):
    expect(page.locator(f'#shared[data-state="shown"] [data-kind="{kind}"]')).to_be_visible()
    return page


def paste(page, text):
    expect(page.locator("#shared")).to_have_attribute("data-state", "asking")
    page.locator(".asking input").fill(text)
    page.locator(".asking button").click()


def faults(page):
    return barriers(page), small_buttons(page), small_print(page), scrolls_sideways(page)


@pytest.fixture
def reachable(site):
    """A server that is opened under a name takes its links for reachable, as the app does."""
    return site.url.replace("127.0.0.1", "laptop.test") if isinstance(site, Server) else site.url


@pytest.mark.both_hosts
def test_a_set_up_goes_from_the_form_through_a_scanned_code_to_a_table(device, reachable):
    page = open_form(device(reachable, **PHONE), "meeresart")
    page.get_by_role("switch", name="Rettungsring!").check()
    page.get_by_role("button", name="Share this set-up").tap()
    link = shared_link(page)
    page.get_by_role("button", name="Show it large").tap()
    assert page.locator(".qr-code").bounding_box()["width"] == page.viewport_size["width"]
    assert scanned(Image.open(BytesIO(page.screenshot()))) == [link]
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Copy")).to_be_visible()

    before = page.evaluate(STORED)
    enter(page, link)
    expect(showing(page, "set-up").locator(".details li")).to_have_text(["Rettungsring!"])
    assert page.evaluate(STORED) == before
    lose_request(page, "/ui/shared/tables")
    page.get_by_role("button", name="Start the game").tap()
    page.wait_for_url("**/tables/*")
    settled(page)
    open_menu(page, "Share")
    page.locator("#sharing").get_by_label("Set-up", exact=True).check()
    expect(page.locator("#sharing h2")).to_have_text("Share this set-up")
    assert shared_link(page) == link
    page.locator("#sharing").get_by_label("Close").tap()
    expect(page.locator("#sharing")).to_have_count(0)


@pytest.mark.both_hosts
def test_a_second_link_replaces_the_first_and_a_damaged_one_says_so(device, site):
    page = device(tolerate=REFUSED)
    page.goto("/shared")
    paste(page, LINKS["set-up of a pond with a head start"]["link"])
    showing(page, "set-up")
    start = f"{site.url}/shared#" if isinstance(site, Server) else f"{site.url}/#"
    text = LINKS["position at sea"]["link"].partition("#")[2]
    enter(page, start + text)
    showing(page, "position")
    enter(page, start + text[:-9])
    expect(page.locator(".asking").get_by_role("alert")).to_contain_text("damaged or cut off")
    expect(page.locator("[data-do]")).to_have_count(0)
    page.evaluate("top.history.back()")
    showing(page, "position").get_by_role("button", name="Look at it closely").click()
    expect(page.locator(".stage")).to_have_attribute("data-ply", "0")


@pytest.mark.both_hosts
def test_a_board_goes_onto_the_shelf_and_is_shared_again_from_the_editor(device, reachable):
    page = device(reachable)
    text = LINKS["board of a pond"]["link"].partition("#")[2]
    page.goto(f"/shared#{text}")
    showing(page, "board").get_by_role("button", name="Put it on my shelf").click()
    expect(page.locator(".opened").get_by_role("status")).to_contain_text("on your shelf")
    page.get_by_role("button", name="Edit the board").click()
    expect(page.locator("#verdict")).to_have_attribute("data-ready", "true")
    page.locator("#share").click()
    assert shared_link(page).endswith(f"#{text}")


def test_a_set_up_can_be_changed_in_the_form_which_keeps_the_names_that_it_had(device):
    page = open_form(device(), "meeresart")
    page.locator("[data-part=name]").first.fill("Kim")
    page.goto("/shared#" + LINKS["set-up of a lagoon with obstacles"]["link"].partition("#")[2])
    showing(page, "set-up").get_by_role("button", name="Change the set-up").click()
    expect(page.locator("#differences")).to_contain_text("Lagoon")
    page.locator("#begin").click()
    record = record_at(page)
    assert (record["options"]["obstacles"], record["scenery"][-1]) == ("hard", "Möwe")
    assert [(seat["name"], seat["look"]) for seat in record["seats"]] == [("Kim", "blue"), ("", "red")]


def test_a_finished_game_is_shared_from_its_ending_and_its_set_up_from_the_viewer(site, device, reachable):
    table = Table(site, "entengruetze", ["human", "human"], start={**BEFORE_A_MEAL, "markers": [58, 0]})
    page = device(reachable, viewport={"width": 320, "height": 568})
    page.add_init_script("navigator.share = async (data) => (window.sent = data)")
    table.seat(page, url=table.url.replace(site.url, reachable))
    table.move(page, "a3-b3")
    page.get_by_role("button", name="Share this game").click()
    link = shared_link(page)
    assert faults(page) == ([], [], [], False)
    page.get_by_role("button", name="Send with another app").click()
    assert page.evaluate("window.sent") == {"url": link}

    page.goto(link)
    assert faults(showing(page, "game")) == ([], [], [], False)
    page.get_by_role("button", name="Watch").click()
    expect(page.locator(".stage")).to_have_attribute("data-ply", "0")
    open_menu(page, "Share")
    assert shared_link(page) == link
    page.locator("#sharing").get_by_label("Set-up", exact=True).check()
    expect(page.locator("#sharing h2")).to_have_text("Share this set-up")
    page.goto(shared_link(page))
    showing(page, "set-up")


def test_on_its_own_computer_a_server_shares_its_address_in_the_home_network(tmp_path, device, running):
    server = running(Server(tmp_path))
    page = open_form(device(server.url), "entengruetze")
    page.get_by_role("button", name="Share this set-up").click()
    page.get_by_role("button", name="Open to the home network").click()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    link = shared_link(page)
    assert link.startswith(f"http://127.0.0.2:{server.port}/shared#")
    phone = device(**PHONE)
    phone.goto(link)
    showing(phone, "set-up")


def test_a_guest_types_the_code_that_is_read_out_and_takes_a_seat(site, device, reachable):
    table = Table(site, "meeresart", ["human", "open"])
    host = table.seat(device(reachable), url=table.url.replace(site.url, reachable))
    host.get_by_role("button", name="Code to read out").click()
    address, code = (host.locator(f".read-out.{part}").inner_text() for part in ("address", "code"))
    guest = device(tolerate=REFUSED, **PHONE)
    guest.goto(f"http://{address}")
    paste(guest, "222 222 222")
    expect(guest.locator(".asking").get_by_role("alert")).to_contain_text("wrong or has expired")
    expect(guest.locator(".asking input")).to_be_in_viewport(ratio=1)
    assert faults(guest) == ([], [], [], False)
    guest.locator(".asking input").fill(code.lower())
    guest.keyboard.press("Enter")
    guest.locator("#panel").get_by_role("button", name="Take a seat").tap()
    expect(host.locator("#panel")).to_be_hidden()
    assert (table.view["status"], settled(host)) == ("playing", "deciding")
