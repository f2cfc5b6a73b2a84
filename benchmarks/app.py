"""The app's sizes, times and memory in Chromium, also with a slower processor: `python -m benchmarks.app`."""

import argparse
import gzip
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.sync_api import Browser, BrowserContext

from benchmarks.detached import detachable_chromium
from benchmarks.slowing import slowed
from tests.support.app import App
from tests.support.browsers import chromium, new_device
from tests.support.framed import FramedPage
from tests.support.playing import Table, click, easy_choice, settled
from tests.support.sites import SUBFOLDER, FileHost, build_seeded
from wasserspiele.device.site.python import standard_library
from wasserspiele.device.site.supplies import node_modules, usual_cache

GAMES = [("entengruetze", {"goal": 15}), ("meeresart", {"board": "lagoon", "swimmers": 1})] * 5
"""Short ones, so that a run takes minutes."""
REST_SECONDS = 45
"""Chromium collects a quiet page's garbage within this time."""

BARE_START = """([pyodide, stdLibURL]) => new Promise((resolve) => {
    const code = `import { loadPyodide } from "${pyodide}pyodide.mjs";
        (await loadPyodide({ stdLibURL: "${stdLibURL}" })).runPython("1");
        postMessage(0);`;
    const began = performance.now();
    const worker = new Worker(URL.createObjectURL(new Blob([code], { type: "text/javascript" })), { type: "module" });
    worker.onmessage = () => resolve(performance.now() - began);
})"""
COUNT_IN_A_WORKER = """() => new Promise((resolve) => {
    const code = `const began = performance.now();
        let sum = 1;
        for (let step = 0; step < 5e7; step++) sum = Math.imul(sum, 31) + step | 0;
        postMessage([performance.now() - began, sum]);`;
    new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => resolve(data[0]);
})"""
# The shell notes when a board was first drawn, when each move was, and when the last tap before that came.
WATCH = """if (window === top) {
    const seen = (window.seen = { board: 0, moves: [] });
    const watched = new WeakSet();
    const drawn = (note) => requestAnimationFrame(() => setTimeout(() => note(performance.now())));
    new MutationObserver(() => {
        const frame = document.querySelector('iframe[class=""]');
        const stage = frame?.contentDocument.querySelector(".stage");
        if (!stage || watched.has(stage)) return;
        watched.add(stage);
        drawn((now) => (seen.board ||= now));
        let tapped = 0;
        frame.contentWindow.addEventListener("pointerup", ({ timeStamp }) => {
            tapped = timeStamp + frame.contentWindow.performance.timeOrigin - performance.timeOrigin;
        }, true);
        let version = stage.dataset.version;
        new MutationObserver(() => {
            const since = tapped;
            if (stage.dataset.version === version) return;
            if (since && version) drawn((now) => seen.moves.push({ since, now }));
            version = stage.dataset.version;
            tapped = 0;
        }).observe(stage, { attributeFilter: ["data-version"] });
    }).observe(document, { subtree: true, attributeFilter: ["class"] });
}"""


def packed_size(files: Iterable[Path]) -> int:
    return sum(min(len(gzip.compress(content, 6)), len(content)) for content in map(Path.read_bytes, files))


def sizes(browser: Browser, files: Any, offline: list[str]) -> dict[str, str]:
    shell = new_device(browser, files.url)
    shell.route("**/pages.js", lambda route: None)
    shell.goto(files.url)
    page = FramedPage(shell)
    page.locator("[data-play]").first.wait_for()
    page.evaluate("document.fonts.ready")
    shell.wait_for_timeout(500)
    asked = {path.removeprefix(SUBFOLDER) or "index.html" for path in files.asked if path.startswith(SUBFOLDER)}
    start = [files.folder / name for name in asked]
    shell.context.close()
    whole = packed_size(files.folder / name for name in offline)
    unpacked = sum(path.stat().st_size for path in start)
    return {
        "start page, before Python (300 kB)": f"{packed_size(start) / 1e3:.0f} kB; {unpacked / 1e3:.0f} kB unpacked",
        "all that offline play needs (12 MB)": f"{whole / 1e6:.1f} MB",
    }


def click_and_keep_still(page: Any, action: str) -> None:
    """Playwright's own waiting describes the whole page at each try, which would hold up the move by 100 ms."""
    made = page.shell.evaluate("seen.moves.length")
    click(page, action)
    page.shell.wait_for_function("(made) => seen.moves.length > made", arg=made, polling=50)


