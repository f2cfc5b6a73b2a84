import pytest

import wasserspiele as ws
from tests.support.seas import board, position
from wasserspiele.locales import words

pytestmark = pytest.mark.slow


def solo(**options):
    return ws.new_game("meeresart", players=1, figures=1, **options)


def timeless(state):
    return ws.from_position({**state.position(), "turns": 0})


def by_brute_force(start):
    """Value iteration over every state that the readable rules can reach."""
    following = {start: None}
    queue = [start]
    for state in queue:
        following[state] = [timeless(state.apply(action)) for action in state.legal_actions()]
        for each in following[state]:
            if each not in following:
                following[each] = None
                queue.append(each)
    number = {state: n for n, state in enumerate(queue)}
    steps = [(state.dice, not (state.owed or state.declared), [*map(number.get, following[state])]) for state in queue]
    # Starting from above keeps circles of onward steps, which cost nothing, from passing for a way out.
    turns = [0.0 if state.won else 100.0 for state in queue]
    for _ in range(100):
        for n, (dice, declares, nexts) in reversed(list(enumerate(steps))):
            if values := [turns[each] for each in nexts]:
                turns[n] = sum(values) / len(values) if dice else declares + min(values)
    return dict(zip(queue, turns, strict=True))


@pytest.mark.parametrize(("options", "turns"), [({}, 67.1344), ({"swimmers": 1}, 9.5203)])
def test_the_default_board_has_its_known_optimum(options, turns):
    assert ws.solve(solo(**options)) == pytest.approx(turns, abs=5e-5)


@pytest.mark.parametrize("options", [{}, {"one_die": True}, {"lifebuoy": True, "one_die": True}])
def test_it_agrees_with_brute_force_in_every_phase(options):
    loop = board([[0, 1, 2, 3, 4, 5, 6, 7, 5], [2, 8]], [5, 6, 7] if options else [6, 8])
    exact = by_brute_force(solo(board=loop, **options))
    assert any(state.owed for state in exact) != options.get("lifebuoy", False)
    assert [ws.solve(state) for state in exact] == pytest.approx(list(exact.values()), abs=1e-6)


def test_swimmers_may_wait_where_none_began():
    links = [[0, 1, 2, 3, 4, 5, 6, 7, 8]]
    moved = position(options={"figures": 1, "board": board(links, [2, 3])}, waiting=["f7", "f8"])
    assert ws.solve(moved) == pytest.approx(ws.solve(solo(board=board(links, [7, 8]))))


def test_twelve_spots_are_solved():
    line = [range(15)]
    assert ws.solve(solo(board=board(line, range(3, 15)))) > ws.solve(solo(board=board(line, range(4, 15))))


@pytest.mark.parametrize(
    ("options", "key", "cause"),
    [
        ({"players": 2, "figures": 1}, "options.players", "must be 1"),
        ({"players": 1}, "options.figures", "not 5"),
        ({"players": 1, "figures": 1, "obstacles": "hard"}, "options.obstacles", "not 'hard'"),
        ({"players": 1, "figures": 1, "board": board([range(15)], range(2, 15))}, "options.board", "13 spots"),
    ],
)
def test_all_else_is_refused_with_key_and_cause(options, key, cause):
    with pytest.raises(ValueError, match=f"{key}: .*{cause}") as error:
        ws.solve(ws.new_game("meeresart", **options))
    assert "exakte Lösung" in error.value.worded(words("de"))
