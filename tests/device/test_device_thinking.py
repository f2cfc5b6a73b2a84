"""Bots in the app while their engine loads."""

import asyncio
import pickle

import pytest

from tests.support.device import AppTab
from wasserspiele.device import thinking

pytestmark = pytest.mark.anyio


class LoadingTab(AppTab):
    """Its second worker has no engine until `loaded` is set. Then a bot picks the last legal action."""

    def __init__(self):
        super().__init__()
        self.loaded = asyncio.Event()

    async def run(self, job, kind, deadline):
        await self.loaded.wait()
        function, arguments = pickle.loads(job)
        return pickle.dumps((None if function is thinking.warm else arguments[0].legal_actions()[-1], None))


@pytest.mark.parametrize("waits", [True, False])
async def test_a_bot_waits_for_its_engine_unless_easy_is_asked_to_step_in(waits):
    tab = LoadingTab()
    table_id = await tab.start("entengruetze", "strong", "human")
    stop = tab.host.listen(f"/ui/tables/{table_id}/live", "en")
    await tab.news.get()
    _, update = await tab.ask(f"/ui/tables/{table_id}/update?since=0")
    assert (update["loading"], "warming up" in update["notices"], update["offer"]) == (0, True, None)
    if waits:
        tab.loaded.set()
    else:
        await tab.send(table_id, "stop_waiting")
    while (await tab.table(table_id)).bot_due:
        await tab.news.get()
    assert (await tab.table(table_id)).seats[0].weakened is not waits
    assert (await tab.ask(f"/ui/tables/{table_id}/update?since=0"))[1]["loading"] is None
    stop()


async def test_easy_steps_in_visibly_for_a_custom_bot_without_waiting_for_an_engine():
    tab = LoadingTab()
    table_id = await tab.start("entengruetze", "mybots:Mine", "human")
    stop = tab.host.listen(f"/ui/tables/{table_id}/live", "en")
    while (await tab.table(table_id)).bot_due:
        await tab.news.get()
    _, update = await tab.ask(f"/ui/tables/{table_id}/update?since=0")
    assert (update["loading"], update["seats"][0]["name"], update["seats"][0]["role"]) == (
        None,
        "Mine",
        "Easy bot steps in",
    )
    stop()
