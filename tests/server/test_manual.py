"""What the manual states about the server is what the server does."""

import json
import re
from dataclasses import asdict
from itertools import islice

from tests.support.servers import ROOT, SAMPLES
from wasserspiele.core.errors import Refusal
from wasserspiele.games.recordfile import open_record
from wasserspiele.games.replay import replay
from wasserspiele.play.limits import Limits
from wasserspiele.server import errors  # noqa: F401  # It adds the refusals that only a server has.
from wasserspiele.server.api_models import View


def manual(page):
    return (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")


def example(page, language):
    return re.search(rf"```{language}\n(.*?)```", manual(page), re.DOTALL)[1]


def test_every_limit_is_stated_with_its_default():
    stated = re.findall(r"^\| `([A-Z_]+)` \| (\d+) \|", manual("hosting"), re.MULTILINE)
    assert {name.lower(): int(value) for name, value in stated} == asdict(Limits())


def test_every_key_of_a_view_is_explained_and_every_error_code_exists():
    assert [key for key in View.model_fields if f"`{key}`" not in manual("http")] == []
    stated = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| \d{3} \|(.*?)\|", manual("http"), re.MULTILINE)))
    refusals = {refusal.name.lower() for kind in Refusal.__subclasses__() for refusal in kind}
    assert set(stated) - refusals == {"illegal_action", "invalid_input"}


def test_the_shortest_record_replays():
    assert replay(open_record(example("records", "json").encode())).rolls == 1


def test_the_recipe_for_dice_gives_the_rolls_of_a_real_game():
    recipe, record = {}, json.loads((SAMPLES / "record-sea-finished.json").read_bytes())
    exec(example("records", "python"), recipe)
    rolls = [[int(face) for face in action[5:].split("+")] for action in record["actions"] if action[:5] == "roll:"]
    due = [list(islice(recipe["faces"](record["dice"]["secret"], n), len(roll))) for n, roll in enumerate(rolls)]
    assert rolls == due != []
