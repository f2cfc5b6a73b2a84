"""Sailing the voyage, and beating the opponents, through the pages' routes."""

import json
import re

import pytest

from tests.support.family import SHORT_SEA, Family
from tests.support.memory import MemoryKeeper
from tests.support.servers import SAMPLES
from tests.support.tables import GUEST, STRANGER, THIRD, refused
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import GAMES
from wasserspiele.play.bot_moves import think
from wasserspiele.play.commands import Claim, Resign, TakeBack
from wasserspiele.play.logbook.finished import ListedSeat, Listing
from wasserspiele.play.voyage import goals, stars_of, stops_of

pytestmark = pytest.mark.anyio

SEA = GAMES["meeresart"]
MAP = "/games/meeresart/voyage"
RING = SEA.voyage.legs[0]


@pytest.fixture
def home():
    return Family(MemoryKeeper())


async def sail(family, leg, *kinds):
    answer = await family.ask(f"/ui/voyages/meeresart/{leg}/tables", {"seats": [{"kind": kind} for kind in kinds]})
    return json.loads(answer)["path"].removeprefix("/tables/")


async def stops(family):
    await family.ask(MAP)
    return await stops_of(family.tables.progress(family.who), SEA)


def leading_link(page):
    return re.search(r'class="button primary[^"]*" href="([^"]+)"', page)[1]


@pytest.mark.slow
async def test_each_ending_leads_to_the_next_sea_until_all_twenty_are_sailed(home):
    address, sailed = leading_link(await home.ask(MAP)), []
    while address != MAP:
        assert "Set sail" in await home.ask(address)
        sailed.append(address.removeprefix(f"{MAP}/"))
        table = await home.play(await sail(home, sailed[-1], "human", *["level6"] * (len(sailed) % 2)))
        ending = await home.ask(f"/ui/tables/{table}/ending")
        address = leading_link(ending)
        assert "Next up" not in ending
    assert sailed == [leg.key for leg in SEA.voyage.legs]
    assert "the last sea" in ending
    assert "Du hast alle Meere befahren" in await home.ask(MAP, lang="de")


async def test_a_sea_that_is_not_reached_can_be_printed_but_not_sailed(home):
    assert "Set sail" not in await home.ask(f"{MAP}/fish")
    start = SEA.from_position(json.loads(await home.ask("/ui/voyages/meeresart/fish/start?players=3")))
    assert (start.players, SEA.voyage.leg_of(start).key) == (3, "fish")
    with refused("leg_closed"):
        await sail(home, "fish", "human")


@pytest.mark.parametrize(("kinds", "cause"), [(["level8"], "somebody at this screen"), (["human"] * 6, "1 to 5")])
async def test_a_crew_that_cannot_sail_is_told_why(home, kinds, cause):
    with pytest.raises(InvalidInput, match=cause):
        await sail(home, "ring", *kinds)


@pytest.mark.parametrize("address", [f"{MAP}/atlantis", "/games/entengruetze/voyage", "/games/meeresart/opponents"])
async def test_what_a_game_does_not_have_is_not_found(home, address):
    with refused("not_found"):
        await home.ask(address)


@pytest.mark.parametrize(
    ("goal", "beyond", "helps", "stars"),
    [(0, 1, [], 1), (0, 0, [], 2), (1, 1, [], 2), (1, 0, [], 3), (1, 0, ["hints"], 2), (0, 1, ["takebacks"], 1)],
)
def test_stars_go_by_the_goals_and_the_third_needs_a_game_without_help(goal, beyond, helps, stars):
    seats = [ListedSeat(kind="human", look="red", won=True, help=helps)]
    length = goals(SEA, RING, 1)[goal].length + beyond
    listing = Listing(game=SEA.name, table="", ended_ms=0, seconds=0, length=length, set_up="", seats=seats, mine=[0])
    assert stars_of(SEA, RING, listing) == stars


async def test_the_map_and_the_seas_page_lead_back_to_an_unfinished_game(home):
    table = await home.play(await sail(home, "ring", "human"), 3)
    assert leading_link(await home.ask(MAP)) == leading_link(await home.ask(f"{MAP}/ring")) == f"/tables/{table}"
    assert f'href="{MAP}/ring"' in await home.ask(f"/tables/{table}")


async def test_rematches_count_and_the_best_result_stays(home):
    tables = [await home.play(await sail(home, "ring", "human"))]
    for _ in range(4):
        tables.append(await home.play((await home.tables.rematch(tables[-1], home.who)).id))
    turns = [(await home.keeper.table(table)).state.turns for table in tables]
    ring, heart, fish, *_ = await stops(home)
    assert min(turns) < max(turns)
    assert (ring.result.fewest(1), ring.result.fewest(2), heart.is_open, fish.is_open) == (
        min(turns),
        None,
        True,
        False,
    )


async def test_a_guest_gets_the_stars_too_and_a_spectator_none(home):
    table, guest, spectator = await sail(home, "ring", "human", "open"), home.on(GUEST), home.on(STRANGER)
    await guest.send(table, Claim(key=(await home.keeper.table(table)).invitation))
    await home.play(table)
    assert "stars" not in await spectator.ask(f"/ui/tables/{table}/ending")
    assert [(await stops(each))[1].is_open for each in (home, guest, spectator)] == [True, True, False]


async def test_stars_outlive_their_table_and_travel_in_the_one_file(home):
    table = await home.play(await sail(home, "ring", "human"))
    before, away = await stops(home), Family(MemoryKeeper(), THIRD, seed="away")
    await home.tables.delete(table, home.who)
    await away.restore(await home.save())
    assert before[0].result.stars
    assert await stops(home) == await stops(away) == before


async def test_released_results_are_read(home):
    for kind, key, text in json.loads((SAMPLES / "voyage-1.json").read_bytes())["documents"]:
        home.keeper.texts[home.who.device][kind, key] = text
    assert "with a crew of this size: 14 turns" in await home.ask(f"{MAP}/ring")
    assert "21 turns, with help" in await home.ask("/ui/days/2027-01-31")


async def test_another_sea_earns_no_stars(home):
    table = await home.finish("Mia", **SHORT_SEA)
    assert "stars" not in await home.ask(f"/ui/tables/{table}/ending")
    assert not (await stops(home))[1].is_open


async def test_the_opponents_show_wins_and_tries_and_an_unfinished_duel(home):
    async def card(number):
        return (await home.ask("/games/entengruetze/opponents")).split("<li ")[number]

    def first_action(table):
        return table.legal_actions[0]

    assert "card next" in await card(1)
    await home.send(await home.begin("Mia", "level5"), Resign(seat=0))
    won = await home.play(await home.begin("Mia", "level3"), 1, first_action)
    await home.send(won, TakeBack(version=(await home.keeper.table(won)).version))
    assert f"/tables/{won}" in await card(3)
    await home.play(won, choose=lambda table: first_action(table) if table.bot_due else think(table.state, "easy", 1))
    assert "Beaten with help: 1 of 1 game" in await card(3)
    assert "card next" in await card(4)
    assert "1 try so far" in await card(5)
