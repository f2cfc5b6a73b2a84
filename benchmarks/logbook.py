"""What the logbook's pages cost with 10,000 games, beside 20: `python -m benchmarks.logbook [server] [app [FOLDER]]`.

Twenty games are played, and copied under other times and names. The app runs in Chromium, with its real storage.
FOLDER is an app that has been built already. Processor time counts all processes of the server, or of the browser.
"""

import asyncio
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from statistics import median

import psutil

from tests.support.browsers import chromium, new_device
from tests.support.family import Family
from tests.support.framed import FramedPage
from tests.support.memory import MemoryKeeper
from tests.support.servers import Server, client
from tests.support.sites import FileHost, build_seeded
from tests.support.storage import DictStorage
from wasserspiele.device.host import THIS_DEVICE
from wasserspiele.device.keeper import DeviceKeeper
from wasserspiele.play.log import Change
from wasserspiele.play.logbook.finished import FinishedGame
from wasserspiele.play.table import Table
from wasserspiele.play.visitors import hashed
from wasserspiele.server.store.keeper import SqlKeeper
from wasserspiele.server.store.store import Store

FEW, MANY = 20, 10_000
REPEATS = 5
TOKEN = "t" * 22
NAMES = ("Ada", "Ben", "Cem", "Dana", "Emil")

Ask = Callable[[str, object], str]
"""A GET or, with a body that is not None, a POST."""
Played = list[tuple[Table, FinishedGame]]

_STORE = """async (texts) => {
    const opening = indexedDB.open(`wasserspiele ${location.pathname.replace(/[^/]*$/, "")}`);
    const database = await new Promise((resolve) => (opening.onsuccess = () => resolve(opening.result)));
    const writing = database.transaction("texts", "readwrite");
    for (const [key, text] of JSON.parse(texts)) writing.objectStore("texts").put(text, key);
    await new Promise((resolve) => (writing.oncomplete = resolve));
    database.close();
}"""


async def play(device: str) -> Played:
    family = Family(MemoryKeeper(), device)
    for number in range(FEW // 2):
        await family.finish("Ada", f"level{1 + number % 8}", game="entengruetze")
        await family.finish("Ada", "Ben", game="meeresart", options={"swimmers": 1 + number})
    await family.standings()
    games = (await family.logbook.progress.all(FinishedGame)).values()
    return [(await family.keeper.table(game.listing.table), game) for game in games]


async def fill(family: Family, played: Played, count: int, tables: int) -> None:
    """The first `tables` of the games keep their tables, without their logs."""
    for first in range(0, count, 500):
        games, kept = {}, []
        for number in range(first, min(first + 500, count)):
            table, game = played[number % FEW]
            seats = [game.listing.seats[0].model_copy(update={"name": NAMES[number % 5]}), *game.listing.seats[1:]]
            changes = {"ended_ms": game.listing.ended_ms - 3_600_000 * number, "seats": seats, "table": f"t{number}"}
            games[f"t{number}.00000000"] = game.model_copy(update={"listing": game.listing.model_copy(update=changes)})
            kept += [Change(replace(table, id=f"t{number}"))] if number < tables else []
        await family.logbook.add(games)
        await asyncio.gather(*map(family.keeper.add, kept))


@contextmanager
def on_a_server(played: Played, count: int, folder: Path) -> Iterator[Ask]:
    with closing(Store(str(folder / f"{count}.sqlite"))) as store:
        asyncio.run(fill(Family(SqlKeeper(store, time.time), hashed(TOKEN)), played, count, count))
    with Server(folder, db=store.place) as server, client(server.url) as http:
        headers = {"Cookie": f"wasserspiele_visitor={TOKEN}"}

        def ask(path: str, body: object) -> str:
            answer = http.request("GET" if body is None else "POST", path, json=body, headers=headers)
            return str(answer.raise_for_status().text)

        yield ask


@contextmanager
def in_the_app(played: Played, count: int, folder: Path) -> Iterator[Ask]:
    storage = DictStorage()
    asyncio.run(fill(Family(DeviceKeeper(storage), THIS_DEVICE.device), played, count, FEW))
    with FileHost(folder) as files, chromium() as browser:
        page = FramedPage(new_device(browser, files.url, service_workers="block"))
        page.shell.set_default_timeout(600_000)
        page.shell.goto(files.url)
        page.ask("GET", "/")
        texts = list(storage.texts.items())
        for first in range(0, len(texts), 2000):
            page.shell.evaluate(_STORE, json.dumps(texts[first : first + 2000]))

        def ask(path: str, body: object) -> str:
            answer = page.ask("GET", path) if body is None else page.ask("POST", path, json.dumps(body))
            assert answer.ok, answer.text()
            return str(answer.text())

        yield ask


def processor_seconds() -> float:
    seconds = 0.0
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            seconds += sum(process.cpu_times()[:2])
    return seconds


def measure(ask: Ask, count: int) -> None:
    def timed(
        what: str, work: Callable[[], object], before: Callable[[], object] = lambda: None, n: int = REPEATS
    ) -> None:
        costs = []
        for _ in range(n):
            before()
            began, used = time.perf_counter(), processor_seconds()
            work()
            costs.append((time.perf_counter() - began, processor_seconds() - used))
        clock, processor = (1000 * median(each) for each in zip(*costs, strict=True))
        print(f"  {what}: {clock:.0f} ms, {processor:.0f} ms of processor time", flush=True)

    ended: list[str] = []
    deleted = iter(range(count))

    def resign() -> None:
        path = json.loads(ask("/ui/forms/entengruetze/tables", {"seats": [{"kind": "human"}] * 2}))["path"]
        ask(f"/ui{path}/commands?since=0", {"verb": "resign", "seat": 0})
        ended.append(f"/ui{path}/ending")

    def save() -> None:
        after = ""
        while after is not None:
            after = json.loads(ask("/ui/backup/part", {"after": after}))["after"]

    assert f"<b>{count:,}</b>" in ask("/logbook", None)
    timed("start page", lambda: ask("/", None))
    timed("logbook", lambda: ask("/logbook", None))
    timed("twenty games of one name", lambda: ask("/logbook/games?name=emil", None))
    timed("a game's ending, which enters it", lambda: ask(ended[-1], None), resign)
    timed(
        "logbook after a game was deleted",
        lambda: ask("/logbook", None),
        lambda: ask(f"/ui/logbook/games/t{next(deleted)}.00000000/delete", {}),
        n=3,
    )
    timed("saving the one file", save, n=1)


def main() -> None:
    hosts = [each for each in ("server", "app") if each in sys.argv] or ["server", "app"]
    built = next((Path(each) for each in sys.argv[1:] if Path(each, "index.html").exists()), None)
    with tempfile.TemporaryDirectory() as scratch:
        for host in hosts:
            folder = Path(scratch, host)
            folder.mkdir()
            if host == "app" and not built:
                build_seeded(folder)
            played = asyncio.run(play(THIS_DEVICE.device if host == "app" else hashed(TOKEN)))
            for count in (FEW, MANY):
                print(f"{host}, {count} games")
                opened = (
                    in_the_app(played, count, built or folder) if host == "app" else on_a_server(played, count, folder)
                )
                with opened as ask:
                    measure(ask, count)


if __name__ == "__main__":
    main()
