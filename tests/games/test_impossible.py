"""Impossible options, positions, boards and records are refused with the key and the cause, in both languages."""

import copy
import re
from functools import reduce
from random import Random

import pytest

import wasserspiele as ws
from tests.support.matches import MATCHES, PIER, play
from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.record import read_record
from wasserspiele.games import GAMES
from wasserspiele.games.replay import replay
from wasserspiele.locales import words


def refused(read, key, cause):
    with pytest.raises(ValueError, match=f"^{re.escape(key)}: .*{re.escape(cause)}") as refusal:
        read()
    german = refusal.value.worded(words("de"))
    assert german.startswith(f"{key}: ")
    assert german != str(refusal.value)


def cases(*rows):
    return pytest.mark.parametrize(("given", "key", "cause"), rows, ids=[f"{key} {cause}" for _, key, cause in rows])


@cases(
    ({"players": 1}, "players", "at least 2, not 1"),
    ({"players": 5}, "players", "at most 4, not 5"),
    ({"players": "2"}, "players", "a whole number, not '2'"),
    ({"players": 2.0}, "players", "a whole number, not 2.0"),
    ({"goal": 9}, "goal", "from 10 to 200, not 9"),
    ({"goal": 201}, "goal", "from 10 to 200, not 201"),
    ({"goal": [30, True]}, "goal[1]", "from 10 to 200, not true"),
    ({"goal": [30, 60], "players": 3}, "goal", "each of 3 players, not 2"),
    ({"each_step": "stone"}, "each_step", "'goal', 'marker', not 'stone'"),
    ({"driven_eats": 0}, "driven_eats", "true or false, not 0"),
    ({"gaol": 30}, "gaol", "Did you mean 'goal'?"),
    ({"lifebuoy": True}, "lifebuoy", "not a known key"),
)
def test_options_of_the_pond(given, key, cause):
    refused(lambda: ws.new_game("entengruetze", **given), f"options.{key}", cause)


@cases(
    ({"players": 0}, "players", "at least 1, not 0"),
    ({"players": 6}, "players", "at most 5, not 6"),
    ({"players": True}, "players", "a whole number, not true"),
    ({"figures": 0}, "figures", "at least 1, not 0"),
    ({"figures": 6}, "figures", "at most 5, not 6"),
    ({"swimmers": 0}, "swimmers", "at least 1, not 0"),
    ({"swimmers": 11}, "swimmers", "spots go up to 10"),
    ({"launch": 3}, "launch", "1, 4, 5, 6, not 3"),
    ({"launch": 4, "players": 1}, "launch", "1 for one player, not 4"),
    ({"obstacles": True}, "obstacles", "'off', 'on', 'hard', not true"),
    ({"one_die": "yes"}, "one_die", "true or false, not 'yes'"),
    ({"board": "../boards/open-sea"}, "board", "'open-sea'"),
    ({"board": None}, "board", "an object"),
    ({"board": PIER}, "board", "too few fields (8) for the rescuers (8) and swimmers (4)"),
    ({"lifeboy": True}, "lifeboy", "Did you mean 'lifebuoy'?"),
)
def test_options_of_the_sea(given, key, cause):
    refused(lambda: ws.new_game("meeresart", **given), f"options.{key}", cause)


def with_field(name, x=0):
    return {"fields": [*PIER["fields"], {"id": name, "x": x, "y": 99}]}


@cases(
    (with_field("boat"), "fields[8].id", "not 'boat'"),
    (with_field("A1"), "fields[8].id", "lower-case"),
    (with_field("x" * 17), "fields[8].id", "1 to 16"),
    (with_field("a"), "fields[8].id", "'a' occurs twice"),
    (with_field("z", float("nan")), "fields[8].x", "a number, not nan"),
    (with_field("z"), "paths", "z cannot be reached"),
    ({"paths": [["a", "boat", "b"], list("böcdefg")]}, "paths", "a cannot be reached"),
    ({"paths": [list("aböcdefg")]}, "paths", "no path leads to the boat"),
    ({"paths": [["boat", "a", "a"]]}, "paths[0][2]", "links 'a' to itself"),
    ({"paths": [["boat", "q"]]}, "paths[0][1]", "'q' is no field"),
    ({"paths": ["boat", "a"]}, "paths[0]", "a list, not 'boat'"),
    ({"spots": []}, "spots", "at least one"),
    ({"spots": ["a", "a"]}, "spots[1]", "'a' occurs twice"),
    ({"spots": ["boat"]}, "spots[0]", "'boat' is no field"),
    ({"boat": {"x": 0}}, "boat.y", "is missing"),
    ({"size": [0, 297]}, "size[0]", "more than 0"),
    ({"sposts": ["a"]}, "sposts", "Did you mean 'spots'?"),
)
def test_boards(given, key, cause):
    refused(lambda: ws.new_game("meeresart", figures=1, board=PIER | given), f"options.board.{key}", cause)


