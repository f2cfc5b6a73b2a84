"""Saving all of a device, and merging it into another."""

import json
import unicodedata
from copy import deepcopy
from dataclasses import replace

import pytest

from tests.support.api import BEFORE_A_MEAL
from tests.support.family import SHORT_SEA, Family
from tests.support.memory import MemoryKeeper
from tests.support.servers import SAMPLES
from tests.support.tables import GUEST, HOST, STRANGER, THIRD, refused
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import Act, Leave, OfferLink, Resign, TakeBack
from wasserspiele.play.documents import PuzzleResult

pytestmark = pytest.mark.anyio

POND = {"game": "entengruetze"}
SAMPLE = json.loads((SAMPLES / "backup-1.json").read_bytes())


@pytest.fixture
def home():
    return Family(MemoryKeeper())


@pytest.fixture
def away():
    return Family(MemoryKeeper(), THIRD, seed="away")


def last_action(table):
    return table.legal_actions[-1]


async def take_back(family, table_id):
    return await family.send(table_id, TakeBack(version=(await family.keeper.table(table_id)).version))


async def lines(family):
    return sorted([(await family.tables.record(table.id)).actions for table in await family.running()])


@pytest.mark.parametrize("own_dice", [False, True])
async def test_a_game_goes_on_elsewhere_with_its_dice_and_its_takebacks(home, keeper, own_dice):
    away = Family(keeper, THIRD, seed="away")
    table_id = await home.play(await home.begin("Mia", "easy", game="meeresart", own_dice=own_dice), 14)
    await take_back(home, table_id)
    await home.play(table_id, 5)
    await home.finish("Mia", **SHORT_SEA)
    file = await home.save()
    assert await away.restore(file) == {"tables": 1, "games": 1}
    assert await away.restore(file) == await home.restore(await away.save()) == {}
    assert await away.standings() == await home.standings()

    (copy,) = await away.running()
    for family, each in ((home, table_id), (away, copy.id)):
        for _ in range(2):
            await take_back(family, each)
        await family.play(each, 12)
    assert await away.tables.record(copy.id) == await home.tables.record(table_id)


async def test_games_against_a_custom_bot_travel_to_a_host_that_does_not_offer_it(home, keeper):
    kind = "my_collection.of_bots:WithALongName"
    away = Family(keeper, THIRD, seed="away")
    table_id = await home.play(await home.begin("Mia", kind, **POND), 6)
    await home.finish("Mia", kind)
    assert await away.restore(await home.save()) == {"tables": 1, "games": 1}
    (copy,) = await away.running()
    record = await away.tables.record(copy.id)
    assert record == await home.tables.record(table_id)
    assert (record.seats[1].kind, record.seats[1].substitutes) == (kind, None)
    await away.play(copy.id, 4)

    offering = replace(away.tables, custom_bots=(kind,))
    kinds = [(await tables.play_on(away.who, record)).seats[1].kind for tables in (away.tables, offering)]
    assert kinds == ["human", kind]


async def test_the_copy_that_has_got_further_replaces_the_other_on_any_keeper(home, keeper):
    away = Family(keeper, THIRD, seed="away")
    table_id = await home.play(await home.begin("Mia", "Ben", game="entengruetze", start=BEFORE_A_MEAL), 2)
    earlier = await home.save()
    await away.restore(earlier)
    (copy,) = await away.running()
    await take_back(home, table_id)
    await home.play(table_id, 4, last_action)
    assert (await away.restore(await home.save()), await away.restore(earlier)) == ({"tables": 1}, {})
    assert [table.id for table in await away.running()] == [copy.id]
    await take_back(away, copy.id)
    await take_back(home, table_id)
    assert await away.tables.record(copy.id) == await home.tables.record(table_id)


