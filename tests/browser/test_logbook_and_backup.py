"""The logbook's buttons, and the one file on its way from one browser to another."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, scrolls_sideways, small_buttons
from tests.support.playing import follow
from tests.support.servers import SAMPLES, Server

SAMPLE = SAMPLES / "backup-1.json"
REFUSED = "Failed to load resource"


def restore(page, content):
    page.get_by_label("Choose a file").set_input_files({"name": "a.json", "mimeType": "text/plain", "buffer": content})
    return page.locator("#restoring .notice:not(:empty)")


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_bytes()


def test_one_file_takes_everything_to_another_browser_and_a_bad_one_nothing(device, running, tmp_path):
    # The file is larger than a request to this server may be.
    small = running(Server(tmp_path, env={"WASSERSPIELE_LIMIT_BODY_BYTES": "3500"}))
    first, second = device(), device(small.url, tolerate=REFUSED, **PHONE)
    first.goto("/")
    follow(first.get_by_role("link", name="Save and restore"))
    expect(restore(first, SAMPLE.read_bytes())).to_contain_text("Unfinished games: 3")
    file = downloaded(first, "Save as a file")

    second.goto("/backup")
    broken = json.loads(file)
    list(broken["tables"].values())[-1]["log"][0][0] = "sink"
    for bad, cause in ((file[:-9], "cut off"), (b"%PDF-" + file, "a PDF"), (json.dumps(broken).encode(), "sink")):
        expect(restore(second, bad)).to_contain_text(cause)
        expect(second.locator("#restoring [role=alert]")).to_contain_text("Nothing was changed.")
    assert json.loads(downloaded(second, "Save as a file")) == {
        "backup": 1,
        "tables": {},
        "progress": {},
        "browser": {},
    }

    expect(restore(second, file)).to_contain_text("Games in the logbook: 3")
    expect(restore(second, file)).to_have_text("Everything in the file is here already.")
    stored = second.evaluate("({...localStorage})")
    boards = [json.loads(text)["steps"] for key, text in stored.items() if key.startswith("shelf:")]
    for key, text in json.loads(SAMPLE.read_bytes())["browser"].items():
        is_draft = key in ("workshop-meeresart", "workshop-entengruetze")
        assert json.loads(text) in boards if is_draft else stored[key] == text
    follow(second.get_by_role("link", name="wasserspiele"))
    expect(second.locator("#running a")).to_have_count(3)


@pytest.mark.both_hosts
def test_a_game_in_the_logbook_is_replayed_exported_and_deleted(device):
    page = device(**PHONE)
    page.goto("/backup")
    expect(restore(page, SAMPLE.read_bytes())).to_contain_text("Restored!")
    follow(page.get_by_role("link", name="wasserspiele"))
    follow(page.get_by_role("link", name="Logbook"))
    expect(page.locator(".games li")).to_have_count(3)
    assert (barriers(page), small_buttons(page), scrolls_sideways(page)) == ([], [], False)
    assert downloaded(page, "Export as a table").decode("utf-8-sig").count("Jörg, Mia") == 1

    follow(page.get_by_role("link", name="Replay").last)
    expect(page.locator(".stage")).to_contain_text("Jörg")
    page.go_back()
    page.get_by_role("button", name="Delete the game").first.click()
    page.get_by_role("dialog").get_by_role("button", name="Delete the game").click()
    expect(page.locator(".games li")).to_have_count(2)
    for answer, left in (("Never mind", 2), ("Delete the logbook", 0)):
        page.locator("#delete-all").click()
        page.get_by_role("dialog").get_by_role("button", name=answer).click()
        expect(page.locator(".games li")).to_have_count(left)
    expect(page.locator(".earned")).to_have_count(0)
