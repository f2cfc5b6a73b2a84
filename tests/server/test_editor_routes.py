import pytest

from tests.support.boards import BAY, ocean
from tests.support.memory import MemoryHost
from wasserspiele.contracts.game import Game
from wasserspiele.games import GAMES


@pytest.mark.parametrize(
    ("address", "body", "status", "cause"),
    [
        ("chess/review", BAY, 404, "nothing at this address"),
        ("meeresart/review", [], 422, "must be an object"),
        ("meeresart/review", ocean(251), 422, "limit of 250"),
        ("meeresart/review", BAY | {"spots": ["z"]}, 422, "spots[0]: 'z' is no field"),
        ("meeresart/estimate", BAY | {"spots": []}, 422, "spots: needs at least one field"),
        ("entengruetze/review", BAY, 422, "is not a known key"),
        ("entengruetze/open", BAY, 422, "holds no set-up"),
    ],
)
def test_what_is_no_draft_is_answered_with_its_cause(http, address, body, status, cause):
    response = http.post(f"/ui/editors/{address}", json=body)
    assert response.status_code == status
    assert cause in response.json()["message"]


@pytest.mark.parametrize(
    "changes",
    [
        {"size": [1e-300, 1e-300]},
        {"size": [100_000, 0.001]},
        {"boat": {"x": -100_000, "y": 100_000}},
        {"fields": [each | BAY["boat"] for each in BAY["fields"]]},
    ],
)
def test_a_sea_of_absurd_shape_is_still_judged(http, changes):
    review = http.post("/ui/editors/meeresart/review", json=BAY | changes).json()
    assert review["start"]
    assert any(remark["marks"] for remark in review["remarks"])


def test_a_table_keeps_its_own_copy_of_the_board(http):
    start = http.post("/ui/editors/meeresart/review", json=BAY).json()["start"]
    table = http.post("/api/tables", json={"game": "meeresart", "seats": ["human"] * 2, "start": start}).json()
    assert http.get(f"/api/tables/{table['id']}/record").json()["options"]["board"] == BAY


def test_the_editor_of_a_game_without_sheets_offers_no_printing(monkeypatch):
    def offers_printing():
        page = MemoryHost().ask("kim", "/workshop/entengruetze")
        return 'id="print"' in page, 'id="kit"' in page

    assert offers_printing() == (True, True)
    monkeypatch.setattr(type(GAMES["entengruetze"]), "sheets", Game.sheets)
    assert offers_printing() == (False, False)
