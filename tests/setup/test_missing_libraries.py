"""Without Numba or Typst, only their own features are missing. A module of the same name stands in for a broken one."""

import os
import subprocess
import sys

import pytest

from tests.support.api import RemoteTable, after_the_bot
from tests.support.servers import Server, client, environment, wait_for
from wasserspiele.core.extras import MissingLibrary, needs_library

ABSENT = "raise ModuleNotFoundError('No such module', name=__name__)"
BROKEN = "raise OSError('Could not load /home/kim/libllvmlite.so')"


def replacing(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.py").write_text(source)
    return {"PYTHONPATH": f"{folder}{os.pathsep}{environment()['PYTHONPATH']}"}


def test_a_server_plays_on_and_says_once_in_the_terminal_and_on_each_request_what_helps(tmp_path):
    variables = replacing(tmp_path, numba=BROKEN, llvmlite=BROKEN, typst=ABSENT) | {"LANGUAGE": "de"}
    server = Server(tmp_path, workers=2, env=variables, module="wasserspiele")
    with server, client(server.url) as http:
        wait_for(lambda: "Numba" in server.output, "the advice")
        table = RemoteTable(http, seats=["human", "strong"])
        with table.live() as live:
            version = after_the_bot(live, table.play())["version"]
        http.headers["Authorization"] = f"Bearer {table.token}"
        http.cookies["wasserspiele_visitor"] = table.token
        for _ in range(2):
            hint = http.post(f"/ui/tables/{table.id}/hint?version={version}&lang=en", json={})
            assert (hint.status_code, hint.json()["error"]) == (501, "missing_library")
            assert "Numba" in hint.text and ".venv-play" in hint.text and "kim" not in hint.text
            kit = http.get("/ui/kits/meeresart.pdf", headers={"Accept": "text/html"})
            assert (kit.status_code, "Typst" in kit.text, "Python 3.13" in kit.text) == (501, True, True)
    about_numba, about_typst = server.output.splitlines()[3:]
    assert "Bots brauchen Numba. Es lädt nicht." in about_numba and "libllvmlite.so" in about_numba
    assert "Typst" in about_typst and "Es fehlt." in about_typst


def test_programs_keep_the_rules_the_easy_bot_and_the_environments(tmp_path):
    program = """
import random
import wasserspiele as ws
from wasserspiele.adapters import pettingzoo
dice = random.Random(1)
for game in "entengruetze", "meeresart":
    state = ws.new_game(game)
    while state.actor == ws.CHANCE:
        state = state.apply(dice.choice(state.legal_actions()))
    state.apply(ws.bot("easy").choose(state))
    pettingzoo.env(game).reset(seed=1)
    try:
        ws.advise(state)
    except ImportError as error:
        print(error)
"""
    pytest.importorskip("pettingzoo")
    variables = environment(**replacing(tmp_path, numba=ABSENT, llvmlite=ABSENT, typst=ABSENT))
    done = subprocess.run([sys.executable, "-c", program], env=variables, capture_output=True, encoding="utf-8")
    assert (done.stderr, done.stdout.count("need Numba. It is missing.")) == ("", 2)


@pytest.mark.parametrize("error", [OSError("Could not find module 'llvmlite.dll'"), ImportError("DLL load failed")])
def test_windows_is_told_which_runtime_it_lacks(monkeypatch, error):
    with monkeypatch.context() as windows, pytest.raises(MissingLibrary) as caught, needs_library("Numba"):
        windows.setattr(sys, "platform", "win32")
        raise error
    assert "Visual C++" in str(caught.value)
