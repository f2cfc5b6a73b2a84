"""What the pages cost the server, and how long their moves take, with the traffic that their scripts make."""

import asyncio
import gc
import json
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import quantiles
from time import perf_counter

from benchmarks.server.probes import (
    Connection,
    Failed,
    Play,
    allow_connections,
    megabytes,
    milliseconds_per_action,
    processor_seconds,
    real_server,
    verdict,
)
from benchmarks.server.tables import LiveTable
from benchmarks.server.visitors import PageTable
from tests.support import matches, seas
from tests.support.api import ENDLESS, TO_AND_FRO
from tests.support.servers import Server
from wasserspiele.games import GAMES

MOST_PER_MOVE = 2
MOST_PER_LOAD = 6
QUIET_P99_MS = 100
BUSY_P99_MS = 250
PACE = 4.0

_TABLES = 25
_ROUNDS = 10
"""Of 100 moves each. That is 40 moves at each table, so that no game ends."""
_LOADS = 10
_LOADED_VERSION = 70
_LARGEST_SEA = {"board": seas.board(seas.grid(25, 10), range(26, 251)), "swimmers": 225, "figures": 5}
_LONGEST = 49_990


async def moves(folder: Path) -> bool:
    """The processor time of a move with two pages open, beside that of a move through /api."""
    met = True
    with real_server(folder, folder / "pages.sqlite") as paged, real_server(folder, folder / "api.sqlite") as plain:
        for game in GAMES:
            # Other games fill the caches first, as on a server that has run for a while.
            await _costs(paged, plain, game, range(_TABLES))
            page, watched, api = await _costs(paged, plain, game, range(_TABLES, 2 * _TABLES))
            print(f"A move of {game} through /api with two sockets: {watched:.2f} ms ({page / watched:.2f}×)")
            costs = f"{page:.2f} ms with two pages, {api:.2f} ms through /api with nobody watching"
            met &= verdict(f"A move of {game}: {costs} ({page / api:.2f}×, at most 2×)", page <= MOST_PER_MOVE * api)
    return met


async def _costs(paged: Server, plain: Server, game: str, seeds: range) -> list[float]:
    """A move's milliseconds with two pages, through /api with two sockets, and through /api alone."""
    to_paged, to_plain = await Connection.to(paged.port), await Connection.to(plain.port)
    tables = [await PageTable.at(to_paged, paged.port, game, seed) for seed in seeds]
    sides: list[tuple[Server, list[Play]]] = [(paged, [table.act for table in tables])]
    for port in (plain.port, None):
        others = [await LiveTable.at(to_plain, port, {"game": game}, seed) for seed in seeds]
        sides.append((plain, [partial(table.act, to_plain) for table in others]))
    costs = await milliseconds_per_action(sides, _ROUNDS)
    await asyncio.gather(*(table.close() for table in tables))
    return costs


async def loading(folder: Path) -> bool:
    """The processor time to load a table of the largest sea, beside one of the usual sea."""
    with real_server(folder, folder / "loading.sqlite") as server:
        connection = await Connection.to(server.port)
        tables = [await _played(connection, 2, {}), await _played(connection, 5, _LARGEST_SEA)]
        seconds: list[list[float]] = [[], []]
        for _ in range(1 + _LOADS):
            for spent, (table, token) in zip(seconds, tables, strict=True):
                before = processor_seconds(server.process.pid)
                await connection.browse(f"/tables/{table}", token=token)
                spent.append(processor_seconds(server.process.pid) - before)
    print(f"The first load, which draws the board: {seconds[0][0] * 1000:.0f} ms and {seconds[1][0] * 1000:.0f} ms")
    usual, largest = (sum(spent[1:]) * 1000 / _LOADS for spent in seconds)
    costs = f"{largest:.0f} ms for 250 fields, {usual:.0f} ms for the usual sea ({largest / usual:.1f}×, at most 6×)"
    return verdict(f"Loading a table: {costs}", largest <= MOST_PER_LOAD * usual)


async def _played(connection: Connection, players: int, options: dict[str, object]) -> tuple[str, str]:
    view = await connection.ask("/api/tables", {"game": "meeresart", "seats": ["human"] * players, "options": options})
    token, rng = view["token"], Random(0)
    while view["version"] < _LOADED_VERSION:
        view = await connection.act(view["id"], view["version"], rng.choice(view["legal_actions"]), token)
    return view["id"], token


