"""The app loses no game, and says so where it could."""

import json
import shutil
from pathlib import Path

import psutil
from playwright.sync_api import expect

from tests.support.browsers import PHONE, barriers, new_device, persistent_context
from tests.support.framed import FramedPage
from tests.support.playing import settled
from tests.support.servers import wait_for
from tests.support.shells import move, note, offered, opened, start_duel, started, try_move, version
from tests.support.sites import prepend

SAMPLE = json.loads((Path(__file__).parents[1] / "samples" / "app-storage-1.json").read_text("utf-8"))

_STORE = """({database, version, texts}) => new Promise((resolve) => {
    const opening = indexedDB.open(database, version);
    opening.onupgradeneeded = () => {
        opening.result.createObjectStore("snapshots");
        const store = opening.result.createObjectStore("texts");
        for (const [key, text] of Object.entries(texts)) store.put(text, key);
    };
    opening.onsuccess = () => resolve(opening.result.close());
})"""
_ACT = """(frame, [address, command]) => {
    const root = frame.contentDocument.documentElement.dataset.root;
    window.sent = new Promise((resolve) => (new BroadcastChannel("now").onmessage = resolve))
        .then(() => frame.shell.ask(root + address, "POST", new TextEncoder().encode(JSON.stringify(command))))
        .then((answer) => answer.status);
}"""
_FILL = """async () => {
    const opening = indexedDB.open("ballast");
    opening.onupgradeneeded = () => opening.result.createObjectStore("ballast", { autoIncrement: true });
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const fits = (size) => new Promise((resolve) => {
        const writing = opening.result.transaction("ballast", "readwrite");
        writing.objectStore("ballast").add(crypto.getRandomValues(new Uint8Array(size)));
        writing.oncomplete = writing.onabort = ({ type }) => resolve(type === "complete");
    });
    for (const size of [60_000, 4000, 200]) while (await fits(size));
}"""
_NO_DATABASE = "indexedDB.open = () => { throw new DOMException('denied', 'SecurityError') };"


def test_a_move_survives_a_killed_browser_and_the_app_then_starts_without_its_host(browser, files, tmp_path):
    context = persistent_context(browser, tmp_path)
    page = opened(context.pages[0], files.url)
    expect(note(page, "offline-ready")).to_be_visible()
    path = start_duel(page)
    reached = move(page)
    ours = [each for each in psutil.Process().children(recursive=True) if str(tmp_path) in " ".join(each.cmdline())]
    ours = {process for each in ours for process in (each, *each.children(recursive=True))}
    for process in ours:
        process.kill()
    files.stop()

    context = persistent_context(browser, tmp_path)
    page = opened(context.pages[0], f"{files.url}#{path}")
    assert version(page) == reached
    assert move(page) != reached
    context.close()


def test_two_tabs_that_move_at_once_at_a_stored_table_make_one_move(shell, files):
    shell.goto(files.url + "manifest-en.json")
    shell.evaluate(_STORE, SAMPLE)
    path = f"/tables/{next(iter(SAMPLE['tables']))}"
    tabs = [opened(each, f"{files.url}#{path}") for each in (shell, shell.context.new_page())]
    before = version(tabs[0])
    for tab, action in zip(tabs, offered(tabs[0]), strict=False):
        command = {"verb": "act", "version": int(before), "action": action, "id": f"{action.encode().hex():0>32}"}
        tab.shell.locator("iframe").evaluate(_ACT, [f"/ui{path}/commands?since={before}", command])
    shell.evaluate("new BroadcastChannel('now').postMessage(null)")
    assert sorted(tab.shell.evaluate("sent") for tab in tabs) == [200, 409]
    reached = tabs[0].request.get(f"/ui{path}/update?since=0").json()["version"]
    for tab in tabs:
        expect(tab.locator(".stage")).to_have_attribute("data-version", str(reached))


