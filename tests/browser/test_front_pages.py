"""The start page, the rules pages and the error pages."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.browsers import DESKTOP, PHONE, barriers, scrolls_sideways, small_buttons, weight
from tests.support.forms import open_form, record_at, unfold
from tests.support.servers import Nginx, Server
from wasserspiele.games import GAMES
from wasserspiele.locales import words

REFUSED = "Failed to load resource"


def make_table(page, game, *kinds, names=(), **entered):
    seats = [{"kind": kind, "name": dict(enumerate(names)).get(number, "")} for number, kind in enumerate(kinds)]
    answer = page.request.post(f"/ui/forms/{game}/tables", data={"seats": seats, **entered})
    assert answer.ok, answer.text()
    return answer.json()["path"].removeprefix("/tables/")


def finish_a_game(page):
    won = {"game": "entengruetze", "markers": [0, 60]}
    answer = page.request.post("/api/tables", data={"game": "entengruetze", "seats": ["human", "open"], "start": won})
    assert answer.ok, answer.text()
    # The API knows its callers by a token that serves as a cookie too.
    page.context.add_cookies(
        [{"name": "wasserspiele_visitor", "value": answer.json()["token"], "url": answer.url[:-11]}]
    )
    return answer.json()["id"]


@pytest.mark.parametrize(
    ("lang", "scheme", "size"),
    [("de", "light", PHONE), ("en", "dark", DESKTOP)],
    ids=["de-light-phone", "en-dark-desktop"],
)
def test_every_page_is_accessible_light_and_fits(device, lang, scheme, size):
    page = device(lang=lang, color_scheme=scheme, tolerate=REFUSED, **size)
    finish_a_game(page)
    make_table(page, "meeresart", *["human"] * 5, names=["W" * 40] * 5, answers={"players": 5})
    make_table(page, "entengruetze", "human", "easy")
    for path in (
        "/",
        "/logbook",
        "/backup",
        "/nowhere",
        *(f"/games/{game}{tail}" for game in GAMES for tail in ("", "/rules")),
    ):
        page.goto(path)
        if path == "/games/meeresart":
            unfold(page).locator("[name=obstacles]").last.check()
            expect(page.locator("#scenery")).to_be_visible()
        expect(page.locator('[aria-busy="true"]')).to_have_count(0)
        assert page.locator("html").get_attribute("lang") == lang
        assert barriers(page) == [], path
        assert small_buttons(page) == [], path
        assert not scrolls_sideways(page), path
        assert 20_000 < weight(page) < 300_000, path


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.both_hosts
def test_one_click_starts_a_game_and_a_double_click_only_one(device, game):
    page = device()
    page.goto("/")
    page.get_by_role("region", name=game.title).get_by_role("button", name="Play now").dblclick()
    record = record_at(page)
    bot = "easy" if game.cooperative else "level2"
    assert (record["game"], [seat["kind"] for seat in record["seats"]]) == (game.name, ["human", bot])
    page.go_back()
    expect(page.locator("#running a")).to_have_count(1)


def lose_a_table(page, host, game):
    """The page's visitor joins a table, whose host then deletes it."""
    path = "/ui/tables/" + make_table(host, game, "human", "open")
    key = re.search(r"#invite=([\w-]+)", host.request.get(f"{path}/invitation").text())[1]
    assert page.request.post(f"{path}/commands?since=0", data={"verb": "claim", "key": key}).ok
    assert host.request.post(f"{path}/delete", data={}).ok