async def test_a_game_that_went_on_in_both_places_is_kept_both_ways_and_no_more(home, away):
    table_id = await home.play(await home.begin("Mia", "Ben", **POND), 2)
    await away.restore(await home.save())
    (copy,) = await away.running()
    await home.play(table_id, 2)
    await away.play(copy.id, 3, last_action)
    both = sorted(await lines(home) + await lines(away))
    assert await home.restore(await away.save()) == await away.restore(await home.save()) == {"tables": 1, "parted": 1}
    assert await home.restore(await away.save()) == {}
    assert await lines(home) == await lines(away) == both
    await away.play(copy.id, 1)
    assert await home.restore(await away.save()) == {"tables": 1}
    assert await lines(home) == await lines(away)


async def test_a_game_that_was_finished_in_one_place_runs_in_neither(home, away):
    table_id = await home.play(await home.begin("Mia", "Ben", game="entengruetze", options={"goal": 20}), 3)
    earlier = await home.save()
    await away.restore(earlier)
    await take_back(home, table_id)
    await home.play(table_id, 1, last_action)
    await home.play(table_id)
    assert await away.restore(await home.save()) == {"games": 1}
    assert await away.restore(earlier) == await home.restore(earlier) == {}
    assert await away.running() == await home.running() == []


async def test_a_game_that_ended_alike_in_both_places_counts_once(home, away):
    table_id = await home.begin("Mia", "easy")
    await away.restore(await home.save())
    await home.play(table_id)
    await away.play((await away.running())[0].id)
    await home.standings()
    assert await home.restore(await away.save()) == {}
    assert (await home.standings()).everyone.games == 1


async def test_other_progress_is_merged(home, away):
    await home.logbook.progress.add(("one", PuzzleResult(solved=True, at=5)), ("two", PuzzleResult(help=1)))
    await away.logbook.progress.add(("one", PuzzleResult(at=9)))
    assert [await away.restore(await home.save()) for _ in range(2)] == [{"documents": 2}, {}]
    merged = {"one": PuzzleResult(solved=True, at=9), "two": PuzzleResult(help=1)}
    assert await away.logbook.progress.all(PuzzleResult) == merged


async def test_what_was_deleted_comes_back(home):
    await home.finish("Mia", "easy")
    table_id = await home.begin("Mia", "easy")
    file = await home.save()
    await home.tables.delete(table_id, home.who)
    await home.ask("/ui/logbook/delete", {})
    assert await home.restore(file) == {"tables": 1, "games": 1}


async def test_the_files_of_two_players_of_one_game_add_up(home, away):
    await home.play(await home.invite(await home.begin("Mia", "open"), GUEST))
    for family in (home, home.on(GUEST)):
        await away.restore(await family.save())
    standings = await away.standings()
    assert (standings.everyone.games, set(standings.names)) == (1, {"mia", "ben"})


@pytest.mark.parametrize("device", [HOST, GUEST])
async def test_a_shared_table_gives_away_no_dice_and_no_key_and_is_never_taken_over(home, device):
    table_id = await home.play(await home.invite(await home.begin("Mia", "open", game="meeresart"), GUEST), 6)
    await home.send(table_id, OfferLink(id="chosen by the page", seat=0))
    table = await home.keeper.table(table_id)
    file = await home.on(device).save()
    secrets = [table.secret, table.invitation, HOST, GUEST, table.links[0].key, *table.receipts]
    assert [each for each in secrets if each in json.dumps(file)] == []
    assert await home.on(device).restore(file) == {}

    stranger = home.on(STRANGER)
    await stranger.restore(file)
    (copy,) = await stranger.running()
    assert (copy.state, copy.members, copy.secret != table.secret) == (table.state, {STRANGER}, True)
    await stranger.play(copy.id, 3)
    assert await home.on(device).restore(await stranger.save()) == {"tables": 1, "parted": 1}
    assert await home.keeper.table(table_id) == table
    assert replay(await stranger.tables.record(await stranger.play(copy.id))).verified


