"""`strong`'s search as WebAssembly in Chromium, beside native code: `python -m benchmarks.webassembly`.

Both sides take turns on the same positions, and are timed by the clock. Chromium can slow only a page and no worker, so
here Python runs in the page.
"""

import argparse
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory
from typing import Any

from benchmarks.intervals import mean
from tests.support import engine_answers
from tests.support.browsers import chromium
from tests.support.sites import FileHost
from wasserspiele.device.site import python
from wasserspiele.device.site.supplies import files_in, node_modules, usual_cache, write_files
from wasserspiele.games import GAMES

SLOWDOWN = 4
TARGET = 0.25

_START = """async (code) => {
    const { loadPyodide } = await import("./pyodide.mjs");
    globalThis.pyodide = await loadPyodide();
    for (const name of ["libraries", "engines", "package"]) {
        pyodide.unpackArchive(await (await fetch(`${name}.zip`)).arrayBuffer(), "zip");
    }
    pyodide.runPython(code);
}"""


def _write_page(folder: Path) -> None:
    cache = usual_cache()
    package = {f"wasserspiele/{name}": content for name, content in files_in(python.PACKAGE).items()}
    package["engine_answers.py"] = Path(engine_answers.__file__).read_bytes()
    archives = {
        "libraries": python.libraries(cache),
        "engines": python.engines(cache),
        "package": python.zipped(package),
    }
    write_files(folder, files_in(node_modules(cache) / "pyodide") | {"index.html": b"<!doctype html>"})
    write_files(folder, {f"{name}.zip": content for name, content in archives.items()})


def _in_page(page: Any, game: str, seed: int) -> float:
    return float(page.evaluate("(code) => pyodide.runPython(code)", f"nodes_a_second({game!r}, {seed})"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10)
    seeds = range(parser.parse_args().rounds)
    met = True
    with TemporaryDirectory() as folder, FileHost(Path(folder)) as host, chromium() as browser:
        _write_page(Path(folder))
        page = browser.new_page()
        page.goto(host.url)
        page.evaluate(_START, "from engine_answers import nodes_a_second")
        tools = page.context.new_cdp_session(page)
        for game in (name for name in GAMES if GAMES[name].has("engine")):
            for slowdown in (1, SLOWDOWN):
                tools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
                _in_page(page, game, 0)  # The browser optimises code only once it has run for a while.
                pairs = [(_in_page(page, game, seed), engine_answers.nodes_a_second(game, seed)) for seed in seeds]
                ratio = mean([here / native for here, native in pairs])
                here, native = (fmean(rates) / 1000 for rates in zip(*pairs, strict=True))
                print(
                    f"{game}, slowed {slowdown}×: {here:.0f} thousand nodes a second, {native:.0f} native, "
                    f"ratio {ratio:.2f}",
                    flush=True,
                )
                met &= slowdown > 1 or fmean(here / native for here, native in pairs) >= TARGET
    if not met:
        raise SystemExit(f"missed: the target is a ratio of {TARGET} at full speed")


if __name__ == "__main__":
    main()
