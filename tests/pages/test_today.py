"""Today's challenge, through the pages' routes."""

import json
import re
from datetime import date, timedelta
from html import unescape

import pytest

from tests.support.family import SHORT_SEA, Family
from tests.support.memory import MemoryKeeper
from tests.support.servers import SAMPLES
from tests.support.tables import GUEST, THIRD
from wasserspiele.core.days import secret_of_day
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import GAMES
from wasserspiele.games.replay import replay
from wasserspiele.play.challenge import puzzle_of_day
from wasserspiele.play.commands import TakeBack
from wasserspiele.play.documents import PuzzleResult
from wasserspiele.play.logbook.finished import set_up_of
from wasserspiele.play.puzzle_results import result_key

pytestmark = pytest.mark.anyio

DAY = date(2027, 1, 31)
POND, SEA = GAMES["entengruetze"], GAMES["meeresart"]


@pytest.fixture
def home():
    return Family(MemoryKeeper())


async def begin(family, day=DAY):
    return json.loads(await family.ask(f"/ui/days/{day}/meeresart/tables", {}))["path"].removeprefix("/tables/")


async def shared(family, lang="en"):
    found = re.search(r'id="shared">(.*?)<', await family.ask(f"/ui/days/{DAY}", lang=lang), re.DOTALL)
    return found and unescape(found[1]).splitlines()


def test_a_date_has_the_same_challenge_in_every_release():
    for text, released in json.loads((SAMPLES / "days-1.json").read_bytes()).items():
        day = date.fromisoformat(text)
        puzzles = [puzzle_of_day(game, day).id for game in (POND, SEA)]
        assert [*puzzles, set_up_of(SEA.voyage.start_of_day(day)), secret_of_day(text)[:12]] == released


@pytest.mark.parametrize("game", [POND, SEA], ids=lambda game: game.name)
def test_no_puzzle_comes_twice_in_a_hundred_days(game):
    assert len({puzzle_of_day(game, DAY + timedelta(days)).id for days in range(100)}) == 100


async def test_everybody_gets_the_same_dice_on_a_day_and_others_on_the_next(home):
    away = Family(MemoryKeeper(), THIRD, seed="away")
    games = (home, DAY), (away, DAY), (home, DAY + timedelta(1))
    here, there, later = [await each.tables.record(await each.play(await begin(each, day))) for each, day in games]
    assert here == there
    assert here.dice.secret != later.dice.secret
    assert replay(here).verified == replay(here).rolls > 0


async def test_only_the_days_table_says_that_its_dice_are_public(home):
    table = await home.play(await begin(home))
    others = (await home.tables.rematch(table, home.who)).id, await home.finish("Mia", **SHORT_SEA)
    record = json.loads(await home.ask(f"/ui/tables/{table}/record"))
    assert record["dice"]["public"] is True
    assert "These dice are public" in await home.ask(f"/ui/tables/{table}/dice")
    assert "The dice were public" in await home.ask("/ui/records/open", record)
    for other in others:
        assert "public" not in await home.ask(f"/ui/tables/{other}/record")


async def test_a_device_has_one_table_a_day_and_is_led_back_to_it(home):
    table = await home.play(await begin(home), 3)
    assert await begin(home) == table != await begin(home.on(GUEST))
    assert f'href="/tables/{table}"' in await home.ask(f"/ui/days/{DAY}")
    assert f"/tables/{table}" not in await home.ask(f"/ui/days/{DAY + timedelta(1)}")
    await home.play(table)
    assert f'href="/today/{DAY}"' in await home.ask(f"/ui/tables/{table}/ending")


async def test_the_text_to_share_has_only_what_is_done_and_no_move(home):
    assert await shared(home) is None
    key = result_key(POND.name, puzzle_of_day(POND, DAY).id, str(DAY))
    await home.tables.progress(home.who).add((key, PuzzleResult(solved=True, mistakes=1)))
    table = await home.keeper.table(await home.play(await begin(home)))
    assert await shared(home) == [
        "wasserspiele, January 31, 2027",
        "✓ Entengrütze: the puzzle – solved in 2 tries",
        f"✓ #meeresart: {table.start.board.name.partition(',')[0]} – {table.state.turns} turns",
    ]
    assert (await shared(home, "de"))[1] == "✓ Entengrütze: das Rätsel – im 2. Versuch gelöst"


async def test_a_takeback_is_told_and_a_second_game_changes_nothing(home):
    table = await begin(home)
    while not (view := await home.tables.view(table, home.who)).can_take_back:
        await home.play(table, 1)
    await home.send(table, TakeBack(version=view.version))
    await home.play(table)
    first = await shared(home)
    await home.tables.delete(table, home.who)
    await home.play(await begin(home))
    assert first[1].endswith("turns, with help")
    assert await shared(home) == first


async def test_a_days_game_goes_on_with_its_dice_after_it_is_restored(home):
    away = Family(MemoryKeeper(), THIRD, seed="away")
    table = await home.play(await begin(home), 5)
    await away.restore(await home.save())
    await home.play(table)
    await away.play((await away.running())[0].id)
    assert await shared(away) == await shared(home) is not None


@pytest.mark.parametrize("text", ["2027-02-30", "20270131", "2027-W04-7", "tomorrow"])
async def test_what_is_no_date_is_refused(home, text):
    with pytest.raises(InvalidInput, match="must be a date such as"):
        await home.ask(f"/ui/days/{text}")
