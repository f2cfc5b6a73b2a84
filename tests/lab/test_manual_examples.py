"""What the pages on Python and the lab show must run as it stands."""

import re
import shlex

import pytest

import wasserspiele as ws
from tests.support.servers import ROOT
from wasserspiele.cli import app

PRINTED = {"states": r"\d+ turns", "lab": "Wins by bot", "pettingzoo": "goal stone", "openspiel": r"[a-h]\d-[a-h]\d"}


def blocks(language, *pages):
    text = "".join((ROOT / "docs" / page).read_text(encoding="utf-8") for page in pages)
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize(
    ("example", "printed"),
    list(zip(blocks("python", "python.md"), PRINTED.values(), strict=True)),
    ids=PRINTED,
)
def test_an_example_runs_in_ten_lines(example, printed, capsys):
    exec(example, {"__name__": "__main__"})
    assert re.search(printed, capsys.readouterr().out)
    assert len([line for line in example.splitlines() if line]) <= 10


def test_the_bot_and_the_measure_of_the_manual_can_enter():
    names = {}
    for example in blocks("python", "lab.md"):
        exec(example, names)
    results = ws.simulate("entengruetze", bots=[names["Wanderer"]], measures=[names["comeback"]], games=1, workers=0)
    assert results["variants"][0]["measures"]["comeback"]["games"] == 1


def test_every_command_starts(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    commands = "".join(blocks("sh", "lab.md", "findings.md")).splitlines()
    for command in commands:
        # The cap ends these games before a bot has to think.
        app(
            [*shlex.split(command)[1:], "--games", "1", "--cap", "1", "--workers", "0", "--json"], standalone_mode=False
        )
    assert capsys.readouterr().out.count('"complete": true') == len(commands) > 0
