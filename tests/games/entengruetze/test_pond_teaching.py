"""The tutorial and the rulebook say what the rules do."""

import re
from functools import reduce
from xml.etree import ElementTree

import pytest

import wasserspiele as ws
from wasserspiele.contracts.teaching import Figure, Paragraph
from wasserspiele.games.entengruetze import GAME
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Tussled
from wasserspiele.locales import words

EN, DE = words("en"), words("de")
LESSONS = GAME.tutorial(EN)
BY_TITLE = {lesson.title: lesson for lesson in LESSONS}


def outcome(title):
    """The state and the events after a lesson's first answer."""
    return BY_TITLE[title].state.advance(next(iter(BY_TITLE[title].answers)))


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_the_frog_decides_and_can_go_wrong_and_each_answer_plays_through(lesson):
    assert lesson.state.actor == 0
    assert set() < set(lesson.answers) < set(lesson.state.legal_actions())
    for answer, replies in lesson.answers.items():
        assert reduce(ws.State.apply, (answer, *replies), lesson.state).actor != ws.CHANCE


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_every_number_in_a_moral_comes_from_the_move(lesson):
    for answer in lesson.answers:
        after, events = lesson.state.advance(answer)
        facts = {1, 14, *after.discs(0)}
        for event in events:
            facts |= {abs(event.worth)} if isinstance(event, Ate) else set()
            facts |= set(event.strengths) if isinstance(event, Tussled) else set()
            facts |= {abs(event.target.x - event.origin.x)} if isinstance(event, Driven) else set()
        assert set(numbers(lesson.moral)) <= facts


def test_the_german_lessons_have_the_same_numbers():
    for english, german in zip(LESSONS, GAME.tutorial(DE), strict=True):
        for part in ("task", "nudge", "moral"):
            assert getattr(english, part) != getattr(german, part)
            assert sorted(numbers(getattr(english, part))) == sorted(numbers(getattr(german, part)))


@pytest.mark.parametrize(("title", "colour", "eater"), [("Follow the stripes", 2, None), ("Wait for it", 1, "g5-f5")])
def test_a_lesson_that_asks_for_a_colour_accepts_every_step_that_raises_it(title, colour, eater):
    state = BY_TITLE[title].state
    raising = {step for step in state.legal_actions() if state.apply(step).discs(0)[colour] > state.discs(0)[colour]}
    assert set(BY_TITLE[title].answers) == raising - {eater}


def test_the_same_meal_is_bad_at_first_and_good_once_its_colour_is_raised():
    bad, good = (outcome(title)[1][-1] for title in ("Yuck!", "Now it tastes good"))
    assert (bad.animal, bad.field) == (good.animal, good.field)
    assert (bad.worth, good.worth) == (-6, 6)


def test_the_learner_drives_a_rival_and_then_an_own_animal():
    drives = [outcome(title)[1][0] for title in ("Off you go", "Across the pond")]
    assert [(drive.by.seat, drive.animal.seat) for drive in drives] == [(0, 1), (0, 0)]


def test_the_last_lesson_has_one_winning_step():
    state = LESSONS[-1].state
    assert [step for step in state.legal_actions() if state.apply(step).winner == 0] == list(LESSONS[-1].answers)


def blocks(book, kind):
    return [block for section in (*book.sections, *book.aid) for block in section.blocks if isinstance(block, kind)]


def test_the_rulebooks_worked_example_is_a_real_move():
    [example] = [section for section in GAME.rulebook(EN).sections if "worked through" in section.title]
    start = BY_TITLE["A friendly shove"].state
    tussle = start.apply("b3-b4")
    end = tussle.apply("b4>g4")
    (red, _, blue, _), raised, (eaten, opposite, _, _) = start.discs(0), tussle.discs(0)[2], end.discs(0)
    told = [red, blue, raised, raised, red, 5, eaten, opposite, eaten, opposite, end.markers[0] - start.markers[0]]
    assert numbers(example.blocks[0].sentences[0].text) == told


def test_the_rulebook_marks_all_three_origins_and_credits_the_author():
    book = GAME.rulebook(EN)
    assert {each.origin for block in blocks(book, Paragraph) for each in block.sentences} == {*book.origins, None}
    assert len(book.origins) == 3
    assert "Bernd Schüer" in book.credits[0]


@pytest.mark.parametrize("t", [EN, DE], ids=["en", "de"])
def test_the_rulebook_has_every_variant_under_its_german_title(t):
    leads = {block.lead for block in blocks(GAME.rulebook(t), Paragraph)}
    assert {"Spiellänge.", "Vorsprung.", "Gegenstrom.", "Vertriebene fressen nicht."} <= leads


def test_the_rulebooks_pictures_have_captions_but_no_words_and_no_ids():
    for figure in blocks(GAME.rulebook(DE), Figure):
        picture = ElementTree.fromstring(figure.picture)
        assert figure.caption
        assert not re.search("[a-zA-Z]", "".join(picture.itertext()))
        assert not [each for each in picture.iter() if each.get("id")]