async def crowd(folder: Path, tables: int, seconds: int, *, busy: bool) -> bool:
    """The time from sending a move until the other page has it. While `busy`, others ask for costly work."""
    allow_connections(6 * tables)
    with real_server(folder, folder / f"crowd-{busy}.sqlite", workers=2 * busy) as server:
        errands = await _errands(server) if busy else {}
        connection = await Connection.to(server.port)
        games = list(GAMES)
        played = [await PageTable.at(connection, server.port, games[n % len(games)], n) for n in range(tables)]
        before = processor_seconds(server.process.pid)
        await asyncio.sleep(PACE)
        idle = (processor_seconds(server.process.pid) - before) / PACE
        outcomes: Counter[str] = Counter()
        others = [
            asyncio.create_task(_keep_asking(server.port, name, errand, outcomes))
            for name, (errand, visitors) in errands.items()
            for _ in range(visitors)
        ]
        # This one process stands in for all browsers. Its pauses to collect garbage would count as the server's.
        gc.disable()
        began, before, rng = perf_counter(), processor_seconds(server.process.pid), Random(0)
        await asyncio.gather(*(_keep_pace(each, began + rng.random() * PACE, int(seconds / PACE)) for each in played))
        load = (processor_seconds(server.process.pid) - before) / (perf_counter() - began)
        gc.enable()
        for other in others:
            if other.done():
                other.result()
            other.cancel()
        memory = megabytes(server.process.pid)
        await asyncio.gather(*(each.close() for each in played))
    delays = [delay * 1000 for table in played for delay in table.delays]
    percentiles = quantiles(delays, n=100, method="inclusive")
    print(f"{tables} tables, {2 * tables} pages, {len(delays)} moves, {memory:.0f} MB")
    print(f"The server takes {load:.0%} of a core, and {idle:.0%} while nobody moves")
    if busy:
        print("Meanwhile:", ", ".join(f"{number} {what}" for what, number in sorted(outcomes.items())))
    most = BUSY_P99_MS if busy else QUIET_P99_MS
    times = f"p50 {percentiles[49]:.0f} ms, p99 {percentiles[98]:.0f} ms (at most {most}), longest {max(delays):.0f} ms"
    return verdict(f"Until the other page has a move: {times}", percentiles[98] <= most)


async def _keep_pace(table: PageTable, first: float, rounds: int) -> None:
    for number in range(rounds):
        await asyncio.sleep(first + number * PACE - perf_counter())
        await table.act()


Errand = Callable[[Connection], Awaitable[object]]


async def _errands(server: Server) -> dict[str, tuple[Errand, int]]:
    """Each kind of costly work, with the number of visitors who keep asking for it. Returns once the coach is warm."""
    actions = [TO_AND_FRO[number % len(TO_AND_FRO)] for number in range(_LONGEST)]
    longest = {"format": 1, "game": "entengruetze", "options": {}, "start": ENDLESS, "actions": actions}
    start = GAMES["entengruetze"].new({})
    whole_game = [action for _, action in matches.play(start, seed=0) if action]
    usual = {"format": 1, "game": "entengruetze", "options": {}, "actions": whole_game}
    sea = {"start": {"options": {"swimmers": 5}}}

    def post(path: str, body: object) -> Errand:
        data = json.dumps(body).encode()
        return lambda connection: connection.browse(path, data)

    warming = post("/ui/records/review", {"record": {**usual, "actions": whole_game[:5]}})
    while not await _succeeds(warming, await Connection.to(server.port)):
        await asyncio.sleep(1)
    return {
        "records": (post("/ui/records/open", longest), 7),
        "reviews": (post("/ui/records/review", {"record": usual}), 9),
        "longest reviews": (post("/ui/records/review", {"record": longest}), 1),
        "kits": (post("/ui/kits/meeresart.pdf", sea), 3),
    }


async def _keep_asking(port: int, name: str, errand: Errand, outcomes: Counter[str]) -> None:
    connection = await Connection.to(port)
    while True:
        outcomes[f"{name} {'done' if await _succeeds(errand, connection) else 'refused'}"] += 1
        await asyncio.sleep(2)


async def _succeeds(errand: Errand, connection: Connection) -> bool:
    try:
        await errand(connection)
    except Failed as failure:
        if failure.status == 503 or "too_long" in str(failure):
            return False
        raise
    return True
