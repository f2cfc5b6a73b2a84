import json

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.forms import record_at
from tests.support.playing import Table, open_menu, settled, visit


@pytest.fixture(scope="module")
def finished(site):
    table = Table(site, "meeresart", ["human"], options={"swimmers": 5})
    while table.view["status"] != "over":
        table.act()
    return table


def upload(page, data):
    page.locator('[type="file"]').set_input_files({"name": "game.json", "mimeType": "application/json", "buffer": data})


def expect_ply(page, ply):
    expect(page.locator(".stage")).to_have_attribute("data-ply", str(ply))


@pytest.mark.both_hosts
def test_a_saved_record_is_opened_stepped_through_and_played_on(site, device, finished):
    page = finished.seat(device())
    with page.expect_download() as saving:
        open_menu(page, "Save the record")
    data = saving.value.path().read_bytes()
    actions = json.loads(data)["actions"]
    page.goto("/records")
    upload(page, data.decode().encode("utf-16"))
    expect(page.locator(".verified")).to_contain_text(f"{sum('roll' in action for action in actions)} rolls checked")
    page.get_by_label("Step of the game").press("End")
    expect_ply(page, len(actions))
    expect(page.get_by_role("button", name="Play on from here")).to_be_disabled()
    page.get_by_label("Step of the game").press("Home")
    page.get_by_label("One step on").click(click_count=4)
    page.keyboard.press("ArrowLeft")
    expect_ply(page, 3)
    page.reload()
    expect_ply(page, 3)
    page.get_by_role("button", name="Play on from here").click()
    assert settled(page) == "deciding"
    assert record_at(page)["actions"] == actions[:3]


@pytest.mark.both_hosts
def test_the_log_and_the_place_survive_the_next_chunk_and_a_change_of_language(device, finished):
    page = device()
    page.goto(f"/records?table={finished.id}#60")
    expect_ply(page, 60)
    lines = page.locator(".log li").count()
    page.get_by_label("Step of the game").press("ArrowRight")
    expect_ply(page, 61)
    assert page.locator(".log li").count() >= lines > 20
    page.locator('[data-dialog="menu"]').click()
    page.get_by_role("link", name="Deutsch").click()
    expect(page.get_by_label("Stelle im Spiel")).to_have_value("61")
    expect(page.locator(".step")).to_have_text(f"61 / {len(finished.record['actions'])}")


@pytest.mark.parametrize("lang", ["de", "en"])
def test_the_viewer_fits_a_small_phone_and_has_no_barriers(site, device, finished, lang):
    page = device(lang=lang, **PHONE)
    page.goto("/records")
    assert barriers(page) == []
    visit(page, f"/records?table={finished.id}#20")
    assert not scrolls_sideways(page)
    assert small_buttons(page) == []
    assert barriers(page) == []


def test_a_faulty_record_is_refused_with_the_place_and_the_cause(site, device, finished):
    page = device(tolerate="Failed to load resource")
    page.goto("/records")
    upload(page, json.dumps({**finished.record, "actions": ["alone", "together"]}).encode())
    expect(page.get_by_role("alert")).to_contain_text("actions[1]")
    kit = {"name": "kit.pdf", "mimeType": "application/pdf", "buffer": b"%PDF-1.7" + bytes(2_000_000)}
    page.locator('[type="file"]').set_input_files(kit)
    expect(page.get_by_role("alert")).to_contain_text("This is a PDF document.")
    upload(page, json.dumps({"format": 1, "game": "entengruetze", "options": {}, "actions": []}).encode())
    expect_ply(page, 0)
