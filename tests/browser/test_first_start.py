"""A table whose bots are not ready yet, with real workers that are warm only when the test says so."""

import pytest
from playwright.sync_api import expect

from tests.support.api import BEFORE_A_MEAL
from tests.support.browsers import PHONE, barriers, small_buttons
from tests.support.playing import Table
from tests.support.servers import Server


@pytest.fixture
def cold(tmp_path):
    env = {"WARM_ONCE": str(tmp_path / "warm")}
    with Server(tmp_path, workers=2, module="tests.support.cold_server", env=env) as server:
        yield server


def test_a_table_shows_the_progress_and_waits_for_its_level_unless_easy_is_asked_to_step_in(cold, device, tmp_path):
    patient, hasty = (Table(cold, "entengruetze", ["medium", "human"], start=BEFORE_A_MEAL) for _ in range(2))
    page = hasty.seat(device(**PHONE))
    expect(page.get_by_label("The bots are warming up")).to_have_js_property("value", 0.4)
    assert (barriers(page), small_buttons(page)) == ([], [])
    page.get_by_role("button", name="Easy bot for now").tap()
    expect(page.locator(".stage")).to_have_attribute("data-state", "deciding")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert hasty.record["seats"][0]["substitutes"][0]["kind"] == "easy"

    page = patient.seat(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    assert patient.record["actions"] == []
    (tmp_path / "warm").touch()
    expect(page.locator(".stage")).to_have_attribute("data-state", "deciding")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    assert not patient.record["seats"][0].get("substitutes")
