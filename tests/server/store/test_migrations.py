"""Corners of older databases that the samples do not hold."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from tests.support.servers import SAMPLES
from tests.support.service import GUEST, HOST, THIRD, service
from tests.support.tables import refused
from wasserspiele.play.commands import FollowLink
from wasserspiele.play.visitors import hashed


@pytest.mark.anyio
async def test_links_and_stand_ins_of_revision_1_mean_what_they_meant(tmp_path):
    file = shutil.copy(SAMPLES / "tables-0001.sqlite", tmp_path / "db")
    table_id = json.loads((SAMPLES / "tables-0001.json").read_bytes())["takeback asked"]["view"]["id"]
    with closing(sqlite3.connect(file)) as db, db:
        setup = json.loads(db.execute("SELECT setup FROM tables WHERE id = ?", [table_id]).fetchone()[0])
        setup["seats"][0]["stand_in"] = "medium"
        setup["links"] = [
            {"giver": giver.device, "seat": 1, "key": hashed(key), "expires": 10}
            for giver, key in ((HOST, "from an earlier holder"), (GUEST, "from the holder"))
        ]
        db.execute("UPDATE tables SET setup = ? WHERE id = ?", [json.dumps(setup), table_id])
    async with service(file, clock=lambda: 0) as host:
        with refused("bad_link"):
            await host.tables.send(table_id, THIRD, FollowLink(key="from an earlier holder"))
        view = await host.tables.send(table_id, THIRD, FollowLink(key="from the holder"))
    assert [(seat.kind, seat.stand_in, seat.mine) for seat in view.seats] == [
        ("human", "medium", False),
        ("human", None, True),
    ]
