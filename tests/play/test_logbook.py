"""Entering, reading and deleting finished games."""

import csv
import json
import re

import pytest

from tests.support.family import SHORT_POND, SHORT_SEA, Family
from tests.support.memory import MemoryKeeper
from tests.support.tables import GUEST, STRANGER, refused
from wasserspiele.bots.advice import Advice
from wasserspiele.core.record import read_record
from wasserspiele.games.replay import replay
from wasserspiele.play.commands import HandToBot, NoteHint, Resign, SetHints, TakeBack
from wasserspiele.play.logbook.summary import Score, Summary

pytestmark = pytest.mark.anyio


@pytest.fixture
def family():
    return Family(MemoryKeeper())


async def resigned(family, *seats, loser=1):
    table_id = await family.begin(*seats)
    await family.send(table_id, Resign(seat=loser))
    return table_id


async def listed(family):
    await family.standings()
    return list((await family.logbook.listings(100)).values())


async def with_guest(family):
    return await family.invite(await family.begin("Mia", "open"), GUEST)


async def test_every_keeper_enters_a_game_once_and_deletes_it_with_its_table(keeper):
    family = Family(keeper)
    running, first = await family.begin("Mia", "easy"), await resigned(family, "Mia", "Ben")
    second = await family.finish("Mia", **SHORT_SEA)
    record = await family.tables.record(second)
    assert [each.table for each in await listed(family)] == [second, first]
    await family.send(first, SetHints(on=True))
    assert [each.table for each in await listed(family)] == [second, first]
    assert [view.id for view in await family.tables.mine(family.who, only="running")] == [running]

    latest, earlier = re.findall(r'data-delete="(.+?)"', await family.ask("/logbook"))
    assert json.loads(await family.ask(f"/ui/logbook/games/{latest}/record")) == record.data()
    for _ in range(2):
        await family.ask(f"/ui/logbook/games/{earlier}/delete", {})
    assert set((await family.standings()).names) == {"mia"}
    await resigned(family, "Mia", "Ben")
    while not json.loads(await family.ask("/ui/logbook/delete", {}))["done"]:
        pass
    assert ((await family.standings()).everyone.games, await listed(family)) == (0, [])
    assert [view.id for view in await family.tables.mine(family.who)] == [running]
    with refused("not_in_logbook"):
        await family.ask(f"/ui/logbook/games/{latest}/record")


async def test_each_name_at_a_screen_has_its_own_games(family):
    await resigned(family, "Mia", "Ben")
    await resigned(family, "MIA", "Cem", loser=0)
    await resigned(family, "human", "human")
    standings = await family.standings()
    counts = {each.name: (each.games, each.wins) for each in (*standings.names.values(),)}
    assert counts == {"MIA": (2, 1), "Ben": (1, 0), "Cem": (1, 1), "": (1, 1)}
    assert (standings.everyone.games, standings.everyone.wins) == (3, 3)
    assert re.findall(r"(\w+) won", await family.ask("/logbook/games?name=mia")) == ["Cem", "Mia"]


async def test_the_overview_tells_who_played_last_most_and_longest(family):
    await family.finish("Ada", "easy")
    for name in ("Ben", "Ben", "Cem"):
        await resigned(family, name, "easy", loser=0)
    rows = re.findall(r'<th scope="row">\s*(\w+)(.*?)</th>', await family.ask("/logbook"), re.DOTALL)
    told = {name: re.findall(r"played (\w+)", rest) for name, rest in rows}
    assert told == {"Cem": ["last"], "Ben": ["most"], "Ada": ["longest"]}


async def test_pages_of_games_leave_none_out_also_for_a_rare_name(family):
    for number in range(45):
        await resigned(family, f"Name{number}", "Rare" if number in (1, 44) else "Usual")
    assert "data-catching-up" in await family.ask("/logbook")
    assert json.loads(await family.ask("/ui/logbook/catch-up", {})) == {"done": False, "games": 40}
    for query, expected in (("", range(44, -1, -1)), ("?name=rare", (44, 1)), ("?name=usual", (*range(43, 1, -1), 0))):
        found, address = [], [f"/logbook/games{query}"]
        while address:
            page = await family.ask(address[0].replace("&amp;", "&"))
            found += re.findall(r"Name(\d+) won", page)
            address = re.findall(r'href="([^"]+after=[^"]+)">Earlier', page)
        assert found == [str(number) for number in expected]


