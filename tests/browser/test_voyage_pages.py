"""The voyage, the opponents and today's challenge in a browser."""

import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons, small_print
from tests.support.forms import record_at
from tests.support.playing import Table, follow, settled
from wasserspiele.server.guard import COOKIE


class OpenedTable(Table):
    """The table that a page has just gone to."""

    def __init__(self, server, page):
        settled(page)
        self.page = page
        super().__init__(server, None, None)

    def _create(self, *_):
        (token,) = (each["value"] for each in self.page.context.cookies() if each["name"] == COOKIE)
        return {"id": self.page.url.rpartition("/")[2], "token": token}

    def finish(self):
        """Through the API, and with the page closed, since that would make the forced moves too."""
        self.page.goto("about:blank")
        while self.view["status"] != "over":
            self.act()
        self.page.goto(self.url)
        self.page.get_by_role("button", name="The result").click()


def is_easy_to_use(page):
    return not (scrolls_sideways(page) or small_buttons(page) or small_print(page) or barriers(page))


def test_a_crew_sails_the_first_sea_and_is_kept_for_the_second(device, site):
    page = device(**PHONE)
    page.goto("/")
    follow(page.get_by_role("link", name="The voyage"))
    expect(page.get_by_role("link", name="2. The Heart, not reached yet")).to_be_visible()
    assert is_easy_to_use(page)
    follow(page.get_by_role("link", name="1. The Swim Ring, 0 of 3 stars"))
    page.get_by_label("1 player").check()
    page.get_by_label("The name for seat 1").fill("Mia")
    assert is_easy_to_use(page)
    with page.expect_request("**/ui/kits/**") as order:
        page.get_by_role("button", name="Download the PDF").click()
    options = order.value.post_data_json["start"]["options"]
    assert (options["players"], options["board"]["name"]) == (1, "The Swim Ring")
    page.get_by_role("button", name="Set sail").click()
    OpenedTable(site, page).finish()
    expect(page.get_by_role("img", name=re.compile("[123] of 3 stars"))).to_be_visible()
    follow(page.get_by_role("link", name="Next sea: The Heart"))
    expect(page.get_by_label("1 player")).to_be_checked()
    expect(page.get_by_label("The name for seat 1")).to_have_value("Mia")


@pytest.mark.both_hosts
def test_the_voyage_an_opponent_and_todays_challenge_each_open(device):
    page = device()
    page.goto("/games/meeresart/voyage")
    follow(page.get_by_role("link", name="1. The Swim Ring"))
    page.get_by_role("button", name="Set sail").click()
    assert record_at(page)["options"]["board"]["name"] == "The Swim Ring"
    page.goto("/games/entengruetze/opponents")
    page.get_by_role("button", name="Play against Bobbin").click()
    assert record_at(page)["seats"][1]["kind"] == "level3"
    page.goto("/today")
    expect(page.get_by_role("button", name="Have a go")).to_be_visible()


def test_one_tap_starts_a_duel_against_an_opponent(device, site):
    page = device(**PHONE)
    page.goto("/games/entengruetze/opponents")
    assert is_easy_to_use(page)
    page.get_by_role("button", name="Play against Bobbin").tap()
    assert [seat["kind"] for seat in OpenedTable(site, page).view["seats"]] == ["human", "level3"]


@pytest.mark.parametrize(("zone", "day"), [("Pacific/Auckland", "February 1"), ("America/Denver", "January 31")])
def test_today_is_the_date_on_the_viewers_clock(device, zone, day):
    page = device(timezone_id=zone)
    page.clock.set_fixed_time(datetime(2027, 1, 31, 18, tzinfo=UTC))
    page.goto("/today")
    expect(page.locator("time")).to_have_text(f"{day}, 2027")


def test_a_result_is_shared_by_the_best_means_that_the_browser_has(device, site):
    page = device(**PHONE)
    page.goto("/today/2027-01-31")
    page.get_by_role("button", name="Have a go").click()
    OpenedTable(site, page).finish()
    follow(page.get_by_role("link", name="To your result"))
    text = page.locator("#shared").text_content()
    assert is_easy_to_use(page)

    def share_with(means):
        page.evaluate(f"""() => {{
            const keep = async (data) => void (window.sent = data.text ?? data);
            const means = {{ share: undefined, clipboard: undefined, ...{means} }};
            for (const name in means) {{
                Object.defineProperty(navigator, name, {{ value: means[name], configurable: true }});
            }}
            document.execCommand = () => false;
            window.sent = null;
        }}""")
        page.get_by_role("button", name="Share").click()
        return page.evaluate("window.sent ?? String(getSelection())")

    assert share_with("{ share: keep }") == text
    assert share_with("{ clipboard: { writeText: keep } }") == text
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert share_with("{}") == text
    expect(page.get_by_role("status")).to_contain_text("The text is selected")
