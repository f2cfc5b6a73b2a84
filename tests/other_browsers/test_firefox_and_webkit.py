"""The main paths through the pages, in the two engines that the tests in tests/browser do not use."""

import shutil

import pytest
from selenium.webdriver import Keys

import wasserspiele as ws
from tests.support.other_browsers import FramedWindow, firefox, webkit
from tests.support.playing import DECIDING, Table, easy_choice
from tests.support.servers import Server, client
from tests.support.sites import FileHost, prepend
from tests.support.watched_server import FIRST_SCRIPT, LISTENERS
from wasserspiele.core.record import read_record
from wasserspiele.games.replay import states

# Selenium's own class for WebKit calls Selenium in a way that it has deprecated.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), module="tests.support.watched_server") as server:
        yield server


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as opened:
        yield opened


@pytest.fixture
def window(browser, site):
    yield browser
    assert browser.errors() == []


def shown_table(window, site):
    """What the API says of the table in the window, once that asks for a decision or shows the end."""
    window.find(DECIDING)
    path = window.driver.current_url.removeprefix(site.url)
    with client(site.url) as api:
        return api.get(f"/api{path}").raise_for_status().json()


def move(window, view):
    """Make `easy`'s choice. Where that needs a piece, one after another is picked until the choice is offered."""
    window.find(f'.stage[data-state="deciding"][data-version="{view["version"]}"]')
    wanted = f'[data-action="{easy_choice(view)}"]'
    for index in range(len(window.all("button[data-piece]"))):
        if window.all(wanted):
            break
        window.click(window.all("button[data-piece]")[index])
    window.click(window.find(wanted))
    window.find(f'.stage:not([data-version="{view["version"]}"])')


def play_to_the_end(window, site):
    while (view := shown_table(window, site))["status"] != "over":
        move(window, view)
    assert window.find("dialog[open] h2").text


def test_the_pond_is_started_with_one_click_and_played_to_its_end(window, site):
    window.arrive(site.url)
    window.click(window.find('[data-play="entengruetze"]'))
    play_to_the_end(window, site)


def test_a_sea_is_set_up_for_small_children_and_played_to_its_end(window, site):
    window.arrive(f"{site.url}/games/meeresart")
    window.click(window.find(".layout:not([aria-busy]) .presets button"))
    window.find('.presets [aria-pressed="true"]')
    window.click(window.find("#begin"))
    play_to_the_end(window, site)


def test_the_app_starts_and_plays_a_game_against_an_engine_with_its_file_host_gone(browser, app_folder, tmp_path):
    window, folder = FramedWindow(browser.driver), shutil.copytree(app_folder, tmp_path / "app")
    for script in ("shell.js", f"static/{FIRST_SCRIPT}"):
        prepend(folder, script, LISTENERS)
    with FileHost(folder) as files:
        window.driver.get(files.url)
        window.find('[data-when="offline-ready"]')
    window.driver.execute_script("localStorage.speed = 'instant'")
    window.driver.get("about:blank")
    window.driver.get(files.url)
    window.find('[data-when="offline-ready"]')
    window.start(
        "entengruetze", {"seats": [{"kind": "human"}, {"kind": "level2"}], "answers": {"players": 2, "goal": 10}}
    )
    while window.find(DECIDING) and "result" not in (record := window.ask("/record")):
        *_, state = states(read_record(record))
        # Without a takeback, a table's version is the number of its actions.
        move(window, {"version": len(record["actions"]), "position": state.position()})
    window.find("dialog[open] h2")
    # Had the engine failed, the record would name `easy` as its substitute.
    assert (record["seats"][1]["kind"], record["seats"][1].get("substitutes")) == ("level2", None)
    assert window.errors() == []
    window.driver.get("about:blank")


def test_a_friend_joins_by_link_and_sees_the_hosts_moves(window, site):
    table = Table(site, "entengruetze", ["human", "open"])
    window.arrive(f"{table.url}#invite={table.invitation}")
    window.find('dialog[open] [name="name"]').send_keys("Käthe", Keys.ENTER)
    window.wait(lambda: table.view["seats"][1]["name"] == "Käthe", "the seat")
    for _ in range(2):
        while ws.from_position(table.view["position"]).actor == 0:
            table.act()
        move(window, table.view)
    assert "Käthe" in window.find(".stage").text


def test_a_sea_is_drawn_and_is_still_there_after_a_reload(window, site):
    window.arrive(f"{site.url}/workshop/meeresart")
    window.find('#editor[aria-busy="false"]')
    to_pixels = "const { x, y } = new DOMPoint(...arguments).matrixTransform(picture.getScreenCTM()); return [x, y]"
    for point in ((105, 100), (160, 150), (105, 200)):
        window.click_at(*window.driver.execute_script(to_pixels, *point))
    window.click(window.find('#tools label:has([value="numbers"])'))
    window.click_at(*window.driver.execute_script(to_pixels, 105, 200))
    window.find("#play:enabled")
    window.driver.refresh()
    window.find('#editor[aria-busy="false"] #play:enabled')


def test_a_saved_record_is_opened_and_stepped_through(window, site, tmp_path):
    table = Table(site, "meeresart", ["human"], options={"swimmers": 5})
    for _ in range(6):
        table.act()
    file = tmp_path / "game.json"
    file.write_bytes(table.api.get(f"/api/tables/{table.id}/record").content)
    window.arrive(f"{site.url}/records")
    window.find('[type="file"]').send_keys(str(file))
    for ply in range(3):
        window.find(f'.stage[data-ply="{ply}"]')
        window.click(window.find('[data-tool="next"]'))
    window.find('.stage[data-ply="3"]')
    window.find('[type="range"]').send_keys(Keys.END)
    window.find(f'.stage[data-ply="{len(table.record["actions"])}"]')


def test_an_error_in_a_script_would_fail_these_tests(window, site):
    window.arrive(site.url)
    window.find("[data-play]")
    # The module for tables finds no table on the start page.
    window.driver.execute_script("""
        const src = "/static/pages/scripts/table/main.js";
        document.head.append(Object.assign(document.createElement("script"), { type: "module", src }));
    """)
    assert "The page lacks" in window.wait(window.errors, "the error")[0]
