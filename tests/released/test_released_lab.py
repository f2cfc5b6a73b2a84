"""Programs that read the lab's results find each released key, and each column in its place."""

import json

import pytest

import wasserspiele as ws
from tests.support.servers import SAMPLES

RUNS = [run for path in sorted(SAMPLES.glob("lab-*.json")) for run in json.loads(path.read_bytes())]


def places(value, place=""):
    """Where a JSON value has numbers and texts, and which of the two. All entries of a list share a place."""
    if isinstance(value, dict):
        return {found for key, each in value.items() for found in places(each, f"{place}/{key}")}
    if isinstance(value, list):
        return {found for each in value for found in places(each, f"{place}/*")}
    return {(place, "number" if type(value) in (int, float) else type(value).__name__)}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run["arguments"]["game"])
def test_a_released_run_still_gives_its_keys_and_columns(run, tmp_path):
    results = ws.simulate(**run["arguments"], csv=tmp_path / "games.csv", workers=0)
    assert places(run["results"]) - places(results) == set()
    columns = (tmp_path / "games.csv").read_text(encoding="utf-8").splitlines()[0].split(",")
    assert columns[: len(run["columns"])] == run["columns"]
