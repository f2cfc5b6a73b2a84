import copy
import csv
import json
import re
from base64 import b64decode
from html import unescape
from importlib.resources import files
from xml.etree import ElementTree

import pytest

import wasserspiele as ws


@pytest.fixture(scope="module")
def pond():
    grid = {"options": {"goal": 15}, "vary": {"players": [2, 3]}}
    return ws.simulate("entengruetze", bots=["easy", "random"], games=12, seed=77, workers=0, **grid)


@pytest.mark.slow
def test_the_report_is_one_file_with_every_table_and_plot(pond):
    page = unescape(re.search(r'srcdoc="([^"]*)"', pond._repr_html_())[1])
    titles = ["Per game", "Change from players=2", "Wins by seat", "Wins by seat: change from players=2"]
    titles += ["Wins by bot", "Ratings", "Bot against bot", "Game length"]
    assert re.findall("<h2>(.*)</h2>", page) == titles
    assert "Seed 77, rules version 1" in page
    rounds = pond["variants"][1]["measures"]["rounds"]
    assert f"<td>{rounds['mean']:.1f}<small>{rounds['low']:.1f} to {rounds['high']:.1f}</small>" in page
    addresses = re.findall(r'(?:src|href)="([^"]*)"', page)
    assert len(addresses) == 5
    assert "<script" not in page
    for address in addresses:
        assert ElementTree.fromstring(b64decode(address.removeprefix("data:image/svg+xml;base64,"))).tag.endswith("svg")


def test_a_narrow_terminal_gets_the_intervals_below_their_figures(pond, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    wide = str(pond)
    monkeypatch.setenv("COLUMNS", "40")
    assert re.findall(r"\((\S+ to \S+)\)", wide)[0] in str(pond)
    assert "(" not in str(pond)


def test_a_change_too_small_to_show_has_no_sign(pond, monkeypatch):
    monkeypatch.setenv("COLUMNS", "200")
    results = copy.deepcopy(pond)
    results["variants"][1]["change"]["measures"]["meals"] = {"mean": 0.01, "low": -0.04, "high": 0.06}
    assert " 0.0 (0.0 to +0.1)" in str(results)


def test_the_name_of_a_board_stays_text_in_every_output(tmp_path):
    board = json.loads(files("wasserspiele.games.meeresart.rules").joinpath("boards", "lagoon.json").read_bytes())
    name = r"=1+1 <b>$\x$ [/red]"
    outputs = {"csv": tmp_path / "games.csv", "html": tmp_path / "report.html"}
    vary = {"board": ["lagoon", board | {"name": name}]}
    results = ws.simulate("meeresart", games=2, vary=vary, workers=0, lang="de", **outputs)
    page = outputs["html"].read_text(encoding="utf-8")
    assert "<b>" not in page
    assert name in unescape(page)
    assert "Laborbericht" in page
    assert name in str(results)
    with outputs["csv"].open(encoding="utf-8") as file:
        assert [row["board"] for row in csv.DictReader(file)][:2] == ["lagoon", "'" + name]
