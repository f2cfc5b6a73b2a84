"""The server's services in the test's own process."""

import asyncio
from contextlib import asynccontextmanager, closing

from tests.support import tables
from tests.support.seeded_server import SECRET
from tests.support.servers import PATIENCE
from tests.support.tables import plan
from wasserspiele.play.commands import Act, Claim
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Sources
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.hosting import hosting
from wasserspiele.server.store.store import Store

HOST, GUEST, THIRD, STRANGER = map(Visitor, (tables.HOST, tables.GUEST, tables.THIRD, tables.STRANGER))


@asynccontextmanager
async def service(db, limits=None, **sources):
    with closing(Store(str(db))) as store:
        async with hosting(store, limits or Limits(), 0, Sources(**{"new_secret": lambda: SECRET, **sources})) as host:
            yield host


def beside(db, work):
    """Use a database's tables from here, whether or not a server does too."""

    async def run():
        async with service(db) as host:
            return await work(host.tables)

    return asyncio.run(run())


async def with_guests(tables, *guests, **more):
    view = await tables.create(HOST, plan("human", *["open"] * len(guests), **more))
    for guest in guests:
        await tables.send(view.id, guest, Claim(key=view.invitation))
    return view.id


async def play(tables, table_id, who, *actions):
    view = await tables.view(table_id, who)
    for action in actions:
        view = await tables.send(table_id, who, Act(version=view.version, action=action))
    return view


async def until(watch, wanted):
    async with asyncio.timeout(PATIENCE):
        while not wanted(view := watch.view()):
            await watch.changed()
    return view
