"""Nothing outside a game's folder names the game."""

import re

from tests.support.servers import ROOT
from wasserspiele.games import GAMES

PACKAGE = ROOT / "src" / "wasserspiele"
NAMES = re.compile("|".join(re.escape(name) for game in GAMES.values() for name in (game.name, game.title)), re.I)
INTRODUCTIONS = {"__init__.py", "cli/__init__.py"}
"""The package's docstring and the command's help say in one line what the program is."""


def mentions(package):
    """Each line that names a game, after its file. The games' own folders and doctest examples are left out."""
    for path in sorted(package.rglob("*")):
        place = path.relative_to(package)
        inside_a_game = place.parts[0] == "games" and place.parts[1:2] in [(name,) for name in GAMES]
        if path.is_file() and not inside_a_game and "__pycache__" not in place.parts:
            for line in [path.name, *path.read_text(encoding="utf-8", errors="replace").splitlines()]:
                if NAMES.search(line) and not line.lstrip().startswith(">>>"):
                    yield place.as_posix(), line.strip()


def test_no_file_outside_a_game_names_it():
    found = list(mentions(PACKAGE))
    assert [(path, line) for path, line in found if path not in INTRODUCTIONS] == []
    assert len(found) == len(INTRODUCTIONS)


def test_the_search_finds_a_name_in_a_file_and_in_its_title(tmp_path):
    (tmp_path / "games" / "meeresart").mkdir(parents=True)
    (tmp_path / "games" / "meeresart" / "own.py").write_text("meeresart")
    (tmp_path / "games" / "shared.js").write_text("// Entengrütze", encoding="utf-8")
    (tmp_path / "meeresart.css").touch()
    assert [path for path, _ in mentions(tmp_path)] == ["games/shared.js", "meeresart.css"]
