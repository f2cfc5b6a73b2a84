"""Where each part of the picture is in a state, and the picture put together from them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from wasserspiele.drawing.svg import UNDERLAY, Pose, Scene, Svg, document, el
from wasserspiele.games.meeresart.art.boat import benches, berths
from wasserspiele.games.meeresart.art.cards import Who
from wasserspiele.games.meeresart.art.figures import BESIDE
from wasserspiele.games.meeresart.art.pen import at
from wasserspiele.games.meeresart.art.sea import field_names
from wasserspiele.games.meeresart.art.table import TALLY_WIDTH, Table, part
from wasserspiele.games.meeresart.board import Board
from wasserspiele.games.meeresart.pieces import Rescuer
from wasserspiele.games.meeresart.stage import stage
from wasserspiele.games.meeresart.state import SeaState


def piece(rescuer: str) -> str:
    return part("rescuer", rescuer)


def waiter(board: Board, field: str) -> str:
    return part("waiting", board.order[field])


def person_on(board: Board, field: str) -> int:
    """Whose face is seen on a field. A state does not tell people apart, so the face belongs to the field."""
    return board.spots.index(field) if field in board.spots else board.order[field]


def guests(state: SeaState) -> list[int]:
    """Whose faces are seen aboard, in the order of arrival: those nearest the boat tend to be reached first."""
    board = state.board
    return sorted(range(state.options.swimmers), key=lambda spot: board.depth[board.spots[spot]])


def who(rescuer: Rescuer, looks: Sequence[str]) -> Who:
    return Who(looks[rescuer.seat], _number(rescuer), rescuer.escorts)


def _number(rescuer: Rescuer) -> int:
    return int(rescuer.name[1:]) - 1


def scene(state: SeaState) -> Scene:
    """In the middle of an action, a rescuer may be at the boat with people. They are shown at its side."""
    poses = _places(state) | _upper_deck(state) | _tallies(state)
    steps = {move.rescuer: move.steps for move in state.owed}
    for rescuer in state.rescuers:
        poses |= outfit(rescuer, afloat=_afloat(rescuer), owed=steps.get(rescuer.name, 0))
    return poses


def changes(before: SeaState, after: SeaState) -> Scene:
    old = scene(before)
    return {name: pose for name, pose in scene(after).items() if pose != old[name]}


def outfit(rescuer: Rescuer, *, afloat: bool, owed: int = 0) -> Scene:
    """The parts that go wherever a rescuer goes, and its likeness on the gauge."""
    name, escorting = rescuer.name, rescuer.escorts > 0
    return {
        part("body", name): Pose(*BESIDE[0]) if escorting else Pose(),
        part("wash", name): Pose(shown=afloat),
        part("escort", name): Pose(*BESIDE[1], shown=escorting),
        part("count", name): Pose(12, -9, shown=rescuer.escorts > 1, text=str(rescuer.escorts)),
        part("owed", name): Pose(-10, -14, shown=owed > 0, text=str(owed)),
        part("crew-afloat", name): Pose(shown=afloat),
        part("crew-aboard", name): Pose(0, 8, shown=not afloat),
        part("crew-escort", name): Pose(4, 9, scale=0.8, shown=escorting),
    }


def _afloat(rescuer: Rescuer) -> bool:
    return not rescuer.aboard or rescuer.escorts > 0


def _places(state: SeaState) -> Scene:
    board, sea = state.board, stage(state.board)
    poses = {waiter(board, each.id): Pose(*sea.point(each.id), scale=0.4, shown=False) for each in board.fields}
    crowds = defaultdict(list)
    deck = berths(state.players, state.options.figures, sea.hull[0])
    for rescuer in state.rescuers:
        if _afloat(rescuer):
            crowds[rescuer.at].append(piece(rescuer.name))
        else:
            # The next to leave the boat is the last to be drawn, so nobody on a crowded deck hides it.
            poses[piece(rescuer.name)] = sea.on_deck(deck[rescuer.seat][-1 - _number(rescuer)])
    for field in state.waiting:
        crowds[field].append(waiter(board, field))
    for place, crowd in crowds.items():
        x, y = sea.point(place)
        step, scale = (0, 1) if len(crowd) == 1 else (30 / len(crowd), 0.8)
        for i, name in enumerate(crowd):
            poses[name] = Pose(round(x + (i - (len(crowd) - 1) / 2) * step, 2), y, scale=scale)
    return poses


def _upper_deck(state: SeaState) -> Scene:
    sea, poses = stage(state.board), {}
    for number, bench in enumerate(benches(state.options.swimmers, sea.hull[0])):
        pose, taken = sea.on_deck(bench), number < state.saved
        poses[part("blanket", number)] = replace(pose, shown=not taken)
        poses[part("saved", number)] = replace(pose, shown=taken)
    return poses


def _tallies(state: SeaState) -> Scene:
    left, top, width, _ = stage(state.board).frame
    return {
        part("safe"): Pose(round(left + 4, 2), round(top + 2, 2), text=f"{state.saved}/{state.options.swimmers}"),
        part("turns"): Pose(round(left + width - 4 - TALLY_WIDTH, 2), round(top + 2, 2), text=str(state.turns)),
    }


def draw(state: SeaState, looks: Sequence[str], description: str, *, live: bool, height: float | None = None) -> Svg:
    """The whole board. Only a `live` one has ids."""
    board, sea, table = state.board, stage(state.board), Table(scene(state), live=live)
    return document(
        sea.frame,
        el("desc", description),
        table.people(),
        sea.backdrop,
        field_names(sea),
        UNDERLAY,
        table.tallies(),
        reversed([table.guest(number, person) for number, person in enumerate(guests(state))]),
        (table.waiting(board.order[each.id], person_on(board, each.id)) for each in board.fields),
        (table.rescuer(each.name, looks[each.seat], _number(each)) for each in reversed(state.rescuers)),
        class_="sea-board",
        width=height and round(height * sea.frame[2] / sea.frame[3]),
        height=height,
    )


def gauge(state: SeaState, seat: int, look: str) -> Svg:
    table, team = Table(scene(state)), state.team(seat)
    step = min(26, 100 / len(team))
    scale = min(1.0, step / 23)
    half = max(34, step * len(team) / 2 + 2)
    return document(
        (-half, -half / 2, 2 * half, half),
        (
            at((i - (len(team) - 1) / 2) * step, 0, table.crew_member(each.name, look, i), scale=scale)
            for i, each in enumerate(team)
        ),
    )
