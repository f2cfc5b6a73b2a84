"""The import contracts in pyproject.toml can fail: each one reports an import that is put into a copy of the source."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, environment

POND = "wasserspiele.games.entengruetze"
SEA = "wasserspiele.games.meeresart"


@pytest.mark.parametrize(
    ("contract", "importer", "imported"),
    [
        ("layers", "wasserspiele.core.dice", "wasserspiele.drawing.svg"),
        ("independent-games", f"{POND}.study.tally", f"{SEA}.rules.board"),
        ("no-registry-in-games", f"{SEA}.study.tally", "wasserspiele.games"),
        ("parts-of-a-game", f"{SEA}.rules.board", f"{SEA}.art"),
        ("no-frameworks", f"{POND}.view.form", "numba"),
        ("no-circles", f"{POND}.view.form", POND),
    ],
)
@pytest.mark.slow
def test_a_contract_reports_an_import_inside_a_function_that_breaks_it(tmp_path, contract, importer, imported):
    shutil.copytree(ROOT / "src" / "wasserspiele", tmp_path / "wasserspiele")
    with tmp_path.joinpath(*importer.split(".")).with_suffix(".py").open("a", encoding="utf-8") as file:
        file.write(f"\ndef wrong():\n    import {imported}\n")
    code = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    done = subprocess.run(
        [sys.executable, "-c", code, "--no-cache", "--contract", contract],
        cwd=ROOT,
        env=environment(PYTHONPATH=os.pathsep.join((str(tmp_path), str(ROOT))), PYTHONIOENCODING="utf-8"),
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 1
    assert f"{importer} -> {imported} " in " ".join(done.stdout.split()) + " "