FOOD = {"red": "b2", "green": "g2", "blue": "b7", "yellow": "g7"}


@cases(
    ({"turn": 2}, "turn", "a seat from 0 to 1, not 2"),
    ({"markers": [0]}, "markers", "each of 2 players, not 1"),
    ({"markers": [0, -1]}, "markers[1]", "at least 0, not -1"),
    ({"goals": [60, 201]}, "goals[1]", "at most 200"),
    ({"winner": 1}, "winner", "must be null with these markers and goals, not 1"),
    ({"winner": None, "markers": [0, 60]}, "winner", "must be 1"),
    ({"animals": [{}, {"blue": "i9"}]}, "animals[1].blue", "a1 to h8, not 'i9'"),
    ({"animals": [{"red": None}, {}]}, "animals[0].red", "a1 to h8, not null"),
    ({"animals": [{"yelow": "c3"}, {}]}, "animals[0].yelow", "Did you mean 'yellow'?"),
    ({"animals": [{"red": "c4", "green": "c4"}, {"red": "c4"}]}, "animals", "too many share c4"),
    ({"animals": [{"red": "c4"}, {"red": "c4"}]}, "animals", "equal strength share c4"),
    ({"animals": [{}, {"red": "c4", "blue": "c4"}]}, "animals", "neither belongs to the seat on turn"),
    ({"animals": [{"red": "c4", "blue": "c4"}, {}], "food": {}}, "animals", "while food is missing"),
    ({"food": {"red": "a1"}}, "food.red", "on the rim at a1"),
    ({"food": {"red": "c3", "blue": "c3"}}, "food.blue", "shares c3 with other food"),
    ({"marker": [0, 0]}, "marker", "Did you mean 'markers'?"),
)
def test_positions_of_the_pond(given, key, cause):
    refused(lambda: ws.from_position({"game": "entengruetze", "food": FOOD, **given}), key, cause)


OUT = {"at": "d6", "from": "d7"}


@cases(
    ({"turn": 2}, "turn", "a seat from 0 to 1, not 2"),
    ({"turns": -1}, "turns", "at least 0"),
    ({"waiting": ["zz"]}, "waiting[0]", "'zz' is no field"),
    ({"waiting": ["boat"]}, "waiting[0]", "'boat' is no field"),
    ({"waiting": ["a7", "a7"]}, "waiting[1]", "occurs twice"),
    ({"options": {"swimmers": 1}, "figures": {"A1": OUT | {"escorts": 1}}}, "waiting", "2 swimmers wait or are"),
    ({"figures": {"C1": {}}}, "figures", "not 'C1'"),
    ({"figures": {"A1": {"at": "zz"}}}, "figures.A1.at", "'zz' is no field"),
    ({"figures": {"A1": {"at": "d6", "from": "a7"}}}, "figures.A1.from", "linked to d6, and 'a7' is not"),
    ({"figures": {"A1": {"at": "d6"}}}, "figures.A1.from", "linked to d6"),
    ({"figures": {"A1": {"from": "d6"}}}, "figures.A1.from", "null for a rescuer aboard"),
    ({"figures": {"A1": {"escorts": 1}}}, "figures.A1.escorts", "0 for a rescuer aboard"),
    ({"figures": {"A1": OUT | {"escorts": 2}}}, "figures.A1.escorts", "lifebuoy"),
    ({"figures": {"A1": OUT, "B1": OUT}}, "figures.B1.at", "shares d6 with A1"),
    ({"figures": {"A1": OUT}, "waiting": ["d6"]}, "figures.A1.at", "with a waiting swimmer"),
    ({"opening": {"seats": [0, 1]}}, "opening", "over once a seat is on turn"),
    ({"turn": None, "opening": {"seats": [1, 0]}}, "opening", "in order"),
    ({"declared": "together"}, "declared", "'alone', not 'together'"),
    ({"declared": "alone", "total": 7}, "total", "6, not 7"),
    ({"total": 3}, "total", "the value of declared"),
    ({"declared": "alone", "waiting": []}, "declared", "everybody is already aboard"),
    ({"encounter": {"arriver": "A1", "resident": "B1"}}, "encounter", "two rescuers on the same field"),
    ({"owed": [{"rescuer": "A1", "steps": 3}]}, "owed[0].rescuer", "no rescuer in the water"),
    ({"figures": {"A1": OUT}, "owed": [{"rescuer": "A1", "steps": 3, "way": "onward"}]}, "owed[0].steps", "way"),
)
def test_positions_of_the_sea(given, key, cause):
    refused(lambda: ws.from_position({"game": "meeresart", "turn": 0, "waiting": ["a7"], **given}), key, cause)


