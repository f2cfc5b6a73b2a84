import json
import re

import pytest

from tests.support.memory import MemoryHost
from tests.support.servers import SAMPLES

IMPORTED = json.loads((SAMPLES / "record-pond-imported-and-resigned.json").read_bytes())
DICE = IMPORTED["dice"]
NONE = "No roll could be checked."


def said_of_dice(record):
    stage = json.loads(MemoryHost().ask("kim", "/ui/records/open", record))["stage"]
    return " ".join(re.search(r'verified">(.*?)</div>', stage, re.DOTALL)[1].split())


@pytest.mark.parametrize(
    ("dice", "text"),
    [
        (DICE, "Only the last 2 of 3 rolls were checked. These are genuine. The first roll came from another record."),
        (DICE | {"imported": 3}, f"{NONE} The first 3 rolls came from another record. </p>"),
        (DICE | {"imported": 0, "secret": None}, f"{NONE} The secret behind the dice is published only when"),
        (DICE | {"undone": 2}, "2 rolls were taken back, and came again."),
        ({"source": "entered"}, f"{NONE} The players rolled their own dice."),
        (None, f"{NONE} The record holds no secret"),
    ],
)
def test_the_viewer_says_which_rolls_it_could_not_check_and_gives_no_tick(dice, text):
    said = said_of_dice(IMPORTED | {"dice": dice})
    assert text in said
    assert "<svg" not in said


def test_the_viewer_ticks_a_record_whose_rolls_were_all_checked_and_shows_its_hash():
    record = json.loads((SAMPLES / "record-sea-finished.json").read_bytes())
    rolls = sum(action.startswith("roll") for action in record["actions"])
    said = said_of_dice(record)
    assert f"</svg>{rolls} rolls checked: all are genuine." in said
    assert record["dice"]["hash"] in said
