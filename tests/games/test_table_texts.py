"""What is said at a table is true of the game that is played there, whatever its options."""

import re

import pytest

from tests.support.matches import MATCHES, play, title
from wasserspiele.contracts.teaching import Figure
from wasserspiele.games import GAMES
from wasserspiele.locales import catalogue, words

EN, DE = words("en"), words("de")
SEAS = [match for match in MATCHES if match[0] == "meeresart"]
SEA = GAMES["meeresart"]


def steps(match):
    return list(play(SEA.new(match[1]), seed=2, limit=300))[:-1]


def prompt(state, t=EN):
    return SEA.presenter.prompt(state, SEA.default_cast(state.players, t), t)


def told(state, action):
    return " ".join(beat.text for beat in SEA.presenter.beats(state, action, SEA.default_cast(state.players, EN), EN))


def said(state, action, t):
    """Every text of a state and of its action."""
    show, cast = SEA.presenter, SEA.default_cast(state.players, t)
    yield show.prompt(state, cast, t)
    yield from (beat.text for beat in show.beats(state, action, cast, t))
    for choice in show.choices(state, cast, t):
        yield from (choice.label, choice.phrase, *choice.notes)


@pytest.mark.parametrize("match", SEAS, ids=title)
def test_no_text_speaks_of_what_the_options_leave_out(match):
    options = SEA.new(match[1]).options
    absent = {
        "two dice": options.one_die,
        "plus 3|3 is added|the die twice": not options.one_die,
        "lifebuoy|with [0-9]+ people": not options.lifebuoy,
        "only one person|with you already": options.lifebuoy,
        "obstacle|ahead!|dodg|total of": options.obstacles == "off",
        "total of 8|not 8|or 8": options.obstacles == "hard",
        "total of 7|not 7|or 7": options.obstacles == "on",
        "at least|to set out": options.launch == 1,
        "meets|who begins|you two|Red was there first": options.players == 1,
    }
    pattern = re.compile("|".join(words for words, holds in absent.items() if holds), re.IGNORECASE)
    texts = {text for state, action in steps(match) for text in said(state, action, EN)}
    assert [text for text in texts if pattern.search(text)] == []


@pytest.mark.parametrize("match", SEAS, ids=title)
def test_the_prompt_for_a_roll_names_the_dice_and_the_faces_that_launch(match):
    for state in (state for state, _ in steps(match) if state.dice):
        text = prompt(state)
        assert max(len(text), len(prompt(state, DE))) <= 70
        assert ("one die" in text) == (state.dice == 1)
        assert ("two dice" in text or "twice" in text) == (state.dice == 2)
        if state.declared == "alone" and state.waiting:
            aboard = tuple(each.name for each in state.team(state.turn) if each.aboard)
            faces = [
                roll[-1]
                for roll in state.legal_actions()
                if any(move.startswith(aboard) for move in state.apply(roll).legal_actions())
            ]
            assert re.findall("[1-6]", text) == (faces if len(faces) < 6 else [])


@pytest.mark.parametrize(
    ("options", "roll", "total"),
    [({"obstacles": "on"}, "roll:3+5", 8), ({"obstacles": "hard", "one_die": True}, "roll:4", 7)],
)
def test_letting_go_is_announced_before_the_roll_explained_after_it_and_asked_for(options, roll, total):
    figures = {"A1": {"at": "d8", "from": "d7", "escorts": 1}}
    position = {"game": "meeresart", "options": {"players": 1, **options}, "waiting": [], "figures": figures}
    state = SEA.from_position(position).apply("together")
    assert prompt(state).endswith(f"A total of {total} means letting go.")
    assert f"With a total of {total}, Red has to let go" in told(state, roll)
    assert prompt(state.apply(roll)) == f"Red, let go and swim {total} fields towards the boat."


@pytest.mark.parametrize("area", ["table", "browser-table", "coach", "bots"])
def test_the_german_of_a_game_in_progress_never_addresses_several_people(area):
    """One person may be playing alone, and is called “du”."""
    texts = [text for forms in catalogue("de", area).values() for text in forms]
    assert texts
    assert [text for text in texts if re.search(r"(?i)\b(ihr|euch|euer|eure[mnrs]?)\b", text)] == []


def rules_text(book):
    yield book.intro
    for section in (*book.sections, *book.aid):
        for block in section.blocks:
            yield from [block.caption] if isinstance(block, Figure) else (each.text for each in block.sentences)


def test_the_german_forms_and_the_rules_of_a_game_for_one_never_address_several_people():
    solo = SEA.rulebook(DE, SEA.new({"players": 1}))
    texts = [*rules_text(solo), *(text for forms in catalogue("de", "form").values() for text in forms)]
    # After "hat" and "bei", “ihr” means “its” and “it”.
    several = re.compile(r"(?i)(?<!hat )(?<!bei )\b(ihr|euch|euer|eure[mnrs]?|nehmt|wählt|kreuzt)\b")
    assert [text for text in texts if several.search(text)] == []


@pytest.mark.parametrize(
    ("game", "looks", "usual", "chosen", "examples"),
    [
        (
            "entengruetze",
            ["stork", "carp"],
            r"Mutz has|(red|blue) (frog|duck)\b",
            "red stork 17. It drives the blue carp",
            5,
        ),
        ("meeresart", ["purple", "green"], "Red|Yellow", "Green says “together”, rolls 1 + 2 and lands on Purple", 4),
    ],
)
def test_the_examples_of_a_kit_show_the_looks_that_were_chosen(game, looks, usual, chosen, examples):
    book, plain = (GAMES[game].rulebook(EN, None, each) for each in (looks, ()))
    text = " ".join(rules_text(book))
    assert (re.findall(usual, text), chosen in text) == ([], True)

    def pictures(sections):
        return {block.picture for section in sections for block in section.blocks if isinstance(block, Figure)}

    # Only the legends, and the pictures without a piece, stay the same.
    assert len(pictures(book.sections) - pictures(plain.sections)) == examples + 1
    assert not pictures(book.aid) & pictures(plain.aid)
