import json

import pytest

from tests.support.boards import SETUP
from wasserspiele.core.errors import InvalidInput
from wasserspiele.games import from_position, new_game
from wasserspiele.games.entengruetze.editor.editor import EDITOR
from wasserspiele.locales import words

EN = words("en")
CROWDED = SETUP | {"animals": [SETUP["animals"][0], SETUP["animals"][1] | {"blue": "a1"}]}


def opened(content):
    return EDITOR.open(json.dumps(content).encode(), EN)


def test_the_first_draft_is_the_usual_game():
    review = EDITOR.review(EDITOR.materials(EN)["first"], EN)
    assert from_position(review.start) == new_game("entengruetze")
    assert (review.summary, review.look["even"]) == ("Every disc shows 14.", True)


def test_discs_that_do_not_show_14_are_explained_by_their_sums():
    review = EDITOR.review(SETUP, EN)
    assert not review.look["even"]
    assert review.look["seats"][1]["sums"] == ["Red: 0 + 7 + 4 + 2 = 13", "Blue: 5 + 2 + 0 + 4 = 11"]
    assert from_position(review.start).position()["discs"][1] == {"red": 13, "green": 15, "blue": 11, "yellow": 17}


def test_animals_that_share_a_field_are_marked_and_cannot_be_played():
    review = EDITOR.review(CROWDED, EN)
    assert review.start is None
    assert [remark.marks for remark in review.remarks] == [("a1",)]


@pytest.mark.parametrize("draft", [SETUP, CROWDED])
def test_whatever_the_editor_saves_it_opens_again(draft):
    assert (opened(draft).draft, opened(draft).notice) == (draft, "")


def test_of_a_game_under_way_the_animals_are_taken_and_the_rest_is_mentioned():
    result = opened(SETUP | {"markers": [5, 0]})
    assert result.draft == SETUP
    assert "game under way" in result.notice


def test_a_board_of_the_other_game_is_refused():
    with pytest.raises(InvalidInput, match="no set-up of Entengrütze"):
        opened({"fields": []})
