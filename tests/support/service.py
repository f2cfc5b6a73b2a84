"""The tables' service in the test's own process."""

import asyncio
from contextlib import asynccontextmanager, closing, contextmanager

import pytest

from tests.support.api import BEFORE_A_MEAL
from tests.support.servers import PATIENCE
from wasserspiele.play.founding import Plan, SeatPlan
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Refused
from wasserspiele.play.visitors import Visitor, hashed
from wasserspiele.server.service import Tables
from wasserspiele.server.store.store import Store

HOST, GUEST, THIRD, STRANGER = (Visitor(hashed(name)) for name in ("host", "guest", "third", "stranger"))


@asynccontextmanager
async def service(db, **limits):
    with closing(Store(str(db))) as store:
        async with Tables(store, Limits(**limits), workers=0) as tables:
            yield tables


def beside(db, work):
    """Use a database from here, whether or not a server does too."""

    async def run():
        async with service(db) as tables:
            return await work(tables)

    return asyncio.run(run())


def plan(*kinds, **more):
    """By default Entengrütze, one step before a meal."""
    more = more if "game" in more else {"game": "entengruetze", "start": BEFORE_A_MEAL, **more}
    return Plan(seats=[SeatPlan(kind=kind) for kind in kinds], **more)


async def with_guests(tables, *guests, **more):
    seen = await tables.create(HOST, plan("human", *["open"] * len(guests), **more))
    for guest in guests:
        await tables.claim(seen.id, guest, seen.invitation)
    return seen.id


async def play(tables, table_id, who, *actions):
    for action in actions:
        await tables.act(table_id, who, (await tables.table(table_id)).version, action)
    return await tables.snapshot(table_id, who)


async def until(watch, wanted):
    async with asyncio.timeout(PATIENCE):
        while not wanted(seen := watch.snapshot()):
            await watch.changed()
    return seen


@contextmanager
def refused(code):
    with pytest.raises(Refused) as caught:
        yield
    assert caught.value.code == code
