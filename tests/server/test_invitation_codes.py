"""An invitation's short code, and its preview in chat apps."""

import asyncio
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.servers import ROOT, client
from tests.support.service import HOST, service
from tests.support.tables import plan
from wasserspiele.games import GAMES
from wasserspiele.play.codes import ALPHABET, CODE_SECONDS, LENGTH
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Refused
from wasserspiele.play.visitors import Visitor

WRONG = "222222222"
ANYONE = Visitor(address="192.0.2.1")


async def open_table(host):
    return (await host.tables.create(HOST, plan("human", "open"))).id


async def outcome(host, code, who=ANYONE):
    try:
        return await host.codes.table_of(code, who)
    except Refused as refused:
        return refused.code


def invited(http, game="entengruetze"):
    """The path of a new table whose host has a name."""
    entered = {"seats": [{"kind": "human", "name": "Jürgen"}, {"kind": "open"}], "answers": {"players": 2}}
    return http.post(f"/ui/forms/{game}/tables", json=entered).json()["path"]


def code_at(http, path):
    return re.search(r'data-seconds="\d+">([^<]+)', http.post(f"/ui{path}/code").text)[1]


def tags_in(page):
    return dict(re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)"', page))


@pytest.mark.anyio
async def test_a_code_works_in_another_process_and_after_a_restart_until_it_expires(database):
    now = [1000.0]
    async with service(database, clock=lambda: now[0]) as one, service(database, clock=lambda: now[0]) as other:
        table = await open_table(one)
        code, seconds = await one.codes.code_for(table)
        assert (await other.codes.code_for(table), await outcome(other, code)) == ((code, CODE_SECONDS), table)
    async with service(database, clock=lambda: now[0]) as restarted:
        now[0] += seconds - 1
        later, seconds = await restarted.codes.code_for(table)
        assert (later != code, seconds, await outcome(restarted, code)) == (True, CODE_SECONDS, table)
        now[0] += 1
        assert [await outcome(restarted, each) for each in (code, later)] == ["no_code", table]
        await restarted.tables.delete(table, HOST)
        assert await outcome(restarted, later) == "no_code"


@pytest.mark.anyio
async def test_two_tables_that_draw_the_same_code_get_different_ones(database):
    tokens = iter(["id 1", "key 1", "id 2", "key 2", "same", "same", "other"])
    async with service(database, new_token=lambda: next(tokens)) as host:
        tables = [await open_table(host), await open_table(host)]
        codes = [(await host.codes.code_for(table))[0] for table in tables]
        assert [await outcome(host, code) for code in codes] == tables


@pytest.mark.anyio
async def test_only_wrong_codes_count_and_neither_haste_nor_many_addresses_get_more_tries(tmp_path):
    async with service(tmp_path / "db", Limits(wrong_codes_per_hour=3, all_wrong_codes_per_hour=5)) as host:
        table = await open_table(host)
        code, _ = await host.codes.code_for(table)
        assert [await outcome(host, code) for _ in range(10)] == [table] * 10
        at_once = await asyncio.gather(*(outcome(host, WRONG) for _ in range(20)))
        assert at_once == ["no_code"] * 3 + ["too_many_codes"] * 17
        assert await outcome(host, code) == "too_many_codes"
        others = [Visitor(address=f"192.0.2.{number}") for number in range(2, 6)]
        assert await outcome(host, code, others[0]) == table
        assert [await outcome(host, WRONG, who) for who in others] == ["no_code"] * 2 + ["codes_paused"] * 2
        assert await outcome(host, code, Visitor()) == "codes_paused"


def test_the_manual_states_the_odds_that_follow_from_the_limits():
    manual, limits = (ROOT / "docs" / "hosting.md").read_text(encoding="utf-8"), Limits()
    codes = len(ALPHABET) ** LENGTH
    assert f"`{ALPHABET}`, so there are {codes / 1e9:.1f} billion" in manual
    for hourly in (limits.wrong_codes_per_hour, limits.all_wrong_codes_per_hour):
        tries = round(hourly * (1 + CODE_SECONDS / 3600))
        millions, years = (f"{float(f'{each:.2g}'):g}" for each in (codes / tries / 1e6, codes / 100 / hourly / 8766))
        assert f"| {tries:,} | 1 in {millions} million | a hit in {years} years |" in manual


def test_a_code_leads_to_the_invitation_however_it_is_typed_and_takes_no_seat(server, http):
    path = invited(http)
    code, link = (
        code_at(http, path),
        re.search(r'value="[^"]*(/tables/[^"]+)', http.get(f"/ui{path}/invitation").text)[1],
    )
    before = http.get(f"/api{path}").json()
    with client(server.url) as guest:
        for typed in (code, code.lower().replace(" ", ""), f" {code.replace(' ', '-')}. "):
            assert guest.post("/ui/codes", json={"code": typed}).json() == {"path": link}
        for typed, message in (("K7M 2X9", "this has 6"), ("K7M 2X9 FO4", "“O”"), ("\0" * 9, "this has 0")):
            assert message in guest.post("/ui/codes", json={"code": typed}).json()["message"]
        assert guest.post(f"/ui{path}/code").status_code == 401
    assert http.get(f"/api{path}").json() == before


@pytest.mark.parametrize("game", GAMES)
def test_a_chat_app_gets_a_title_and_a_picture_but_no_name_and_changes_nothing(server, http, game):
    path = invited(http, game)
    before = http.get(f"/api{path}").json()
    with client(server.url, headers={"User-Agent": "WhatsApp/2.23.20.0"}) as chat:
        page = chat.get(path).text
        tags = tags_in(page)
        picture = chat.get(tags["image"])
    assert tags["title"] == f"{GAMES[game].title}: Spiel mit! · Come and play!"
    assert tags["image"] == f"{server.url}/static/games/{game}/art/preview.png"
    assert (picture.headers["content-type"], len(picture.content) < 300_000) == ("image/png", True)
    assert Image.open(BytesIO(picture.content)).size == (int(tags["image:width"]), int(tags["image:height"]))
    assert not any(word in page for word in ("rgen", "invite", "<script", path))
    assert tags_in(http.get(path).text) == tags
    assert http.get(f"/api{path}").json() == before


def test_behind_a_proxy_the_picture_has_the_public_address(http):
    page = http.get(invited(http), headers={"Host": "games.test", "X-Forwarded-Proto": "https"}).text
    assert tags_in(page)["image"].startswith("https://games.test/static/")
