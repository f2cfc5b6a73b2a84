import json
import subprocess
import sys

import pytest

from tests.support.printed import pages_of, sheets
from tests.support.servers import PATIENCE, environment
from wasserspiele.cli import main
from wasserspiele.games.meeresart.rules.board import shipped


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Gives what the command exits with: 0, or the message for a mistake."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "en")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["wasserspiele", "print", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code

    return run


def test_a_kit_is_german_on_a4_unless_asked_otherwise(tmp_path):
    command = [sys.executable, "-m", "wasserspiele", "print", "meeresart", "-o", "kit.pdf", "--board", "lagoon"]
    subprocess.run(command, cwd=tmp_path, env=environment(), timeout=PATIENCE, check=True)
    page = pages_of(tmp_path / "kit.pdf")[0]
    assert round(page.width) == 210
    assert "Spielplan: Lagune" in page.text


def test_every_flag_reaches_the_kit(run, tmp_path):
    board = {**shipped("lagoon").data(), "name": "Möwenbucht"}
    (tmp_path / "own.json").write_text("// mine\r\n" + json.dumps(board, ensure_ascii=False), encoding="utf-16")
    flags = ["--paper", "Letter", "--lang", "en", "--outline", "--large", "--board", "own.json"]
    assert run("meeresart", "-o", "kit.pdf", *flags) == 0
    pages = pages_of(tmp_path / "kit.pdf")
    assert round(pages[0].width) == 216
    assert "Board: Möwenbucht" in pages[0].text
    assert "part 1 of 4" in pages[1].text
    assert pages[1].pixels(1).mean() > 220


def test_parts_and_sets_are_printed_and_counted(run, tmp_path, capsys):
    assert run("meeresart", "-o", "kit.pdf", "--parts", "blank, Aid", "--sets", "3") == 0
    assert (len(pages_of(tmp_path / "kit.pdf")), "It has 6 pages." in capsys.readouterr().out) == (6, True)


@pytest.mark.parametrize(("flag", "start"), [("--server", "/shared#W1"), ("--app", "/#W1")])
def test_a_list_of_boards_gives_a_page_for_each_with_its_code(run, tmp_path, flag, start):
    (tmp_path / "mia.json").write_text(json.dumps({**shipped("lagoon").data(), "name": ""}))
    assert run("meeresart", "-o", "class.pdf", flag, "https://example.org/", "mia.json", "lagoon") == 0
    first, second = pages_of(tmp_path / "class.pdf")
    assert ("mia" in first.text, "Lagune" in second.text) == (True, True)
    assert first.link().startswith("https://example.org" + start)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["lagoon", "--large"], "--large: is for a kit"),
        (["--app", "https://example.org/"], "--app: is for a list of boards"),
        (["lagoon", "--server", "example.org"], "--server: must be an address"),
    ],
)
def test_flags_that_do_not_go_together_are_refused(run, flags, cause):
    assert cause in run("meeresart", "-o", "kit.pdf", *flags)


def test_entengruetze_takes_a_set_up_as_its_board(run, tmp_path):
    animals = [
        {"red": "a1", "green": "b1", "blue": "c1", "yellow": "d1"},
        {"red": "a8", "green": "b8", "blue": "c8", "yellow": "d8"},
    ]
    (tmp_path / "own.json").write_text(json.dumps({"game": "entengruetze", "animals": animals}))
    assert run("entengruetze", "-o", "kit.pdf", "--board", "own.json") == 0
    assert "Start: 0 | 28" in sheets(pages_of(tmp_path / "kit.pdf"))[1].text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess", "-o", "kit.pdf"], "'entengruetze', 'meeresart'"),
        (["meeresart", "-o", "kit.pdf", "--board", "lagon"], "lagoon, open-sea"),
        (["meeresart", "-o", "kit.pdf", "--board", "broken.json"], "broken.json: line 1"),
        (["meeresart", "-o", "broken.json", "--board", "broken.json"], "the board's own file"),
        (["entengruetze", "-o", "nowhere/kit.pdf"], "nowhere"),
    ],
)
def test_a_mistake_is_named_and_no_file_is_harmed(run, tmp_path, arguments, cause):
    files = {"broken.json": "{", "kit.pdf": "an earlier kit"}
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    assert cause in run(*arguments)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files