@pytest.mark.parametrize("is_restored", [False, True])
async def test_a_saved_table_gets_new_dice_once_it_is_opened_to_others(home, keeper, is_restored):
    away = Family(keeper, THIRD, seed="away")
    maker = home if is_restored else away
    await maker.play(await maker.begin("Mia", "Ben", **SHORT_SEA), 1)
    file = await maker.save()
    await away.restore(file)
    (table,) = await away.running()
    assert [each["secret"] for each in file["tables"].values()] == [table.secret]
    await away.send(table.id, Leave(seat=1))
    await away.play(await away.invite(table.id, GUEST))
    record = await away.tables.record(table.id)
    assert record.dice.secret != table.secret
    assert replay(record).verified


async def test_games_that_a_full_logbook_does_not_take_are_saved_all_the_same(away):
    home = Family(MemoryKeeper(), progress_bytes=100)
    await home.send(await home.begin("Mia", "Ben"), Resign(seat=1))
    await away.restore(await home.save())
    assert (await away.standings()).names["mia"].wins == 1


async def test_a_file_of_many_parts_has_everything(home, away):
    for _ in range(51):
        await home.begin("Mia", "Ben")
    await home.send(await home.begin("Mia", "Ben"), Resign(seat=1))
    (game,) = (await home.save())["progress"]["games"].values()
    await home.restore({"backup": 1, "progress": {"games": {f"table-{n}.00000000": game for n in range(260)}}})
    assert await away.restore(await home.save()) == {"tables": 51, "games": 261}


async def test_the_sample_is_restored_and_its_games_go_on(away):
    assert (await away.restore(SAMPLE)).items() >= {"tables": 3, "games": 3}.items()
    standings = await away.standings()
    assert (set(standings.names), standings.everyone.wins) == ({"mia", "jörg"}, 3)
    for table in await away.running():
        await away.send(table.id, Act(version=table.version, action=table.legal_actions[0]))


async def test_the_sample_may_be_saved_again_in_another_form(away):
    text = unicodedata.normalize("NFD", json.dumps(SAMPLE, ensure_ascii=False, indent=1))
    assert json.loads(await away.ask("/ui/backup/open", text.encode("utf-16"))) == SAMPLE


def changed(path, value):
    file = inner = deepcopy(SAMPLE)
    *outer, last = path
    for key in outer:
        inner = inner[key]
    inner[last] = value
    return file


TABLE = ("tables", next(iter(SAMPLE["tables"])))
GAME = ("progress", "games", next(iter(SAMPLE["progress"]["games"])))


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ([], "no backup"),
        (json.loads((SAMPLES / "record-pond-finished.json").read_bytes()), "record of one game"),
        (changed(["backup"], 2), "reads format 1"),
        (changed(["progress", "medals"], {}), "medals"),
        (changed([*TABLE, "log", 0, 0], "a1-h8"), r"log\[0\].*a1-h8"),
        (changed([*TABLE, "secret"], "0" * 64), "the secret gives"),
        (changed([*TABLE, "rules"], 9), "version 9 of the rules"),
        (changed([*TABLE, "setup", "people", 0, "name"], "a\0b"), r"people\[0\].name"),
        (changed([*GAME, "record", "actions", 0], "pass"), r"record.actions\[0\]"),
        (changed([*GAME, "listing", "mine"], [7]), r"mine\[0\]"),
    ],
)
async def test_a_bad_file_names_the_cause_and_changes_nothing(away, file, cause):
    with pytest.raises(InvalidInput, match=cause):
        await away.restore(file)
    assert await away.save() == {"backup": 1, "tables": {}, "progress": {}}


async def test_a_file_beyond_a_hosts_limits_is_refused():
    with refused("too_many_actions"):
        await Family(MemoryKeeper(), actions_per_table=3).restore(SAMPLE)
    with pytest.raises(InvalidInput, match="limit of 1 kB"):
        await Family(MemoryKeeper(), document_bytes=1000).restore(SAMPLE)
