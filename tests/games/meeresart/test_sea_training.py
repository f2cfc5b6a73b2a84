import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from tests.support.seas import position
from wasserspiele.games.meeresart.kernel.convert import chart_of, sea_of
from wasserspiele.games.meeresart.player import training
from wasserspiele.games.meeresart.player.network import FOLDER, as_net
from wasserspiele.games.meeresart.player.pars import pars


@pytest.fixture
def train(monkeypatch):
    monkeypatch.setattr(training, "ROUND", 1000)
    monkeypatch.setattr(training, "BOARDS", 4)
    app = typer.Typer()
    app.command()(training.main)
    return lambda *arguments: CliRunner().invoke(app, ["--share", "0", *map(str, arguments)])


def test_the_seed_decides_the_weights_which_fit_the_shipped_ones(train, tmp_path):
    for folder, seed in ("one", 1), ("same", 1), ("other", 2):
        assert train("--seed", seed, "--out", tmp_path / folder).exit_code == 0
    assert sorted(file.name for file in (tmp_path / "one").iterdir()) == ["any-sea.npy", "open-sea.npy"]
    for file in (tmp_path / "one").iterdir():
        weights = np.load(file)
        assert weights.shape == np.load(FOLDER / file.name).shape
        assert np.array_equal(weights, np.load(tmp_path / "same" / file.name))
        assert not np.array_equal(weights, np.load(tmp_path / "other" / file.name))


def test_a_folder_that_cannot_be_made_is_refused_before_the_training(train, tmp_path):
    (tmp_path / "file").touch()
    result = train("--out", tmp_path / "file" / "weights")
    assert result.exit_code == 2
    assert "round" not in result.output


def test_a_few_rounds_are_enough_to_beat_the_easy_bot():
    school, start = training.School(1, familiar=True), position()
    for done in range(15):
        school.round(done, 15)
    turns = pars(chart_of(start.board), sea_of(start), as_net(school.weights), patience=1000, work=50_000)
    assert turns["strong"] < 0.8 * turns["easy"]
