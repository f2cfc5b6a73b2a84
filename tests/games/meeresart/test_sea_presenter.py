"""What the page is told about #meeresart: choices, previews, and how actions are acted out."""

from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

from tests.support.seas import play, position, random_game
from wasserspiele.core.cast import Cast
from wasserspiele.games.meeresart import GAME
from wasserspiele.games.meeresart.art import cards, figures
from wasserspiele.games.meeresart.art.obstacles import OBSTACLES, obstacle
from wasserspiele.locales import words

SHOW = GAME.presenter
EN, DE = words("en"), words("de")
CAST = Cast(("Kim", "Ali"), ("red", "blue"))


def two(figures, waiting=("g10",), actions="", **options):
    state = position(figures, players=2, options=options, waiting=list(waiting))
    for action in actions.split():
        state = state.apply(action)
    return state


def offered(state, t=EN):
    return {choice.action: choice for choice in SHOW.choices(state, CAST, t)}


def told(state, action, cast=CAST, t=EN):
    return [beat.text for beat in SHOW.beats(state, action, cast, t) if beat.text]


def spot(state, name):
    return next(place.at for place in SHOW.places(state, EN) if place.name == name)


def steps(seed, limit=150):
    """States of a game on an odd board, each with the action that is played there."""
    rng, state = Random(seed), random_game(seed, most_fields=16)
    for _ in range(limit):
        if state.actor is None:
            return
        action = rng.choice(state.legal_actions())
        yield state, action
        state = state.apply(action)


@pytest.mark.parametrize("seed", range(12))
def test_every_legal_action_is_offered_once_in_words_that_fit_a_phone(seed):
    t = (EN, DE)[seed % 2]
    for state, _ in steps(seed):
        cast = GAME.default_cast(state.players, t)
        choices = SHOW.choices(state, cast, t)
        assert sorted(each.action for each in choices) == ([] if state.dice else sorted(state.legal_actions()))
        assert all(0 < len(" ".join(each.notes)) <= 110 for each in choices)
        assert all(each.move or each.picture for each in choices)
        assert len({each.phrase for each in choices} - {""}) == len(choices)
        assert all(len(each.alert) <= 13 for each in SHOW.standings(state, cast, t))
        assert 0 < len(SHOW.prompt(state, cast, t)) <= 70


@pytest.mark.parametrize("seed", range(12))
def test_nothing_moves_without_being_acted_out_and_explained(seed):
    for state, action in steps(seed):
        cast = GAME.default_cast(state.players, EN)
        shown, beats = SHOW.scene(state, cast), SHOW.beats(state, action, cast, EN)
        for beat in beats:
            assert beat.poses.keys() <= shown.keys()
            if beat.travel:
                assert beat.text
                assert beat.travel.counted
                for name in beat.travel.parts:
                    shown[name] = replace(shown[name], x=beat.travel.route[-1][0], y=beat.travel.route[-1][1])
            shown |= beat.poses
        assert shown == SHOW.scene(state.apply(action), cast)
        assert any(beat.text for beat in beats) or action in ("alone", "together")
        assert [action] == [state.outcome(beat.dice) for beat in beats if beat.dice] or not state.dice


def test_each_destination_shows_its_route_and_what_would_happen_there():
    state = two({"A1": ("d4", "d3"), "B1": ("f5", "f4")}, ["b5"], "alone roll:3")
    choices = offered(state)
    assert choices["A1>b5"].move.route == tuple(spot(state, name) for name in ("d4", "c4", "b4", "b5"))
    assert {action: (choices[action].tone, *choices[action].notes) for action in ("A1>b5", "A1>f5", "A1>a4")} == {
        "A1>b5": ("good", "You reach someone and take them along!"),
        "A1>f5": ("clash", "Kim meets Ali. Co-operation or quarrel?"),
        "A1>a4": ("plain", "Then it is 2 fields to the nearest person."),
    }


