"""The tutorial and the rules page must tell the truth about the rules."""

import re

import pytest

from wasserspiele.contracts.teaching import Paragraph
from wasserspiele.games.meeresart import GAME
from wasserspiele.games.meeresart.rules import events
from wasserspiele.locales import catalogue, words

EN = words("en")
LESSONS = GAME.tutorial(EN)


def played(state, *actions):
    happened = []
    for action in actions:
        state, more = state.advance(action)
        happened += more
    return state, happened


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_waits_for_the_learner_and_its_answers_can_be_played(lesson):
    assert isinstance(lesson.state.actor, int)
    assert GAME.presenter.forced(lesson.state) is None
    assert lesson.answers
    for answer, replies in lesson.answers.items():
        assert played(lesson.state, answer, *replies)[0] != lesson.state


def test_the_tutorial_shows_every_landing_and_both_outcomes_of_an_encounter_and_ends_with_a_win():
    seen = [
        type(event)
        for lesson in LESSONS
        for answer, replies in lesson.answers.items()
        for event in played(lesson.state, answer, *replies)[1]
    ]
    taught = {events.PickedUp, events.Saved, events.MustMoveOn, events.Cooperated, events.Quarrelled, events.SetDown}
    assert taught <= set(seen)
    assert seen[-1] is events.Won


def test_the_example_on_the_rules_page_can_be_played_on_the_open_sea():
    script = "alone roll:2 pass  alone roll:6 B1>b4  alone roll:5 A1>c4  alone roll:3 B1>c6  alone roll:1 A1>b4"
    script += "  together roll:1+2 B1>b4 roll:4+3 A1>g6 B1>boat"
    state, happened = played(GAME.from_position({"game": GAME.name, "turn": 0}), *script.split())
    assert (state.saved, state.actor) == (1, 0)
    assert len(happened[-2].route) - 1 == 6


def test_the_rules_page_says_of_every_rule_whether_it_is_stated_or_ours():
    book = GAME.rulebook(EN)
    rules = [part for part in book.sections if part.title != "A rescue, turn by turn"]
    paragraphs = [block for part in rules for block in part.blocks if isinstance(block, Paragraph)]
    assert {sentence.origin for block in paragraphs for sentence in block.sentences} == book.origins.keys()


def test_the_german_is_gender_neutral_and_free_of_abbreviations():
    german = " ".join(form for forms in catalogue("de").values() for form in forms)
    assert "Zusammenarbeit" in german
    assert not re.findall(r"\b(?:SP|NSF|(?:Mit)?[Ss]pieler\w*|Retter\w*|Schwimmer\w*|Helfer\w*)\b", german)