def play(app: Any) -> dict[str, str]:
    """Ten games by clicks, the last of each kind against `strong`, and then the review of the last."""
    page, started = app.device(), list[str]()
    page.on("worker", lambda worker: started.append(worker.url))
    for number, (game, options) in enumerate(GAMES, 1):
        page.goto("/")
        table = Table(app, game, ["human", "strong" if number > len(GAMES) - 2 else "medium"], options=options)
        table.play_out(table.seat(page), click_and_keep_still)
    page.get_by_role("link", name="Ask the coach").click()
    page.locator(".graph").wait_for()
    waits = [move["now"] - move["since"] for move in page.shell.evaluate("seen.moves")]
    p95 = quantiles(waits, n=20)[-1]
    return {
        "starts of Python at later page changes (0)": str(sum(url.endswith("/pages.js") for url in started)),
        "tap to move shown, p95 (100 ms)": f"{p95:.0f} ms; median {median(waits):.0f} of {len(waits)}",
    }


def memory(browser: psutil.Process) -> str:
    """Of the processes that hold pages and their workers: their own, and with their share of Chromium's program."""
    renderers = [each for each in browser.children(recursive=True) if "--type=renderer" in " ".join(each.cmdline())]
    maps = [each for renderer in renderers for each in renderer.memory_maps()]
    own = sum(each.anonymous + each.swap for each in maps)
    return f"{own / 1e6:.0f} MB; {sum(each.pss for each in maps) / 1e6:.0f} MB with shared pages"


def starts(app: Any, files: Any, count: int) -> dict[str, str]:
    """A table is playable once a move, tapped as soon as the board offers it, has been stored and shown."""
    context, table = app.page.context, Table(app, "entengruetze", ["human", "human"])
    rounds = []
    for _ in range(count):
        table.seat(app.page)
        action = easy_choice(table.view)
        app.page.shell.goto("about:blank")
        stock = bare_start(context, files, "bare/python_stdlib.zip")
        ours = bare_start(context, files, "bare/compiled.zip")
        app.page.shell.goto(table.url.replace("/tables/", "/#/tables/"))
        click(app.page, action)
        app.page.shell.wait_for_function("seen.moves.length")
        rounds.append((*app.page.shell.evaluate("[seen.board, seen.moves[0].now]"), stock, ours))
        settled(app.page)
        app.page.goto("/")
    board, playable, stock, ours = map(median, zip(*rounds, strict=True))
    return {
        "opening to the board (at once)": f"{board:.0f} ms",
        "opening to the first move": f"{playable:.0f} ms",
        "  beside Pyodide as it ships (2×)": f"{playable / stock:.2f}× {stock:.0f} ms",
        "  beside Pyodide with our compiled library": f"{playable / ours:.2f}× {ours:.0f} ms",
    }


def bare_start(context: BrowserContext, files: Any, library: str) -> float:
    with context.new_page() as page:
        page.goto(files.url + "bare/")
        return float(page.evaluate(BARE_START, [files.url + "bare/", files.url + library]))


def measure(files: Any, factor: int) -> dict[str, str]:
    with detachable_chromium() as browser:
        process = browser.process
        with browser.new_context().new_page() as empty:
            without = memory(process)
            usual = min(empty.evaluate(COUNT_IN_A_WORKER) for _ in range(3))
            with slowed(process.pid, factor):
                slower = median(empty.evaluate(COUNT_IN_A_WORKER) for _ in range(3))
        rows = {"a loop in a worker takes": f"{slower / usual:.1f}× as long"}
        app = App(browser, files.url, init_script=WATCH)
        with slowed(process.pid, factor):
            rows |= starts(app, files, 3 if factor == 1 else 1) | play(app)
            rows["memory after ten games and a review, at once"] = memory(process)
            browser.detach()
            time.sleep(REST_SECONDS)
            return rows | {"  at rest, without Playwright (250 MB)": memory(process), "  an empty tab": without}


def show(title: str, rows: dict[str, str]) -> None:
    print(title, *(f"  {name:<48}{value}" for name, value in rows.items()), sep="\n", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slower", type=int, nargs="*", default=[1, 4], help="by how much (default: 1 4)")
    factors = parser.parse_args().slower
    with tempfile.TemporaryDirectory() as folder, FileHost(Path(folder)) as files:
        offline = build_seeded(files.folder)
        with chromium() as browser:
            show("Sizes, with gzip. Goals are in brackets.", sizes(browser, files, offline))
        shutil.copytree(node_modules(usual_cache()) / "pyodide", files.folder / "bare")
        (files.folder / "bare" / "compiled.zip").write_bytes(standard_library(usual_cache()))
        for factor in factors:
            show(f"Processor slowed {factor}×" if factor > 1 else "Full speed", measure(files, factor))
    print("Nodes a second (a quarter of native code's)", flush=True)
    sys.exit(subprocess.run([sys.executable, "-m", "benchmarks.webassembly", "--rounds", "3"]).returncode)


if __name__ == "__main__":
    main()
