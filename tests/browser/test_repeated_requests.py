"""A request that is repeated, or whose answer is lost, counts once and leaves no false error behind."""

import pytest
from playwright.sync_api import Error, expect

from tests.support.playing import FormTable, Table, centre, click, open_menu, settled, visit
from tests.support.servers import wait_for

UNREACHED = ("Failed to load resource",)


def lose_the_answer(route):
    route.fetch()
    route.abort()


def stall(route):
    """As when packets are dropped: the request neither arrives nor fails."""


def tables_of(page):
    return page.request.get("/").text().count('href="/tables/')


def stop_the_clock(page):
    """A longer jump would look like a lost connection. On a busy machine the moment may have passed already."""
    try:
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 0.5)
    except Error:
        return False
    return True


def double_tap(page, locator, first_is_answered):
    """The second tap comes after the first has had its effect, but within a blink of the page's clock."""
    wait_for(lambda: stop_the_clock(page), "the page's clock to stop")
    point = centre(locator)
    page.mouse.click(*point)
    first_is_answered()
    page.mouse.click(*point)
    page.clock.resume()


@pytest.mark.parametrize("fault", [lose_the_answer, stall])
def test_a_move_is_made_once_and_play_goes_on_without_an_error(site, device, fault):
    table = Table(site, "meeresart", ["human"])
    page = table.seat(device(tolerate=UNREACHED))
    page.route("**/commands?*", fault, times=1)
    click(page, "alone")
    expect(page.locator(".stage")).to_have_attribute("data-version", "2")
    assert (settled(page), len(table.record["actions"])) == ("deciding", 2)
    expect(page.locator(".stage .error")).to_be_empty()


def test_a_guest_whose_answer_is_lost_has_one_seat(site, device):
    table = Table(site, "entengruetze", ["human", "open", "open"])
    guest = visit(device(tolerate=UNREACHED), f"{table.url}#invite={table.invitation}")
    guest.route("**/commands?*", lose_the_answer, times=1)
    guest.locator("#panel").get_by_role("button", name="Take a seat").click()
    expect(guest.locator("#panel")).to_be_hidden()
    assert [seat["kind"] for seat in table.view["seats"]] == ["human", "human", "open"]


def test_a_new_table_is_made_once_and_deleted_once(device):
    page = device(tolerate=(*UNREACHED, "WebSocket"))
    page.goto("/")
    page.route("**/tables", lose_the_answer, times=1)
    page.locator('[data-play="entengruetze"]').dblclick()
    page.wait_for_url("**/tables/*")
    assert tables_of(page) == 1
    page.route("**/delete", lose_the_answer, times=1)
    open_menu(page, "At this table")
    page.locator("#panel").get_by_role("button", name="Delete the table").click()
    page.locator("#question").get_by_role("button", name="Delete the table").click()
    page.locator('[data-play="entengruetze"]').wait_for()
    assert tables_of(page) == 0


def test_a_double_tap_takes_back_one_move(site, device):
    table = Table(site, "entengruetze", ["human", "human"])
    table.act("d1-c1")
    table.act("e1-f1")
    page = device()
    page.clock.install(time=0)
    table.seat(page)
    double_tap(page, page.get_by_label("Take back"), lambda: expect(page.locator(".log")).to_contain_text("back"))
    table.move(page, "e1-e2")
    assert table.record["actions"][-2:] == ["d1-c1", "e1-e2"]


def test_a_double_tap_enters_one_die_and_a_later_tap_makes_it_a_double(site, device):
    table = FormTable(site, "entengruetze", [{"kind": "human"}] * 2, own_dice=True)
    page = device()
    page.clock.install(time=0)
    table.seat(page)
    three = page.locator('[data-face="3"]')
    double_tap(page, three, lambda: expect(page.locator(".caption")).to_contain_text("second"))
    page.locator('[data-face="4"]').click()
    expect(page.locator(".stage")).to_have_attribute("data-version", "1")
    three.click()
    three.click()
    expect(page.locator(".stage")).to_have_attribute("data-version", "2")
    assert table.record["actions"] == ["red@d5", "green@d4"]