def test_with_full_storage_no_move_is_shown_until_there_is_room(shell, files):
    # Over plain http nothing is kept for offline use, which would compete for the room.
    origin, tools = f"http://games.test:{files.port}", shell.context.new_cdp_session(shell)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 2_000_000})
    page = opened(shell, f"{origin}/spiele/")
    start_duel(page)
    before = version(page)
    shell.evaluate(_FILL)
    try_move(page)
    expect(note(shell, "storage-full")).to_be_visible()
    assert (settled(page), version(page)) == ("deciding", before)
    tools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    assert move(page) != before
    expect(note(shell, "storage-full")).to_have_count(0)


def test_where_storage_is_refused_the_app_says_so_and_still_shows_the_rules(shell, files, tmp_path):
    files.folder = shutil.copytree(files.folder, tmp_path / "app")
    prepend(files.folder, "pages.js", _NO_DATABASE)
    shell.add_init_script(_NO_DATABASE)
    page = opened(shell, files.url)
    expect(note(shell, "storage-refused")).to_be_visible()
    page.click("[data-play=meeresart]")
    expect(page.get_by_text("Allow website data, then try again")).to_be_visible()
    page.goto("/games/meeresart/rules")
    expect(page.locator("h1")).to_contain_text("meeresart")


def test_over_plain_http_the_app_plays_and_its_pages_share_one_python(shell, files):
    workers = []
    shell.on("worker", lambda worker: workers.append(worker.url.rpartition("/")[2]))
    page = opened(shell, files.url.replace("127.0.0.1", "games.test"))
    expect(note(page, "online-only")).to_be_visible()
    page.get_by_role("link", name="Deutsch").click()
    page.get_by_role("link", name="Regeln").first.click()
    page.wait_for_url("*/games/entengruetze/rules")
    page.go_back()
    path = start_duel(page)
    reached = move(page)
    assert workers.count("pages.js") == 1
    shell.reload()
    assert (page.url.endswith(path), version(page), page.evaluate("document.documentElement.lang")) == (
        True,
        reached,
        "de",
    )


def test_a_browser_without_webassembly_is_told_so_in_its_language(browser, files):
    shell = new_device(browser, files.url, lang="de", **PHONE)
    shell.add_init_script("delete window.WebAssembly")
    shell.goto(files.url)
    expect(note(shell, "too-old")).to_contain_text("In diesem Browser läuft die App nicht")
    assert not [path for path in files.asked if "runtime-" in path]
    shell.context.close()


def test_safari_on_a_phone_is_told_about_the_home_screen_before_python_has_come(browser, files):
    shell = new_device(browser, files.url, **PHONE)
    shell.add_init_script("navigator.standalone = false")
    shell.context.route("**/pyodide.asm.wasm", lambda route: None)
    shell.goto(files.url)
    expect(note(FramedPage(shell), "ios-browser")).to_contain_text("Add to Home Screen")
    expect(note(shell, "loading").locator("progress")).to_be_visible()
    assert barriers(shell) == []
    shell.context.close()


def test_a_question_that_was_opened_before_python_came_stays_open_although_the_start_page_has_news(browser, files):
    shell, held = new_device(browser, files.url, service_workers="block"), []
    start_duel(opened(shell, files.url))
    shell.goto("about:blank")
    shell.context.route("**/pyodide.asm.wasm", lambda route: held.append(route))
    shell.goto(files.url)
    FramedPage(shell).locator("[data-children=meeresart]").click()
    wait_for(lambda: shell.evaluate("true") and held, "Python's download")
    held[0].continue_()
    page = started(shell)
    assert 'id="running"' in page.ask("GET", "/").text()
    assert shell.locator("iframe").count() == 1
    page.get_by_role("button", name="3 players").click()
    assert settled(page) == "deciding"
    shell.context.close()


def test_python_ends_when_the_app_is_left_and_the_game_goes_on_when_the_browser_brings_it_back(shell, files):
    page = opened(shell, files.url)
    start_duel(page)
    reached = move(page)
    [worker] = [each for each in shell.workers if each.url.endswith("/pages.js")]
    with worker.expect_event("close"):
        shell.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }))")
    shell.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    assert int(move(page)) > int(reached)
