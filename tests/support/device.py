"""The app's host without a browser. Its tabs share a dictionary as their storage."""

import asyncio
import json
from itertools import count

from tests.support.storage import DictStorage
from wasserspiele.device import jobs
from wasserspiele.device.host import DeviceHost
from wasserspiele.pages.render import App
from wasserspiele.play.services import Sources
from wasserspiele.play.visitors import hashed

ADDRESS = "https://files.test/spiele/"
_NUMBERS = count()


class SlowStorage(DictStorage):
    """Lets other tasks run at each call, as IndexedDB does."""

    async def get(self, key):
        await asyncio.sleep(0)
        return await super().get(key)

    async def commit(self, expected, written):
        await asyncio.sleep(0)
        return await super().commit(expected, written)


class AppTab:
    def __init__(self, storage=None, server="", beside=None):
        self.storage = beside.storage if beside else storage or SlowStorage()
        self.tabs = beside.tabs if beside else []
        self.tabs.append(self)
        self.news = asyncio.Queue()
        sources = Sources(lambda: next(_NUMBERS), lambda: hashed("secret"), lambda: f"token{next(_NUMBERS)}")
        self.host = DeviceHost(self.storage, self, self, "/app", App(server, ADDRESS), sources)

    def tell_page(self, news):
        self.news.put_nowait(news and json.loads(news))

    def tell_tabs(self, table_id):
        for tab in self.tabs:
            if tab is not self:
                tab.host.changed_elsewhere(table_id)

    async def run(self, job, kind, deadline):
        return jobs.answer(job)

    async def page(self, address, lang="en"):
        response = await self.host.answer("GET", address, b"", lang, as_page=True)
        return response.status, response.body.decode()

    async def ask(self, address, body=None):
        method = "GET" if body is None else "POST"
        response = await self.host.answer(method, address, json.dumps(body).encode(), "en", as_page=False)
        return response.status, json.loads(response.body)

    async def start(self, game, *kinds):
        """The id of a new table."""
        entered = {"seats": [{"kind": kind} for kind in kinds], "answers": {"players": len(kinds)}}
        _, answer = await self.ask(f"/ui/forms/{game}/tables", entered)
        return answer["path"].removeprefix("/tables/")

    async def table(self, table_id):
        return await self.host.tables.keeper.table(table_id)

    async def send(self, table_id, verb, **fields):
        command = {"verb": verb, "id": f"command-{next(_NUMBERS):024}", **fields}
        return await self.ask(f"/ui/tables/{table_id}/commands?since=0", command)

    async def move(self, table_id, choice=0):
        table = await self.table(table_id)
        return await self.send(table_id, "act", version=table.version, action=table.legal_actions[choice])
