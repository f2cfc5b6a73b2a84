from dataclasses import replace
from importlib import import_module

import numpy as np
import pytest
from typer.testing import CliRunner

from wasserspiele.search.lanes import WIDTH
from wasserspiele.search.storage import WeightFiles

WEIGHTS = np.arange(3 * WIDTH, dtype=np.float32).reshape(3, WIDTH) / 8


@pytest.fixture(params=["entengruetze", "meeresart"])
def training(request):
    return import_module(f"wasserspiele.games.{request.param}.player.training")


def train_briefly(training, folder, seed=1):
    return CliRunner().invoke(training.command, ["--share", "0", "--seed", str(seed), "--out", str(folder)])


def test_saved_weights_load_with_their_values(tmp_path):
    files = WeightFiles(tmp_path, layout_version=1, rows=3)
    assert [files.save("duel", WEIGHTS)] == list(tmp_path.iterdir())
    assert np.array_equal(files.load("duel"), WEIGHTS)


@pytest.mark.parametrize(("version", "rows"), [(2, 3), (1, 4)])
def test_weights_of_another_layout_are_refused(tmp_path, version, rows):
    WeightFiles(tmp_path, layout_version=1, rows=3).save("duel", WEIGHTS)
    with pytest.raises(
        ValueError, match=f"duel.npz holds .* layout 1 with 3 rows, .* layout {version} with {rows} rows"
    ):
        WeightFiles(tmp_path, version, rows).load("duel")


def test_training_writes_each_shipped_set_and_follows_its_seed(training, tmp_path):
    for folder, seed in ("one", 1), ("same", 1), ("other", 2):
        assert train_briefly(training, tmp_path / folder, seed).exit_code == 0
    shipped = sorted(training.FILES.folder.iterdir())
    assert [file.name for file in sorted((tmp_path / "one").iterdir())] == [file.name for file in shipped]
    for file in shipped:
        one, same, other = (
            replace(training.FILES, folder=tmp_path / each).load(file.stem) for each in ("one", "same", "other")
        )
        assert np.array_equal(one, same)
        assert not np.array_equal(one, other)


def test_a_folder_that_cannot_be_made_is_refused_before_the_training(training, tmp_path):
    (tmp_path / "file").touch()
    result = train_briefly(training, tmp_path / "file" / "weights")
    assert result.exit_code == 2
    assert "Invalid value" in result.output