def test_a_child_who_cannot_read_tells_the_landings_apart_by_their_signs():
    state = two({"A1": ("d4", "d3", 1), "A2": ("a4", "a3"), "B1": ("f6", "f5")}, ["b6"])
    together, alone = (offered(state.apply(a).apply(b)) for a, b in (("together", "roll:2+2"), ("alone", "roll:3")))
    signs = [together["A1>boat"], together["A1>b6"], together["A1>f6"], alone["A2>b6"]]
    assert [each.picture for each in signs] == [
        cards.sign_boat(),
        cards.sign_onward(),
        cards.sign_meeting(),
        cards.sign_help(),
    ]
    assert together["A1>a3"].picture is None


@pytest.mark.parametrize(("one_die", "dice"), [(False, 2), (True, 1)])
def test_the_dice_choices_show_the_dice_that_will_be_thrown(one_die, dice):
    choices = offered(two({"A1": ("d4", "d3", 1)}, one_die=one_die))
    assert [choices[action].picture.count('class="die"') for action in ("alone", "together")] == [1, dice]
    assert (">+3<" in choices["together"].picture) == one_die


def test_a_roll_too_low_says_why_and_passes_by_itself():
    state = two({}, actions="alone")
    assert told(state, "roll:3") == ["Kim rolls a 3. Leaving the boat takes a roll of at least 4."]
    assert SHOW.forced(state.apply("roll:3")) == "pass"
    assert SHOW.forced(state.apply("roll:4")) is None


def test_the_players_always_roll_and_make_their_own_move_themselves():
    assert SHOW.forced(two({})) is None
    only_way = two({"A1": ("d4", "d3")}, actions="alone roll:4", obstacles="on")
    assert only_way.legal_actions() == ["A1>boat"]
    assert SHOW.forced(only_way) is None


def test_an_owed_move_plays_itself_only_if_it_has_one_destination():
    figures = {"A1": ("d1", "boat", 1)}
    assert SHOW.forced(two(figures, ["d3"], "together roll:1+1 A1>d3")) == "A1>d4"
    assert SHOW.forced(two(figures, ["d4"], "together roll:1+2 A1>d4")) is None


def test_a_quarrel_is_explained_step_by_step():
    state = two({"A1": ("d2", "d1", 1), "B1": ("d4", "c4", 1)}, actions="together roll:1+1")
    assert told(state, "A1>d4") == [
        "Kim swims 2 fields to d4.",
        "Kim meets Ali. 5 or more is co-operation, 4 or less a quarrel.",
    ]
    state = state.apply("A1>d4")
    assert SHOW.roller(state) is None
    assert told(state, "roll:1+2", t=DE) == [
        "Die beiden würfeln 1 + 2 = 3.",
        "Streit! Beide lassen los und schwimmen 3 Felder Richtung Boot.",
        "Jemand bleibt auf d4 zurück und wartet wieder auf Hilfe.",
        "Jemand treibt auf c4 und wartet wieder auf Hilfe.",
    ]
    state = state.apply("roll:1+2")
    assert SHOW.prompt(state, CAST, EN) == "After the quarrel: Ali, swim 3 fields towards the boat."
    assert [standing.alert for standing in SHOW.standings(state, CAST, DE)] == ["Muss zurück"] * 2


def test_a_quarrels_card_shows_its_dice_and_names_who_goes_where():
    state = two({"A1": ("d2", "d1", 1), "B1": ("d4", "c4")}, actions="together roll:1+1 A1>d4")
    (card,) = (beat for beat in SHOW.beats(state, "roll:1+2", CAST, EN) if beat.picture)
    assert card.text.endswith("Kim lets go and swims 3 fields towards the boat. Ali goes back the way they came.")
    assert card.picture.count('class="die"') == 2


@pytest.mark.parametrize(("roll", "spare"), [("roll:1+1", False), ("roll:4+6", True)])
def test_steps_left_over_at_the_boat_are_mentioned(roll, spare):
    state = two({"A1": ("d2", "d3", 1)}, actions=f"together {roll}")
    assert told(state, "A1>boat")[0].endswith("The rest of the roll is not needed.") == spare
    assert offered(state, DE)["A1>boat"].phrase == "mit dem Menschen von d2 zum Boot schwimmen"


