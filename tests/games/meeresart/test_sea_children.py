import json
from datetime import date
from random import Random
from statistics import mean

import pytest

from benchmarks.children import childrens_rings, play, usual_rings
from tests.support.boards import BAY
from tests.support.family import Family
from tests.support.memory import MemoryKeeper, finished
from wasserspiele.games import GAMES
from wasserspiele.games.replay import start_of
from wasserspiele.games.shared import read_link, shared_start

SEA = GAMES["meeresart"]
PRESET = {"board": "lagoon", "launch": 1}


def at(roll, *, waiting, declared="alone", options=(), **figures):
    """Red is to move, on the lagoon."""
    position = {"turn": 0, "turns": 9, "declared": declared, "total": roll, "waiting": waiting, "figures": figures}
    return SEA.from_position({"game": SEA.name, "options": PRESET | dict(options), **position})


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        *((PRESET | {"players": players}, True) for players in SEA.players),
        (PRESET | {"figures": 1, "swimmers": 2, "lifebuoy": True}, True),
        ({"board": BAY, "launch": 1, "figures": 1}, True),
        ({"board": "lagoon"}, False),
        ({"launch": 1}, False),
        ({"players": 1}, False),
        ({"players": 1, "board": "lagoon", "swimmers": 2}, False),
        ({"players": 1, "board": BAY, "figures": 1}, False),
    ],
)
def test_the_options_tell_the_childrens_game(options, expected):
    assert SEA.presenter.is_for_children(SEA.new(options)) is expected


def test_the_voyage_and_the_days_sea_keep_their_pars():
    starts = [SEA.voyage.start(leg, players) for leg in SEA.voyage.legs for players in (1, 2)]
    assert not any(map(SEA.presenter.is_for_children, [*starts, SEA.voyage.start_of_day(date(2026, 5, 1))]))


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        (at(3, waiting=[], B1={"at": "a3", "from": "a2"}), {"pass"}),
        (at(2, waiting=[], A2={"at": "a4", "from": "a3"}), {"A2>a2"}),
        (at(2, waiting=["a8"]), {"A1>a2", "A1>a14", "A1>a1", "A1>a13"}),
        (at(1, waiting=["a8"], A2={"at": "a3", "from": "a2"}), {"A2>a2", "A2>a4"}),
        (at(2, waiting=["a2"], A2={"at": "a8", "from": "a7"}), {"A1>a2", "A1>a14", "A1>a1", "A1>a13"}),
        (at(3, waiting=["a6"], declared="together", A1={"at": "a3", "from": "a2", "escorts": 1}), {"A1>boat"}),
        (
            at(
                3,
                waiting=["a6"],
                declared="together",
                options={"lifebuoy": True},
                A1={"at": "a3", "from": "a2", "escorts": 1},
            ),
            {"A1>boat", "A1>a6"},
        ),
        (at(None, waiting=["a6"], declared=None, A1={"at": "a3", "from": "a2", "escorts": 1}), {"together"}),
    ],
    ids=[
        "stay aboard when all are saved",
        "swim home when all are saved",
        "set out while someone waits",
        "swim on before another sets out",
        "set out if that reaches someone",
        "bring someone straight home",
        "or fetch another with a lifebuoy",
        "roll for the rescuer with someone",
    ],
)
def test_the_obvious_choice_is_to(state, expected):
    assert set(SEA.presenter.obvious(state)) == expected


@pytest.mark.parametrize(
    "variant", [{"obstacles": "hard", "one_die": True}, {"lifebuoy": True, "board": BAY, "figures": 1}]
)
def test_the_obvious_choices_are_legal_are_one_rescuers_and_end_any_variant(variant):
    rng, state = Random(1), SEA.new(PRESET | variant)
    while state.actor is not None:
        offered = state.legal_actions()
        if isinstance(state.actor, int):
            legal, offered = offered, SEA.presenter.obvious(state)
            assert set(offered) <= set(legal)
            assert len({action.partition(">")[0] for action in offered}) == 1
        state = state.apply(rng.choice(offered))
        assert state.turns < 300


def test_a_child_who_always_taps_a_ring_no_longer_drags_the_game_out():
    def games(rings, seeds, attentive):
        return [play(2, seed, rings, attentive=attentive) for seed in range(seeds)]

    assert max(game.after_all_are_saved for game in games(usual_rings, 4, attentive=True)) >= 18
    attentive, any_ring = games(childrens_rings, 25, attentive=True), games(childrens_rings, 25, attentive=False)
    assert max(game.after_all_are_saved for game in attentive) <= 4
    assert max(game.after_all_are_saved for game in any_ring) <= 12
    assert mean(game.turns for game in attentive) < 20
    assert mean(game.turns for game in any_ring) < 50


def is_for_children(family, table_id):
    page = finished(family.ask(f"/tables/{table_id}"))
    offer = json.loads(finished(family.ask(f"/ui/tables/{table_id}/update?since=0")))["offer"]
    assert ("fills-screen children" in page) == bool(offer["obvious"])
    return bool(offer["obvious"])


@pytest.mark.parametrize("seats", [["Kim"], ["Kim", "Ali", "Mo"]])
def test_the_game_stays_the_childrens_in_a_rematch_a_backup_and_a_link_and_its_ending_shows_no_bots(seats):
    home, away = Family(MemoryKeeper()), Family(MemoryKeeper(), seed="away")
    first = finished(home.begin(*seats, game=SEA.name, options=PRESET))
    finished(home.play(first))
    ending = finished(home.ask(f"/ui/tables/{first}/ending"))
    assert ending.count('class="portrait"') == len(seats)
    assert ("confetti" in ending, "pars" in ending, 'data-go="next"' in ending) == (True, False, False)

    again = finished(home.tables.rematch(first, home.who))
    assert is_for_children(home, again.id)
    finished(away.restore(finished(home.save())))
    [restored] = finished(away.tables.mine(away.who, 9, "running"))
    assert is_for_children(away, restored.id)
    link = read_link(shared_start("set-up", SEA.new(PRESET | {"players": len(seats)}).position()).packed())
    assert is_for_children(away, finished(away.begin(*seats, game=SEA.name, start=start_of(link.record).position())))
    assert not is_for_children(away, finished(away.begin(*seats, game=SEA.name)))
