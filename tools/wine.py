"""Run `python play` from a fresh ZIP file under Wine: a game against `strong`, a kit and a restart.

`python -m tools.wine` needs Linux, Wine, micromamba, git and the internet. It tries the last commit.
"""

import os
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

import httpx

from tests.support.servers import accepts, client, free_port, wait_for
from tools import bootstrap, conda
from wasserspiele.core.record import Record
from wasserspiele.games.replay import states

ROOT = Path(bootstrap.ROOT)
KEPT = ROOT / ".venv-wine"
"""Windows' Python and Wine's own files, which later runs use again."""
PYTHON = "3.11"
"""Later ones call functions that Wine 8 lacks."""
PATIENCE_SECONDS = 1800
DATABASE = r"\\nas\spiele\tables.sqlite"
RANDOM_BYTES = KEPT / "python" / "bcryptprimitives.dll"
"""Libraries that are written in Rust take random bytes from this one, which Wine 8 lacks."""


def on_windows(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def make_random_bytes() -> None:
    """Link a library without code, whose one function points to an older one that does the same."""
    with TemporaryDirectory() as folder:
        pip("install", "--no-compile", "--target", folder, "ziglang")
        Path(folder, "empty.s").touch()
        Path(folder, "exports.def").write_text("EXPORTS\nProcessPrng = advapi32.SystemFunction036\n")
        for arguments in (
            ["cc", "-target", "x86_64-windows-gnu", "-c", "empty.s", "-o", "empty.obj"],
            ["lld-link", "-dll", "-noentry", "-machine:x64", "-def:exports.def", f"-out:{RANDOM_BYTES}", "empty.obj"],
        ):
            subprocess.run([sys.executable, "-m", "ziglang", *arguments], cwd=folder, check=True)


def download_wheels(folder: Path) -> None:
    """Wine may not share this computer's way to the internet, so `play` gets its packages from a folder."""
    platform = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary", ":all:"]
    # pip reads markers as on Linux, so it does not see that Windows needs the first two.
    wanted = ["colorama", "tzdata", "hatchling", "editables", *bootstrap.declared([])]
    pip("download", "--dest", folder, "--constraint", ROOT / "constraints.txt", *platform, *wanted)


def unpack(folder: Path) -> Path:
    subprocess.run(["git", "archive", "--output", folder / "download.zip", "HEAD"], cwd=ROOT, check=True)
    with ZipFile(folder / "download.zip") as archive:
        archive.extractall(project := folder / "Grütze für Jörg (1)")
    return project


def wine_variables(wheels: Path) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON", "WASSER"))} | {
        "LANGUAGE": "en",
        "LC_ALL": "C.UTF-8",
        "PIP_FIND_LINKS": on_windows(wheels),
        "PIP_NO_INDEX": "true",
        "WASSERSPIELE_LAN_ADDRESSES": "127.0.0.2",
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C library, which comes with Python. The other two would ask for downloads.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "WINEPATH": ";".join(map(on_windows, (KEPT / "python", KEPT / "python" / "Library" / "bin"))),
        "WINEPREFIX": str(KEPT / "prefix"),
    }


def share(folder: Path, variables: dict[str, str]) -> None:
    """Make the folder the network share that holds `DATABASE`."""
    subprocess.run(["wine", "cmd", "/c", "exit"], env=variables, check=True)
    link = KEPT / "prefix" / "dosdevices" / "unc" / "nas" / "spiele"
    link.parent.mkdir(parents=True, exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(folder)


@contextmanager
def playing(project: Path, port: int, variables: dict[str, str]) -> Iterator[httpx.Client]:
    """The server ends as in a power cut."""
    log = project / "terminal.log"
    command = ["wine", "python", "play", "--no-browser", "--port", str(port), "--db", DATABASE]
    # Under Wine, Python does not start with a file as one of its streams.
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    play = subprocess.Popen(command, cwd=project, env=variables, **pipes)
    with log.open("wb") as file:
        copying = subprocess.Popen(["cat"], stdin=play.stdout, stdout=file)
    try:
        wait_for(lambda: play.poll() is not None or b"Ctrl+C" in log.read_bytes(), "the server", PATIENCE_SECONDS)
        assert play.poll() is None, "play has ended"
        with client(f"http://127.0.0.1:{port}") as http:
            yield http
        assert b"Traceback" not in log.read_bytes()
    finally:
        # This ends the programs of our own WINEPREFIX only.
        subprocess.run(["wineserver", "--kill"], env=variables)
        subprocess.run(["wineserver", "--wait"], env=variables)
        play.wait()
        copying.wait()
        print(log.read_text(encoding="cp1252", errors="replace"), flush=True)


def new_table(http: httpx.Client) -> str:
    """The id of a short duel, at which the client then sits."""
    plan = {"game": "entengruetze", "seats": ["human", "strong"], "options": {"goal": 12}}
    table = http.post("/api/tables", json=plan).raise_for_status().json()
    http.headers["Authorization"] = f"Bearer {table['token']}"
    http.cookies["wasserspiele_visitor"] = table["token"]
    return str(table["id"])


def play_with_hints(http: httpx.Client, table: str) -> None:
    """Asking for the first hint also waits until the kernels are compiled."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while (view := http.get(f"/api/tables/{table}").json())["status"] != "over":
        assert time.monotonic() < deadline, "the game does not end"
        if view["actor"] == 0:
            hint = http.post(f"/ui/tables/{table}/hint", params={"version": view["version"]}, json={})
            if hint.json().get("error") not in ("warming_up", "busy", "too_slow"):
                move = {"version": view["version"], "action": hint.raise_for_status().json()["action"]}
                http.post(f"/api/tables/{table}/actions", json=move).raise_for_status()
        time.sleep(0.5)


def bot_levels(record: Record) -> Counter[str]:
    """How many of the bot's real choices each level made. On a busy computer `easy` stands in for some."""
    assert record.seats
    choices = [i for i, state in enumerate(states(record)) if state.actor == 1 and len(state.legal_actions()) > 1]
    return Counter(record.seats[1].player_of(index).kind for index in choices)


def main() -> None:
    conda.require("wine", "On Debian: sudo apt install wine wine64")
    if not RANDOM_BYTES.exists():
        conda.create(KEPT / "python", "--platform", "win-64", f"python={PYTHON}")
        make_random_bytes()
    with TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        download_wheels(folder / "wheels")
        variables, project = wine_variables(folder / "wheels"), unpack(folder)
        share(folder, variables)
        with playing(project, port, variables) as http:
            assert "Entengrütze" in http.get("/").text
            assert http.get("/ui/kits/meeresart.pdf").content.startswith(b"%PDF")
            http.post("/ui/network", json={}).raise_for_status()
            print("The pages are served, and a kit is made.", flush=True)
            play_with_hints(http, table := new_table(http))
            record = http.get(f"/api/tables/{table}/record").json()
            levels = bot_levels(Record.model_validate(record))
            print(f"A game is over. The bot's moves by level: {dict(levels)}", flush=True)
            assert levels["strong"]
        with playing(project, port, variables) as http:
            assert http.get(f"/api/tables/{table}/record").json() == record
            assert accepts(port, "127.0.0.2"), "the home network is closed again"
        assert "Fetching" not in (project / "terminal.log").read_text(encoding="cp1252")
    print("After a restart the game is there, and the home network is open. All passed.")


if __name__ == "__main__":
    main()