@cases(
    ([], "position", "an object"),
    ({}, "game", "is missing"),
    ({"game": "chess"}, "game", "'entengruetze', 'meeresart', not 'chess'"),
    ({"game": ["meeresart"]}, "game", "must be one of"),
)
def test_positions_of_no_game(given, key, cause):
    refused(lambda: ws.from_position(given), key, cause)


RECORD = {"format": 1, "game": "meeresart", "options": {"players": 1}, "actions": ["alone", "roll:1"]}


@cases(
    ({"format": 2}, "format", "is 2, but this version of wasserspiele reads format 1"),
    ({"format": "1"}, "format", "a whole number"),
    ({"rules": 99}, "rules", "knows the rules up to"),
    ({"game": "chess"}, "game", "not 'chess'"),
    ({"options": {"players": 9}}, "options.players", "at most 5"),
    ({"actions": "alone"}, "actions", "a list"),
    ({"actions": ["alone", 4]}, "actions[1]", "a text, not 4"),
    ({"actions": ["alone", "alone"]}, "actions[1]", "'alone' is not allowed there. One die must be rolled now."),
    ({"start": {"waiting": ["zz"]}}, "start.waiting[0]", "'zz' is no field"),
    ({"start": {"options": {"players": 2}}}, "start.options", "differ from the record's options"),
    ({"seats": [{}, {}]}, "seats", "one entry per player: 1, not 2"),
    ({"result": {"winners": [0]}}, "result", "not what the actions lead to"),
    ({"dice": {"source": "seeded", "hash": "xyz"}}, "dice.hash", "64 hexadecimal digits"),
    ({"dice": {"source": "seeded", "hash": "0" * 64, "secret": "0" * 64}}, "dice.secret", "does not match the hash"),
    ({"dice": {"source": "entered", "imported": 2}}, "dice.imported", "at most 1, not 2"),
)
def test_records(given, key, cause):
    refused(lambda: replay(read_record(RECORD | given)), key, cause)


def test_a_record_of_older_rules_is_not_replayed_as_the_current_ones(monkeypatch):
    monkeypatch.setattr(GAMES["meeresart"], "rules_version", 2)
    refused(lambda: replay(read_record(RECORD | {"rules": 1})), "rules", "is 1, but the rules have changed since")
    assert replay(read_record(RECORD | {"rules": 2})).rolls == 1


def places(data, path=()):
    inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    for key, value in inner:
        yield (*path, key)
        yield from places(value, (*path, key))


ODD = [None, True, -1, 0, 1, 2, 5, 10**30, 1.5, "", "boat", "a", "c4", "A1", "B1", "back", "{0}", [], [0], {}, {1: 2}]


@pytest.mark.parametrize("index", range(0, len(MATCHES), 2))
@pytest.mark.slow
def test_a_position_with_any_value_changed_is_refused_or_can_be_played_on(index):
    rng, (game, options) = Random(index), MATCHES[index]
    positions = [state.position() for state, _ in play(ws.new_game(game, **options), index, limit=80)]
    accepted = 0
    for _ in range(150):
        position = copy.deepcopy(rng.choice(positions))
        top = rng.choice(list(position))
        *path, last = rng.choice(list(places({top: position[top]})))
        reduce(lambda data, key: data[key], path, position)[last] = rng.choice(ODD)
        try:
            start = ws.from_position(position)
        except InvalidInput as error:
            assert error.worded(words("de")).startswith(f"{error.key}: ")
            continue
        accepted += 1
        for state, _ in play(start, index, whim=1, limit=6):
            assert ws.from_position(state.position()) == state
    assert 0 < accepted < 150
