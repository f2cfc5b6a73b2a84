"""The app runs one release at a time, finds a new one by itself, and mends its own files."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support.servers import wait_for
from tests.support.shells import move, note, opened, start_duel, started, version
from wasserspiele.device.site.builder import build_site
from wasserspiele.device.site.supplies import usual_cache

_DAMAGE = """async (ending) => {
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const key of await cache.keys()) if (key.url.endsWith(ending)) await cache.put(key, new Response("torn"));
    }
}"""
_LOOK = "dispatchEvent(new Event('online'))"
_WAITS = "navigator.serviceWorker.ready.then((each) => each.waiting !== null)"
_INSTALL = """navigator.serviceWorker.ready.then((each) => new Promise((resolve) => {
    each.onupdatefound = () => (each.installing.onstatechange = ({ target }) => resolve(target.state));
    dispatchEvent(new Event("online"));
}))"""


@pytest.fixture(scope="module")
def next_build(app_folder, tmp_path_factory):
    """Built over the first, whose own files are then gone."""
    folder = shutil.copytree(app_folder, tmp_path_factory.mktemp("next") / "app")
    build_site(folder, usual_cache(), server="https://games.test")
    return folder


def release_in(folder):
    (path,) = folder.glob("release-*")
    return path.name


def expect_release(shell, folder):
    """Of the shell, and of the page in it."""
    expect(shell.locator(f'html[data-release*="{release_in(folder)}"]')).to_be_attached()
    expect(shell.frame_locator('iframe[class=""]').locator(f'html[data-root$="{release_in(folder)}"]')).to_be_attached()


def cut_off(folder, pattern, copy):
    """A copy of a site in which the download of a file ends halfway."""
    (path,) = shutil.copytree(folder, copy).glob(pattern)
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    return copy


def test_a_new_release_comes_whole_or_not_at_all_and_waits_until_no_tab_plays(
    shell, files, app_folder, next_build, tmp_path
):
    page = opened(shell, files.url)
    expect(note(page, "offline-ready")).to_be_visible()
    path = start_duel(page)
    move(page)

    files.folder = cut_off(next_build, "release-*/engines.bin", tmp_path / "cut")
    assert shell.evaluate(_INSTALL) == "redundant"
    files.folder = next_build
    assert shell.evaluate(_INSTALL) == "installed"

    other = opened(shell.context.new_page(), files.url)
    expect(note(other, "offline-ready")).to_be_visible()
    page.reload()
    reached = move(page)
    assert shell.evaluate(_WAITS)
    for tab in (shell, other.shell):
        expect_release(tab, app_folder)

    files.stop()
    page.get_by_role("link", name="To the start page").click()
    for tab in (shell, other.shell):
        expect_release(tab, next_build)
    other.shell.close()
    started(shell).goto(path)
    assert version(page) == reached


def test_ready_offline_is_said_only_when_all_files_have_come(shell, files, app_folder, tmp_path):
    files.folder = cut_off(app_folder, "release-*/engines.bin", tmp_path / "cut")
    page = opened(shell, files.url)
    expect(note(page, "keeping")).to_be_visible()
    wait_for(lambda: any(path.endswith("engines.bin") for path in files.asked), "the download that is cut off")
    assert note(page, "offline-ready").count() == 0
    files.folder = app_folder
    shell.evaluate(_LOOK)
    expect(note(page, "offline-ready")).to_be_visible()
    assert note(page, "keeping").count() == 0


def test_a_damaged_cache_mends_itself_from_the_same_or_a_newer_release(shell, files, app_folder, next_build):
    page = opened(shell, files.url)
    expect(note(page, "offline-ready")).to_be_visible()
    path = start_duel(page)
    reached = move(page)

    shell.evaluate(_DAMAGE, "app.bin")
    shell.reload()
    assert version(started(shell)) == reached
    expect_release(shell, app_folder)

    files.folder = next_build
    shell.evaluate(_DAMAGE, "app.bin")
    # The browser's own cache could still mend the old release.
    shell.context.new_cdp_session(shell).send("Network.clearBrowserCache")
    shell.reload()
    expect_release(shell, next_build)
    assert (page.url.endswith(path), version(page)) == (True, reached)


def test_a_stale_entrance_leads_to_the_new_release(shell, files, app_folder, next_build):
    files.folder = next_build
    shell.route(files.url, lambda route: route.fulfill(path=app_folder / "index.html"), times=1)
    shell.goto(files.url, wait_until="commit")
    expect_release(shell, next_build)


def test_a_link_that_is_opened_in_a_new_tab_leads_into_the_app(shell, files):
    page = opened(shell, files.url)
    expect(note(page, "offline-ready")).to_be_visible()
    shell.goto(page.get_by_role("link", name="Rules").first.evaluate("(link) => link.href"))
    expect(page.locator("h1")).to_contain_text("Entengrütze")
    assert shell.url == f"{files.url}#/games/entengruetze/rules"