@pytest.mark.parametrize(("width", "height"), [(320, 568), (390, 664)])
def test_a_phone_shows_every_game_and_a_way_to_go_on_without_scrolling(device, width, height):
    page, host = device(**PHONE | {"viewport": {"width": width, "height": height}}), device()

    def look(*more):
        for lang in ("de", "en"):
            page.goto(f"/?lang={lang}")
            for selector in (*(f"[data-play={game}]" for game in GAMES), *more):
                expect(page.locator(selector).first).to_be_in_viewport(ratio=1)
            assert not scrolls_sideways(page)

    look()
    for game in GAMES:
        lose_a_table(page, host, game)
    look(".deletions")
    for _ in range(7):
        make_table(page, "meeresart", "open", "human", names=["", "W" * 40])
    won = make_table(page, "entengruetze", "human", "human")
    assert page.request.post(f"/ui/tables/{won}/commands?since=0", data={"verb": "resign", "seat": 0}).ok
    look(".deletions", "#running a", ".trace")


def test_the_start_page_leads_to_the_editors_and_to_a_game_with_friends(device):
    page = device(**PHONE)
    page.goto("/")
    for game in GAMES:
        expect(page.locator(f'a[href="/workshop/{game}"]')).to_be_visible()
    page.get_by_role("link", name="With friends").first.tap()
    expect(page.locator("#inviting")).to_be_visible()
    page.locator("#begin").tap()
    assert [seat["kind"] for seat in record_at(page)["seats"]] == ["human", "open"]


def test_the_start_page_lists_my_games_and_whose_turn_it_is(device):
    page = device()
    over = finish_a_game(page)
    make_table(page, "entengruetze", "open", "human")
    make_table(page, "entengruetze", "human", "human", names=["<b>Kim</b>"])
    make_table(page, "entengruetze", "human", "human", answers={"own_dice": True})
    mine = make_table(page, "entengruetze", "human", "easy")
    page.goto("/")
    news = ["Your turn", "Time to roll", "It is <b>Kim</b>'s turn", "Waiting for someone to join"]
    expect(page.locator("#running .news")).to_have_text(news)
    expect(page.locator("#running a").first).to_have_attribute("href", f"/tables/{mine}")
    page.get_by_role("link", name="Ingelwood won").click()
    expect(page.get_by_role("link", name="Go to its table")).to_have_attribute("href", f"/tables/{over}")

    stranger = device()
    stranger.goto("/")
    expect(stranger.locator("footer")).to_contain_text("unofficial edition")
    expect(stranger.locator("#running")).to_have_count(0)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.both_hosts
def test_the_rules_page_has_the_whole_book_and_marks_what_we_decided(device, game):
    page, book = device(lang="de"), game.rulebook(words("de"))
    page.goto(f"/games/{game.name}/rules")
    sentences = [each for part in book.sections for block in part.blocks for each in getattr(block, "sentences", ())]
    text = page.locator("main").text_content()
    assert [line for line in (*(each.text for each in sentences), *book.credits) if line not in text] == []
    decided = [each.text + "°" for each in sentences if each.origin == "ours"]
    assert decided
    assert page.locator(".card .ours").all_text_contents() == decided


def test_a_link_that_leads_nowhere_gets_a_page_with_a_way_home(device):
    page = device(lang="de", tolerate=REFUSED)
    for path in ("/games/chess", "/games/chess/rules", "/tables/gone"):
        assert page.goto(path).status == 404
        expect(page.get_by_role("heading")).to_have_text("Hier ist nur Wasser")
    expect(page.locator("main")).to_contain_text("Tisch")
    page.get_by_role("link", name="Zur Startseite").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Was spielen wir?")


def test_every_link_and_the_form_work_under_a_prefix(device, tmp_path, running):
    server = running(Server(tmp_path, "--root-path", "/play"))
    proxy = running(Nginx(tmp_path, server, "/play"))
    page, links = device(proxy.url + "/"), set()
    for path in ("", "games/meeresart/rules", "games/meeresart"):
        page.goto(path or "./")
        links.update(page.eval_on_selector_all("a", "links => links.map((link) => link.href.split('#')[0])"))
    assert [link for link in links if not link.startswith(proxy.url + "/") or not page.request.get(link).ok] == []
    open_form(page, "meeresart").locator("#begin").click()
    expect(page).to_have_url(re.compile(re.escape(proxy.url) + "/tables/"))
    page.goto("about:blank")
