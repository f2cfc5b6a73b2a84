import asyncio
import json
from pathlib import Path

import pytest

import wasserspiele as ws
from tests.support.device import AppTab
from tests.support.storage import DictStorage
from wasserspiele.device.storage import NotStored

pytestmark = pytest.mark.anyio

SAMPLES = sorted((Path(__file__).parents[1] / "samples").glob("app-storage-*.json"))


async def record_of(tab, table_id):
    return (await tab.ask(f"/ui/tables/{table_id}/record"))[1]


async def test_a_new_host_finds_every_move_in_the_storage():
    tab = AppTab()
    table_id = await tab.start("entengruetze", "human", "human")
    for _ in range(40):
        assert (await tab.move(table_id))[0] == 200
    later = AppTab(DictStorage(tab.storage.texts))
    assert await later.table(table_id) == await tab.table(table_id)
    assert await record_of(later, table_id) == await record_of(tab, table_id)
    for since in range((await later.table(table_id)).version):
        assert (await later.ask(f"/ui/tables/{table_id}/update?since={since}"))[0] == 200


async def test_a_takeback_restores_the_position_from_the_storage():
    tab = AppTab()
    table_id = await tab.start("entengruetze", "human", "human")
    before = (await tab.table(table_id)).state
    await tab.move(table_id)
    assert (await AppTab(beside=tab).send(table_id, "take_back", version=(await tab.table(table_id)).version))[0] == 200
    assert (await tab.table(table_id)).state == before


async def test_of_two_tabs_that_move_at_once_exactly_one_counts():
    one = AppTab()
    other = AppTab(beside=one)
    table_id = await one.start("entengruetze", "human", "human")
    before = await one.table(table_id)
    answers = await asyncio.gather(one.move(table_id, 0), other.move(table_id, 1))
    assert [status for status, _ in answers] == [200, 409]
    assert (await other.table(table_id)).state == before.state.apply(before.legal_actions[0])


async def test_a_bot_moves_once_although_two_tabs_watch_it():
    one = AppTab()
    other = AppTab(beside=one)
    table_id = await one.start("entengruetze", "easy", "human")
    stops = [tab.host.listen(f"/ui/tables/{table_id}/live", "en") for tab in (one, other)]
    while (await other.table(table_id)).bot_due:
        await other.news.get()
    state = ws.new_game("entengruetze")
    for action in (await record_of(one, table_id))["actions"]:
        state = state.apply(action)
    assert (state.actor, state) == (1, (await one.table(table_id)).state)
    for stop in stops:
        stop()


async def test_a_tab_hears_that_another_has_deleted_its_table_and_nothing_of_it_is_left():
    one = AppTab()
    other = AppTab(beside=one)
    table_id = await one.start("meeresart", "human")
    await one.move(table_id)
    stop = other.host.listen(f"/ui/tables/{table_id}/live", "en")
    assert (await other.news.get())["stamp"]
    await one.ask(f"/ui/tables/{table_id}/delete", {})
    assert await other.news.get() is None
    assert [key for key in one.storage.texts if table_id in key] == []
    stop()


@pytest.mark.parametrize(("refusal", "cause"), [(NotStored.STORAGE_FULL, "full"), (NotStored.STORAGE_REFUSED, "Allow")])
async def test_a_move_that_cannot_be_stored_is_not_made(refusal, cause):
    tab = AppTab()
    table_id = await tab.start("entengruetze", "human", "human")
    before = await tab.table(table_id)
    tab.storage.refusal = refusal
    status, told = await tab.move(table_id)
    assert (status, cause in told["message"]) == (422, True)
    assert await tab.table(table_id) == before
    tab.storage.refusal = None
    assert (await tab.move(table_id))[0] == 200


async def test_unfinished_tables_are_listed_first_and_of_those_the_latest():
    tab = AppTab()
    old, resigned, new = [await tab.start("entengruetze", "human", "human") for _ in range(3)]
    await tab.move(old)
    await tab.send(resigned, "resign", seat=0)
    assert [table.id for table in await tab.host.tables.keeper.tables_of("", 10)] == [old, new, resigned]


async def test_an_unknown_address_gets_a_page_in_the_viewers_language():
    status, page = await AppTab().page("/tables/none", "de-CH")
    assert (status, '<html lang="de"' in page) == (404, True)
    assert (await AppTab().ask("/no/such/route"))[0] == 404


@pytest.mark.parametrize("address", ["/", "/games/meeresart"])
async def test_playing_with_friends_leads_to_the_server_or_says_what_it_needs(address):
    _, alone = await AppTab().page(address)
    _, with_server = await AppTab(server="https://games.test/w").page(address)
    assert "start wasserspiele on a computer" in alone
    assert "#friends" not in alone
    assert 'href="https://games.test/w/games/meeresart#friends"' in with_server
    assert "Person (by link)" not in alone + with_server


async def test_a_table_offers_no_link_for_another_device():
    tab = AppTab()
    _, panel = await tab.page(f"/ui/tables/{await tab.start('meeresart', 'human')}/people")
    assert "Resign" in panel
    assert "data-link" not in panel
    assert "invitation" not in panel


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
async def test_what_earlier_releases_stored_opens_and_plays_on(path):
    sample = json.loads(path.read_text("utf-8"))
    tab = AppTab(DictStorage(sample["texts"]))
    _, start = await tab.page("/")
    for table_id, known in sample["tables"].items():
        table = await tab.table(table_id)
        assert table.state == ws.from_position(known["position"])
        assert (await record_of(tab, table_id))["actions"] == known["actions"]
        if table.status != "over":
            assert f"/app/tables/{table_id}" in start
            assert (await tab.move(table_id))[0] == 200
