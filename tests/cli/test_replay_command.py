import json
import unicodedata

import pytest

from tests.support.servers import SAMPLES

LAST_POSITIONS = json.loads((SAMPLES / "last-positions.json").read_bytes())
POND, SEA = "record-pond-imported-and-resigned.json", "record-sea-own-board-and-dice.json"


def sample(name):
    return json.loads((SAMPLES / name).read_bytes())


@pytest.fixture
def replay(command, tmp_path):
    def run(content):
        (tmp_path / "game.json").write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return command("replay", tmp_path / "game.json")

    return run


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("record-*.json")), ids=lambda path: path.stem)
def test_every_sample_record_leads_to_its_last_position(command, path):
    done = command("replay", path)
    assert done.status == 0, done.err
    assert json.loads(done.out).items() >= LAST_POSITIONS[path.name].items()


def test_it_says_which_rolls_were_checked(replay):
    record = sample(POND)
    assert replay(record).err == "2 of 3 rolls follow from the secret.\n"
    del record["dice"]["secret"], record["result"]
    record["dice"]["undone"] = 2
    assert replay(record).err.splitlines() == [
        "The rolls were not checked: the secret is published when the game ends.",
        "2 rolls were taken back, and came again.",
    ]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format": 2, "actions": {}}, "format: is 2, but this version of wasserspiele reads format 1"),
        ({"rules": 99}, "rules: is 99, but"),
        ({"game": "chess"}, "game: must be one of"),
        ({"game": ["chess"]}, "game: must be a text"),
        ({"options": {"goal": 5}}, "options.goal: must be a whole number from 10"),
        ({"options": {"goal": 30}}, "start.options: differ from the record's options"),
        ({"actions": ["d1-d2", "d2-d3"]}, "actions[1]: 'd2-d3' is not allowed there."),
        ({"actions": ["d1-d2", None]}, "actions[1]: must be a text"),
        ({"actions": [*sample(POND)["actions"][:7], "blue@c5"]}, "actions[7]: is 'blue@c5', but the secret gives"),
        ({"dice": sample(POND)["dice"] | {"secret": "0" * 64}}, "dice.secret: does not match the hash"),
        ({"dice": sample(POND)["dice"] | {"imported": 9}}, "dice.imported: must be at most 3"),
        ({"result": {"winners": [0]}}, "result: is not what the actions lead to"),
        ({"seats": [{}]}, "seats: must have one entry per player"),
    ],
    ids=lambda each: each[:20] if isinstance(each, str) else "",
)
def test_a_false_record_is_refused_with_file_key_and_cause(replay, change, message):
    done = replay(sample(POND) | change)
    assert (done.status, done.out) == (1, "")
    assert f"game.json: {message}" in done.err


def test_other_files_are_named_for_what_they_are(command, replay, tmp_path, monkeypatch):
    assert "holds no record" in replay(sample(POND)["start"]).err
    assert "holds no record" in replay([]).err
    assert "ends too early" in replay((SAMPLES / POND).read_bytes()[:-20]).err
    assert "nowhere.json: No such file" in command("replay", tmp_path / "nowhere.json").err
    monkeypatch.setenv("LANGUAGE", "de")
    assert "enthält kein gespeichertes Spiel" in replay({}).err


@pytest.mark.parametrize(
    "save",
    [
        lambda text: ("// Oma\r\n" + text).encode("cp1252"),
        lambda text: text.encode("utf-16"),
        lambda text: unicodedata.normalize("NFD", text).encode(),
        lambda text: text.replace('"format": 1', '"Format": "1"').replace('"players": 1', '"players": 1.0').encode(),
        lambda text: text.replace('"meeresart"', '" Meeresart"').replace('"alone"', '"alone "').encode(),
        lambda text: text.replace('"lifebuoy": false', '"lifebuoy": "False"').replace("{", '{"note": 1,', 1).encode(),
    ],
    ids=["windows", "utf-16", "mac", "numbers", "spaces", "words"],
)
def test_a_record_that_was_saved_again_or_typed_means_the_same(replay, save):
    done = replay(save((SAMPLES / SEA).read_text(encoding="utf-8")))
    assert json.loads(done.out).items() >= LAST_POSITIONS[SEA].items()
