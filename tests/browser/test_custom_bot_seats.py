from playwright.sync_api import expect

from tests.support.custom_bots import LAST, MOODY
from tests.support.forms import open_form, record_at
from tests.support.playing import Table, settled
from tests.support.servers import Server


def test_a_custom_bot_is_chosen_in_the_form_and_gives_way_once_it_is_no_longer_offered(device, running, tmp_path):
    server = running(Server(tmp_path, "--bot", LAST))
    page = open_form(device(server.url), "entengruetze")
    first, second = (page.get_by_role("group", name=f"Seat {number}") for number in (1, 2))
    first.get_by_label("Name").fill("Kim")
    second.get_by_role("combobox").select_option(LAST)
    expect(second.get_by_label("Name")).to_have_attribute("placeholder", "Last")
    expect(second.get_by_role("slider")).to_be_hidden()
    page.locator("#begin").click()
    assert [seat["kind"] for seat in record_at(page)["seats"]] == ["human", LAST]
    settled(page)
    expect(page.get_by_text("Custom bot").first).to_be_attached()
    kept = page.evaluate("localStorage['wish:entengruetze']")

    page = device()
    page.add_init_script(f"localStorage['wish:entengruetze'] = {kept!r}")
    open_form(page, "entengruetze")
    expect(page.get_by_role("group", name="Seat 1").get_by_label("Name")).to_have_value("Kim")
    expect(page.get_by_role("group", name="Seat 2").get_by_role("combobox")).to_have_value("bot")
    page.locator("#begin").click()
    assert [seat["kind"] for seat in record_at(page)["seats"]] == ["human", "level2"]


def test_the_seat_shows_when_easy_moves_for_a_failing_bot_and_when_the_bot_is_back(device, tmp_path):
    server = Server(tmp_path, "--bot", MOODY).start()
    try:
        # Each step brings the goal stone one field nearer, and the bot fails while it is on 10.
        table = Table(server, "entengruetze", ["human", MOODY], options={"goal": 11})
        page = table.seat(device(server.url))
        for role in "Easy bot steps in", "Custom bot":
            table.move(page, table.view["legal_actions"][0])
            settled(page)
            expect(page.get_by_text(role).first).to_be_visible()
        assert "ZeroDivisionError" in server.output
    finally:
        server.kill()
