"""The table's page when the network is not the usual one."""

import re

from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.playing import Table, open_menu, settled, visit
from tests.support.servers import Nginx, Server, accepts, wait_for

UNREACHED = ("Failed to load resource", "WebSocket connection")

WATCH_TRAFFIC = """
    const sockets = [];
    let requests = 0;
    window.WebSocket = class extends WebSocket {
        constructor(address) { super(address); sockets.push(this); }
    };
    const plainFetch = fetch;
    window.fetch = (...request) => {
        requests++;
        const answer = plainFetch(...request);
        answer.then((response) => response.clone().text()).catch(() => {}).finally(() => requests--);
        return answer;
    };
    window.nothingUnderWay = () => !requests && sockets.every((socket) => socket.readyState === WebSocket.CLOSED);
"""


def test_a_page_notices_within_three_seconds_that_its_server_is_gone_and_then_catches_up(tmp_path, device, running):
    server = running(Server(tmp_path))
    table = Table(server, "entengruetze", ["human", "human"])
    page = device(tolerate=UNREACHED)
    page.clock.install(time=0)
    page.add_init_script(WATCH_TRAFFIC)
    table.seat(page)
    table.move(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    expect(page.locator(".offline")).to_be_empty()
    server.kill()
    wait_for(lambda: page.evaluate("nothingUnderWay()"), "the server's last words to arrive")
    page.clock.run_for(3000)
    assert "No connection" in page.locator(".offline").text_content()
    server.start()
    table.act()
    page.clock.resume()
    expect(page.locator(".stage")).to_have_attribute("data-version", str(table.view["version"]))
    expect(page.locator(".offline")).to_be_empty()
    table.move(page)


def test_a_page_that_wakes_shows_the_true_state_though_its_socket_is_dead(site, device):
    table = Table(site, "entengruetze", ["human", "human"])
    page = device()
    page.clock.install(time=0)
    page.route_web_socket(re.compile("/live"), lambda socket: None)
    table.seat(page)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 600)
    table.act()
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".stage")).to_have_attribute("data-version", str(table.view["version"]))


def test_the_host_opens_the_home_network_and_a_phone_joins_over_plain_http(tmp_path, device, running):
    server = running(Server(tmp_path))
    table = Table(server, "entengruetze", ["human", "open", "open"])
    host = table.seat(device(tolerate=UNREACHED))
    assert not accepts(server.port, "127.0.0.2")
    host.get_by_role("button", name="Open to the home network").click()
    expect(host.get_by_role("img", name="QR code")).to_be_visible()
    expect(host.locator("#panel")).to_contain_text("firewall")
    link = host.get_by_label("Link", exact=True).input_value()
    assert link.startswith(f"http://127.0.0.2:{server.port}/") and accepts(server.port, "127.0.0.2")

    phone = visit(device(**PHONE), link.replace("127.0.0.2", "laptop.test"))
    assert phone.evaluate("[isSecureContext, 'clipboard' in navigator]") == [False, False]
    phone.locator("#panel").get_by_role("button", name="Take a seat").tap()
    phone.get_by_role("button", name="Invite").tap()
    phone.get_by_role("button", name="Copy").tap()
    expect(phone.get_by_role("button", name="Copied")).to_be_visible()
    assert phone.locator("[data-network]").count() == 0
    table.act("a3-b3")
    assert settled(phone) == "deciding"

    phone.goto("about:blank")
    host.get_by_role("button", name="Close the home network").click()
    expect(host.get_by_role("img", name="QR code")).to_have_count(0)
    assert not accepts(server.port, "127.0.0.2")
    host.keyboard.press("Escape")
    host.locator(".requests").get_by_role("button", name="Open to the home network").click()
    expect(host.locator(".requests [data-network]")).to_have_count(0)
    assert accepts(server.port, "127.0.0.2")


def test_everything_works_under_a_prefix_behind_nginx(tmp_path, device, running):
    server = running(Server(tmp_path, "--root-path", "/games"))
    nginx = running(Nginx(tmp_path, server, "/games"))
    table = Table(server, "entengruetze", ["human", "open"])
    page, asked = device(), []
    page.on("request", lambda request: asked.append(request.url))
    page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
    table.seat(page, url=f"{nginx.url}/tables/{table.id}")
    link = page.get_by_label("Link", exact=True).input_value()
    assert link.startswith(nginx.url)
    visit(device(), link).locator("#panel").get_by_role("button", name="Take a seat").click()
    expect(page.locator("#panel")).to_be_hidden()
    table.move(page)
    open_menu(page, "Step through")
    page.get_by_label("One step on").click()
    expect(page.locator(".stage")).to_have_attribute("data-ply", "1")
    open_menu(page, "Deutsch")
    expect(page.get_by_label("Einen Schritt weiter")).to_be_visible()
    for path in (
        "/",
        "/games/meeresart",
        "/games/meeresart/rules",
        "/games/meeresart/tutorial",
        "/workshop/meeresart",
    ):
        page.goto(nginx.url + path, wait_until="networkidle")
        asked += page.evaluate("[...document.links].map((link) => link.href)")
    assert [url for url in asked if url.startswith("http") and not url.startswith(nginx.url + "/")] == []