def test_figures_that_share_a_field_are_all_in_sight():
    state = two({"A1": ("d2", "d1", 1), "B1": ("d4", "c4", 1)}, actions="together roll:1+1 A1>d4 roll:1+2")
    x, y = spot(state, "d4")
    here = sorted(
        pose.x for pose in SHOW.scene(state, CAST).values() if pose.shown and pose.y == y and abs(pose.x - x) < 15
    )
    assert len(here) == 3
    assert here[1] == x
    assert all(right - left >= SHOW.reach(state) * 0.9 for left, right in pairwise(here))


def obstacle_card(turns, scenery=()):
    state = replace(two({"A1": ("d4", "d3")}, actions="alone", obstacles="on"), turns=turns)
    return SHOW.beats(state, "roll:4", replace(CAST, scenery=scenery), EN)[-1]


def test_every_obstacle_turns_up_with_its_name_and_its_picture():
    names = SHOW.scenery(EN)
    assert names.keys() == OBSTACLES.keys()
    seen = [obstacle_card(turns) for turns in range(1, 15)]
    for key, name in names.items():
        assert any(card.text.startswith(f"{name} ahead!") and obstacle(key) in card.picture for card in seen)


def test_only_the_tables_own_choice_of_obstacles_turns_up():
    seen = {obstacle_card(turns, ("swans", "<b>{Homework}")).text for turns in range(1, 15)}
    assert seen == {
        f"{name} ahead! Kim has to dodge: 4 fields towards the boat." for name in ("Swans", "<b>{Homework}")
    }


def test_a_four_brings_no_obstacle_to_a_crew_that_is_all_aboard():
    assert told(two({}, actions="alone", obstacles="on"), "roll:4") == ["Kim rolls a 4."]


def test_the_ending_says_ahoi_and_counts_what_happened():
    start = two({"A1": ("d2", "d1", 1), "B1": ("d4", "c4")}, [], swimmers=3)
    actions = ["together", "roll:1+1", "A1>d4", "roll:3+3", "B1>boat", "A1>boat"]
    ending = SHOW.ending(start, actions, CAST, EN)
    assert ending.headline == "Ahoi!"
    assert ending.figures == (
        ("3", "people safe aboard"),
        ("1", "turn taken"),
        ("10", "fields swum"),
        ("1", "time working together"),
    )


def test_the_people_saved_gather_in_the_boat_one_by_one():
    rng = Random(1)
    for state in islice(play(GAME.new({"players": 2}), lambda each: GAME.easy(each, rng), seed=1), 0, None, 9):
        shown = [name for name, pose in SHOW.scene(state, CAST).items() if pose.shown]
        assert sum(name.startswith("sea-saved") for name in shown) == state.saved
        assert sum(name.startswith("sea-waiting") for name in shown) == len(state.waiting)
    assert state.saved >= 9


def in_sight(state):
    """Each person who is seen, as their number and whether they are waiting, escorted or saved."""
    names = (name.split("-") for name, pose in SHOW.scene(state, CAST).items() if pose.shown)
    return sorted((int(name[2]), name[1]) for name in names if name[1] in ("waiting", "escorted", "saved"))


@pytest.mark.parametrize("seed", range(12))
def test_nobody_is_seen_twice(seed):
    for state, _ in steps(seed):
        people = [person for person, _ in in_sight(state)]
        behind_others = sum(each.escorts - 1 for each in state.rescuers if each.escorts)
        assert len(set(people)) == len(people) == state.options.swimmers - behind_others


def test_the_person_who_waited_is_the_one_in_the_lifebuoy_and_then_aboard():
    state = two({"A1": ("g8", "g7")}, ["a7", "g9", "d8"], "alone roll:1", swimmers=3)
    assert figures.escorted(1) in SHOW.beats(state, "A1>g9", CAST, EN)[-1].picture
    state, rng = state.apply("A1>g9"), Random(0)
    while not state.saved:
        assert (1, "escorted") in in_sight(state)
        roll = "roll:2+2" if state.dice == 2 else "roll:1"
        state = state.apply(
            roll if state.dice else "together" if "together" in state.legal_actions() else GAME.easy(state, rng)
        )
    assert in_sight(state) == [(0, "waiting"), (1, "saved"), (2, "waiting")]
