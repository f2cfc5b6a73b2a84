import json
import socket
import sys
from importlib.resources import files

import pytest

import wasserspiele as ws
from wasserspiele.cli import main
from wasserspiele.lab import cluster


@pytest.fixture
def lab(tmp_path, monkeypatch, capsys):
    """Run the command in this process, and give what it prints."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["wasserspiele", "lab", *arguments.split()])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or capsys.readouterr().out

    return run


def test_the_json_is_what_python_returns(lab):
    grid = "--option goal=15,[10,20] --option driven_eats=false"
    printed = lab(f"entengruetze --bots easy,random --games 4 --seed 9 {grid} --json --workers 0")
    grid = {"options": {"driven_eats": False}, "vary": {"goal": [15, [10, 20]]}}
    assert json.loads(printed) == ws.simulate(
        "entengruetze", bots=["easy", "random"], games=4, seed=9, workers=0, **grid
    )


def test_the_tables_speak_the_users_language(lab, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    printed = lab("entengruetze --games 2 --option goal=10 --workers 0")
    assert "Teichgerangel" in printed
    assert "Siege nach Platz" in printed


def test_a_board_file_can_be_compared_with_a_shipped_board(lab, tmp_path):
    board = json.loads(files("wasserspiele.games.meeresart.rules").joinpath("boards", "lagoon.json").read_bytes())
    (tmp_path / "mine.json").write_text(json.dumps(board | {"name": "", "spots": board["spots"][:1]}))
    variants = json.loads(lab("meeresart --games 1 --option board=lagoon,mine.json --json --workers 0"))["variants"]
    assert [(each["name"], each["options"]["swimmers"]) for each in variants] == [
        ("board=lagoon", len(board["spots"])),
        ("board=mine", 1),
    ]


def test_a_bot_is_found_in_the_current_folder_and_its_fault_is_reported(lab, tmp_path):
    source = "class Bot:\n  def __init__(self, seed): pass\n  def choose(self, state): return state.nothing"
    (tmp_path / "faulty_bot.py").write_text(source)
    *lines, position = lab("meeresart --bots faulty_bot:Bot --workers 0").splitlines()
    assert "AttributeError" in lines[1]
    assert "faulty_bot.py:3" in lines[2]
    assert ws.from_position(json.loads(position)).legal_actions() == ["alone"]


def test_a_measure_from_the_current_folder_can_be_run_to_a_precision(lab, tmp_path):
    (tmp_path / "own_measure.py").write_text("def seats(states): return states[0].players")
    arguments = "--option goal=10 --measure own_measure:seats --precision seats=0.1 --max-games 3"
    results = json.loads(lab(f"entengruetze {arguments} --json --workers 0"))
    assert results["variants"][0]["measures"]["seats"] == {"mean": 2, "low": 2, "high": 2, "games": 3}
    assert results["precision"]["reached"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("meeresart --option lifebuoy", "--option: must look like key=value"),
        ("meeresart --option lifebuoy=maybe", "options.lifebuoy: "),
        ("meeresart --option launch=4,3", "options.launch: "),
        ("meeresart --option board=missing.json", "missing.json: No such file"),
        ("meeresart --precision 0.5", "--precision: must look like wins=0.02"),
        ("meeresart --precision wins=2%", "precision: must be one of 'turns', "),
        ("meeresart --precision turns=1 --precision turns=2", "--precision turns: is given twice"),
        ("meeresart --time-limit -1", "time_limit: must be more than 0"),
        ("meeresart --workers -1", "workers: must be at least 0"),
    ],
)
def test_a_mistake_gets_a_message(lab, arguments, message):
    assert message in lab(arguments)


def test_an_address_without_a_scheduler_is_named(lab, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        assert f"no Dask scheduler answers at '{address}'" in lab(f"meeresart --scheduler {address}")