async def test_wins_count_for_the_strongest_bot_and_tell_help_apart(family):
    won = {"game": "entengruetze", "start": {"options": {"goal": 10}, "markers": [9, 9]}}
    await family.finish("Mia", "easy", **won)
    await family.finish("Mia", "level2", game="entengruetze", options={"goal": [10, 200]})
    await resigned(family, "Mia", "strong", loser=0)
    await family.finish("easy", "easy")
    standing = (await family.standings()).everyone.at("entengruetze")
    assert (standing.against(2), standing.against(8), standing.games) == (Score(2, 2, 1), Score(1, 0, 0), 4)
    assert [each[1:] for each in standing.duels] == [(2, True), (2, True), (8, False)]


@pytest.mark.parametrize(("goal", "helped"), [([60, 57], []), ([60, 50], ["head_start"])])
async def test_a_fair_start_is_no_help(family, goal, helped):
    await family.finish("Mia", "Ben", game="entengruetze", options={"goal": goal})
    (listing,) = await listed(family)
    assert [seat.help for seat in listing.seats] == [[], helped]


async def test_help_is_marked_for_the_seat_that_had_it(family):
    table_id = await family.play(await family.begin("Mia", "Ben", "Cem", hints=True, **SHORT_POND), 1)
    await family.send(table_id, TakeBack(version=(await family.keeper.table(table_id)).version))
    view = await family.tables.view(await family.play(table_id, 1), family.who)
    family.tables.thinker.answer = [Advice(view.legal_actions[0], 0.5, "why", ())]
    await family.ask(f"/ui/tables/{table_id}/hint?version={view.version}", {})
    await family.send(table_id, HandToBot(seat=2))
    await family.play(table_id)
    (listing,) = await listed(family)
    assert [seat.help for seat in listing.seats] == [["takebacks"], ["hints"], ["bot"]]
    assert "with takebacks" in await family.ask("/logbook")


async def test_a_record_counts_only_if_somebody_plays_on_and_is_then_marked(family):
    record = await family.tables.record(await family.finish("Mia", "Ben"))
    await family.tables.play_on(family.who, record)
    await family.play((await family.tables.play_on(family.who, record, 5)).id)
    assert [each.help for each in await listed(family)] == [["record"], []]


async def test_a_last_move_that_is_taken_back_and_made_anew_leaves_one_game(family):
    start = {
        "options": {"goal": 10},
        "markers": [9, 0],
        "food": {"red": "c3", "green": "d4", "blue": "e5", "yellow": "f6"},
    }
    table_id = await family.finish("Mia", "Ben", game="entengruetze", start=start, own_dice=True)
    (first,) = await listed(family)
    await family.send(table_id, TakeBack(version=1))
    await family.play(table_id)
    assert (await family.standings()).everyone.games == 1
    assert ["takebacks" in each.help for each in (first, *await listed(family))] == [False, True]


async def test_a_shared_game_is_in_each_logbook_and_outlives_its_table(family):
    table_id = await family.play(await with_guest(family))
    await family.tables.delete(table_id, family.who)
    guest = family.on(GUEST)
    assert (await listed(family), await listed(family.on(STRANGER))) == ([], [])
    assert [each.mine for each in await listed(guest)] == [[1]]
    (key,) = re.findall(r'data-delete="(.+?)"', page := await guest.ask("/logbook"))
    assert table_id + '"' not in page
    assert replay(read_record(json.loads(await guest.ask(f"/ui/logbook/games/{key}/record")))).last.winners
    with refused("not_in_logbook"):
        await family.on(STRANGER).ask(f"/ui/logbook/games/{key}/record")


async def test_deleting_a_shared_game_leaves_it_to_the_others(family):
    table_id = await family.play(await with_guest(family))
    while not json.loads(await family.ask("/ui/logbook/delete", {}))["done"]:
        pass
    assert await listed(family) == []
    assert [each.table for each in await listed(family.on(GUEST))] == [table_id]
    assert (await family.tables.view(table_id, family.on(GUEST).who)).status == "over"


