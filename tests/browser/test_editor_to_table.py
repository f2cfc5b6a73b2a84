import pytest
from playwright.sync_api import expect

from tests.support.boards import BAY, SETUP
from tests.support.editors import Editor
from tests.support.forms import record_at
from tests.support.servers import Nginx, Server, client


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefixed")
    with Server(folder, "--root-path", "/spiele") as server, Nginx(folder, server, "/spiele") as proxy:
        yield proxy


def position_after_play(page, proxy):
    page.click("#play")
    expect(page.locator("#handed-over")).to_be_visible()
    page.click("#begin")
    page.wait_for_url("**/spiele/tables/*")
    with client(proxy.url) as http:
        return http.get("/api" + page.url.removeprefix(proxy.url)).json()["position"]


@pytest.mark.both_hosts
def test_a_drawn_sea_goes_through_the_form_to_a_table(device):
    Editor(page := device(), "meeresart").load(BAY)
    page.click("#play")
    expect(page.locator("#handed-over")).to_be_visible()
    page.click("#begin")
    assert record_at(page)["options"]["board"] == BAY


def test_a_sea_is_played_as_it_was_last_drawn_also_under_a_prefix(device, proxy):
    editor = Editor(page := device(proxy.url), "meeresart", "/spiele")
    editor.load(BAY)
    page.fill("#name", "Nordsee")
    assert position_after_play(page, proxy)["options"]["board"] == BAY | {"name": "Nordsee"}


def test_a_set_up_is_played_with_its_options_also_under_a_prefix(device, proxy):
    Editor(page := device(proxy.url), "entengruetze", "/spiele").load(SETUP)
    position = position_after_play(page, proxy)
    assert {key: position[key] for key in SETUP} == SETUP
