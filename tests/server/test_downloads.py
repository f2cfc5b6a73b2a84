import pytest

from tests.support.printed import pages_of
from wasserspiele.games.meeresart.rules.board import shipped


def own_board(**changes):
    return {"start": {"game": "meeresart", "options": {"board": shipped("lagoon").data() | changes}}}


def test_a_kit_is_a_named_file_in_the_viewers_language(http):
    response = http.get("/ui/kits/entengruetze.pdf", headers={"Accept-Language": "de"})
    assert response.headers["content-type"] == "application/pdf"
    assert response.headers["content-disposition"] == 'attachment; filename="entengruetze-de-a4.pdf"'
    assert "Vor dem ersten Spiel" in pages_of(response.content)[0].text


def test_the_address_chooses_paper_language_line_art_and_size(http):
    pages = pages_of(http.get("/ui/kits/meeresart.pdf?paper=letter&lang=en&outline=on&large=1").content)
    assert round(pages[0].width) == 216
    assert "part 1 of 4" in pages[1].text
    assert pages[1].pixels(1).mean() > 220


def test_a_choice_left_empty_is_the_usual_one(http):
    response = http.get("/ui/kits/meeresart.pdf?paper=&lang=&outline=&large=")
    assert response.headers["content-disposition"] == 'attachment; filename="meeresart-en-a4.pdf"'


def test_an_editor_posts_its_own_board(http):
    response = http.post("/ui/kits/meeresart.pdf?lang=de", json=own_board(name="Möwe #1"))
    assert "Spielplan: Möwe #1" in pages_of(response.content)[0].text


def test_the_form_posts_the_looks_of_its_seats(http):
    response = http.post("/ui/kits/entengruetze.pdf", json={"start": {}, "looks": ["carp", "frog"]})
    assert "3 Carp 4 Frog 5 Duck 6 Stork" in pages_of(response.content)[0].text


@pytest.mark.parametrize(
    ("address", "body", "status", "cause"),
    [
        ("chess.pdf", None, 404, "nothing at this address"),
        ("meeresart.pdf?paper=a3", None, 422, "paper: must be one of 'a4', 'letter'"),
        ("meeresart.pdf?lang=fr", None, 422, "lang: must be one of 'de', 'en'"),
        ("meeresart.pdf?outline=perhaps", None, 422, "outline"),
        ("meeresart.pdf", [], 422, "must be an object"),
        ("meeresart.pdf", {"strat": {}}, 422, "Did you mean 'start'?"),
        ("meeresart.pdf", own_board(spots=["nowhere"]), 422, "start.options.board.spots[0]"),
        ("entengruetze.pdf", own_board(), 422, "start.game: must be one of 'entengruetze'"),
    ],
)
def test_a_mistake_is_answered_with_its_cause(http, address, body, status, cause):
    response = http.request("GET" if body is None else "POST", f"/ui/kits/{address}", json=body)
    assert response.status_code == status
    assert cause in response.json()["message"]