async def test_whoever_resigns_does_not_win_through_the_bot_that_plays_on(family):
    table_id = await family.begin("Mia", "Ben", "Cem", game="entengruetze", options={"goal": [10, 200, 200]})
    await family.send(table_id, Resign(seat=0))
    await family.play(table_id)
    assert (await family.standings()).everyone.wins == 0
    assert "A bot played it to the end" in await family.ask("/logbook")


async def test_a_team_sees_its_best_beside_the_par_and_is_led_to_another_sea(family):
    lagoon = {"game": "meeresart", "options": {"board": "lagoon"}}
    aided = await family.begin("Mia", "easy", **lagoon)
    await family.send(aided, NoteHint(seat=0))
    endings = {}
    for table_id in (aided, await family.begin("Mia", "easy", **lagoon), await family.begin("Mia", "easy", **lagoon)):
        await family.play(table_id)
        endings[(await family.keeper.table(table_id)).state.turns] = await family.ask(f"/ui/tables/{table_id}/ending")
    turns = list(endings)
    (rescues,) = (await family.standings()).everyone.at("meeresart").set_ups.values()
    assert (rescues.best.length, rescues.best_unaided.length) == (min(turns), min(turns[1:]))
    bests = [number > 0 and each == min(turns[: number + 1]) for number, each in enumerate(turns)]
    assert ["Your best result" in ending for ending in endings.values()] == bests
    assert "All aboard" in endings[turns[0]]
    assert "All aboard" not in endings[turns[2]]

    (key,) = re.findall(r'data-par="(.+?)"', await family.ask("/logbook"))
    family.tables.thinker.answer = {"level1": 31.0, "level8": 17.4}
    assert await family.ask(f"/ui/logbook/games/{key}/par") == "17"
    assert "<td>17</td>" in await family.ask("/logbook/set-ups/meeresart")

    assert "Next up: Open sea" in endings[turns[2]]
    (path,) = {await family.ask(f"/ui/tables/{aided}/next", {"id": "tap"}) for _ in range(2)}
    view = await family.tables.view(json.loads(path)["path"].removeprefix("/tables/"), family.who)
    assert (view.position["options"]["board"], view.seats[0].name, view.seats[1].kind) == ("open-sea", "Mia", "easy")


async def test_the_stored_summary_is_what_counting_all_games_again_gives(family):
    await family.standings()
    for seats, plan in ((["Mia", "easy"], SHORT_POND), (["Mia", "Ben"], SHORT_SEA)) * 3:
        await family.finish(*seats, **plan)
        kept = await family.standings()
    await family.logbook.progress.forget(Summary)
    assert await family.standings() == kept


async def test_a_full_logbook_says_so_and_stops_no_other_page():
    family = Family(MemoryKeeper(), progress_bytes=100)
    table_id = await family.finish("Mia", "easy")
    assert "has reached the limit" in await family.ask("/logbook")
    assert "data-play" in await family.ask("/")
    assert "Play again" in await family.ask(f"/ui/tables/{table_id}/ending")


async def test_a_game_that_is_too_long_to_keep_still_counts():
    family = Family(MemoryKeeper(), document_bytes=700)
    await family.finish("Mia", **SHORT_SEA)
    (key,) = re.findall(r'data-delete="(.+?)"', await family.ask("/logbook"))
    with refused("no_record"):
        await family.ask(f"/ui/logbook/games/{key}/record")


async def test_the_start_page_shows_a_trace_of_a_win(family):
    assert "trace" not in await family.ask("/")
    await resigned(family, "<b>Mia", "Ben")
    page = await family.ask("/")
    assert "1 win<" in page
    assert "&lt;b&gt;Mia won, just now" in page


@pytest.mark.parametrize(("lang", "delimiter"), [("en", ","), ("de", ";")])
async def test_the_export_has_a_line_for_each_game_and_no_formula(family, lang, delimiter):
    await resigned(family, "=1+1", 'Zoë; "Z"')
    await family.standings()
    lines = json.loads(await family.ask("/ui/logbook/table", lang=lang))["lines"]
    head, line = csv.reader(lines.splitlines(), delimiter=delimiter)
    assert (len(head), line[:3]) == (len(line), ["2023-11-14 22:13", "Entengrütze", '\'=1+1, Zoë; "Z"'])
