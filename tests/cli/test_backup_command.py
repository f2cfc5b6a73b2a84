import json
import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import update

from tests.support.api import ENDLESS, TO_AND_FRO, RemoteTable
from tests.support.servers import SAMPLES, Server, client, wait_for
from tests.support.service import GUEST, HOST, beside, play, service, until
from tests.support.tables import plan
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import AnswerTakeback, TakeBack
from wasserspiele.play.logbook.finished import key_at
from wasserspiele.server.api_models import public
from wasserspiele.server.store import schema
from wasserspiele.server.store.store import Store


def test_a_backup_made_during_play_is_whole_and_can_be_played_on(command, tmp_path, database):
    acknowledged, enough = [], threading.Event()

    def hurry(table):
        while not enough.is_set():
            version = len(acknowledged)
            acknowledged.append(table.send(version, TO_AND_FRO[version % 4]).raise_for_status())

    with Server(tmp_path, db=database) as server, client(server.url) as http, ThreadPoolExecutor() as pool:
        table = RemoteTable(http, start=ENDLESS)
        player = pool.submit(hurry, table)
        try:
            before = wait_for(lambda: len(acknowledged))
            done = command("backup", tmp_path / "copy.sqlite", "--db", database)
        finally:
            enough.set()
        player.result()
    assert done == (0, "The copy is complete.\n", "")
    assert (tmp_path / "copy.sqlite").stat().st_mode & 0o077 == 0

    async def play_on(tables):
        kept = await tables.view(table.id, HOST)
        assert kept.version >= before
        assert replay(await tables.record(table.id)).last == kept.state
        await play(tables, table.id, table.visitor, TO_AND_FRO[kept.version % 4])

    beside(tmp_path / "copy.sqlite", play_on)


def test_every_migration_has_a_sample():
    assert (SAMPLES / f"tables-{schema.REVISION}.sqlite").exists()


@pytest.mark.anyio
@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("tables-*.sqlite")), ids=lambda path: path.stem)
async def test_every_sample_database_is_restored_and_its_games_go_on(command, sample, database, tmp_path):
    expected = json.loads(sample.with_suffix(".json").read_bytes())
    ids = {name: table["view"]["id"] for name, table in expected.items()}
    backup = shutil.copy(sample, tmp_path / "read-only")
    backup.chmod(0o444)
    assert command("backup", database, "--db", backup).status == 0
    assert backup.read_bytes() == sample.read_bytes()
    async with service(database) as host:
        tables = host.tables
        for name in ids.keys() - {"bot due"}:
            table, record = await tables.view(ids[name], HOST), await tables.record(ids[name])
            assert public(table).model_dump().items() >= expected[name]["view"].items()
            assert (record.actions, replay(record).last) == (expected[name]["actions"], table.state)
            assert "seats" not in expected[name] or record.data()["seats"] == expected[name]["seats"]
        assert {view.id for view in await tables.mine(HOST)} == set(ids.values())

        eaten = await tables.view(ids["one screen"], HOST)
        await tables.send(eaten.id, HOST, TakeBack(version=eaten.version))
        assert (await play(tables, eaten.id, HOST, "a3-b3")).state == eaten.state
        await tables.send(ids["takeback asked"], GUEST, AnswerTakeback(entry=1, agree=True))
        assert (await tables.record(ids["takeback asked"])).actions == []
        async with host.rooms.watch(ids["bot due"], HOST.device) as watch:
            await until(watch, lambda view: view.my_turn)


def test_a_backup_overwrites_nothing(command, tmp_path, database):
    beside(database, lambda tables: tables.create(HOST, plan("human", "human")))
    source = shutil.copy(SAMPLES / "tables-0001.sqlite", tmp_path / "source")
    done = command("backup", database, "--db", source)
    assert (done.status, "already" in done.err) == (1, True)
    assert len(beside(database, lambda tables: tables.mine(HOST))) == 1


def test_a_backup_that_cannot_be_made_says_why_and_leaves_no_file(command, tmp_path):
    sound = (SAMPLES / "tables-0001.sqlite").read_bytes()
    (tmp_path / "sound").write_bytes(sound)
    (tmp_path / "torn").write_bytes(sound[: 3 * 4096] + b"\xff" * 4096 + sound[4 * 4096 :])
    with closing(sqlite3.connect(tmp_path / "foreign")) as foreign:
        foreign.execute("CREATE TABLE recipes (name)")
    for source, target, message in [
        ("missing", "copy", "missing does not exist"),
        ("torn", "copy", "torn is damaged"),
        ("foreign", "copy", "foreign belongs to another program"),
        ("sound", "nowhere/copy", "copy cannot be written"),
    ]:
        done = command("backup", tmp_path / target, "--db", tmp_path / source)
        assert (done.status, message in done.err) == (1, True), done.err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["foreign", "sound", "torn"]


def test_pruning_deletes_only_tables_that_have_rested_so_long(command, database):
    old, new = (beside(database, lambda tables: tables.create(HOST, plan("human", "human"))).id for _ in range(2))
    with closing(Store(database)) as store, store.engine.begin() as connection:
        connection.execute(update(schema.tables).filter_by(id=old).values(changed=time.time() - 31 * 86400))
    assert command("prune", "--days", 32, "--db", database).out == "0 tables were deleted.\n"
    assert command("prune", "--days", 30, "--db", database, "--dry-run").out == "1 table would be deleted.\n"
    assert command("prune", "--days", 30, "--db", database).out == "1 table was deleted.\n"
    assert [view.id for view in beside(database, lambda tables: tables.mine(HOST))] == [new]


@pytest.mark.parametrize(("revision", "games"), [("0001", 1), ("0003", 4)])
def test_finished_games_of_any_revision_are_in_the_logbook_after_pruning(command, database, tmp_path, revision, games):
    sample = shutil.copy(SAMPLES / f"tables-{revision}.sqlite", tmp_path / "sample")
    finished = json.loads((SAMPLES / f"tables-{revision}.json").read_bytes())["finished"]
    assert command("backup", database, "--db", sample).status == 0
    with closing(Store(database)) as store, store.engine.begin() as connection:
        connection.execute(update(schema.tables).values(changed=1e9))
    assert command("prune", "--days", 1, "--db", database).status == 0

    async def look(tables):
        logbook = tables.logbook(HOST)
        everyone = (await logbook.standings()).everyone
        assert (await tables.mine(HOST), everyone.games) == ([], games)
        assert "first-win" in everyone.at("entengruetze").achievements
        kept = [await logbook.game(key_at(place)) for place in await logbook.listings(9)]
        assert finished["actions"] in [each.record.actions for each in kept]

    beside(database, look)
