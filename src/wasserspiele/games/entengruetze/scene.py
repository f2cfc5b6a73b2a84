"""Where each part of the picture is in a state, and what it shows."""

from dataclasses import replace

from wasserspiele.drawing.svg import Point, Pose, Scene
from wasserspiele.games.entengruetze import rules
from wasserspiele.games.entengruetze.art import discs, pond
from wasserspiele.games.entengruetze.art.circle import Circle
from wasserspiele.games.entengruetze.art.table import part
from wasserspiele.games.entengruetze.outlook import about_to_win
from wasserspiele.games.entengruetze.pond import COLOURS, Animal, Field
from wasserspiele.games.entengruetze.state import PondState

_UNROLLED = Pose(pond.MIDDLE, pond.MIDDLE, scale=0.1, shown=False)
"""Missing duckweed waits here, to be thrown in from the middle."""


def circle(state: PondState) -> Circle:
    return Circle(state.players, max(state.options.goals))


def piece(animal: Animal) -> str:
    return part("animal", animal.seat, animal.colour)


def route(origin: Field, target: Field) -> tuple[Point, ...]:
    """The centre of each field on a straight way."""
    length = abs(target.x - origin.x) + abs(target.y - origin.y)
    dx, dy = (target.x - origin.x) // length, (target.y - origin.y) // length
    return tuple(pond.centre(origin.x + n * dx, origin.y + n * dy) for n in range(length + 1))


def scene(state: PondState) -> Scene:
    warnings = {part("warning", seat): Pose(20, -18, shown=about_to_win(state, seat)) for seat in range(state.players)}
    return _pieces(state) | numbers(state) | warnings


def numbers(state: PondState) -> Scene:
    """All that keeps count: discs, strengths, markers and goal stones."""
    poses: Scene = {}
    ring = circle(state)
    for seat in range(state.players):
        poses[part("marker", seat)] = ring.marker(seat, state.markers[seat])
        poses[part("goal", seat)] = ring.goal_stone(seat, state.goals[seat], state.markers[seat])
        for colour, value in zip(COLOURS, state.discs(seat), strict=True):
            upper = colour < colour.opposite
            poses[part("strength", seat, colour)] = Pose(31, 35, text=str(value))
            poses[part("value", seat, colour)] = Pose(0, -discs.ROW if upper else discs.ROW, text=str(value))
            if upper:
                poses[part("wheel", seat, colour)] = Pose(turn=discs.wheel_turn(value))
    return poses


def _pieces(state: PondState) -> Scene:
    poses = {piece(animal): Pose(*pond.centre(*field)) for animal, field in state.swimming()}
    if clash := rules.tussle(state):
        x, y = pond.centre(*clash.field)
        poses[piece(clash.stronger)] = Pose(x - 22, y - 20, scale=0.78)
        poses[piece(clash.weaker)] = Pose(x + 20, y + 20, turn=10, scale=0.72)
    taken = rules.occupied(state)
    for colour, field in zip(COLOURS, state.food, strict=True):
        pose = _UNROLLED if field is None else Pose(*pond.centre(*field))
        if field in taken:
            # Duckweed under an animal moves aside, so that it is not forgotten.
            pose = replace(pose, x=pose.x - 36, y=pose.y + 33, scale=0.48)
        poses[part("food", colour)] = pose
    return poses


def changes(before: PondState, after: PondState) -> Scene:
    """The poses that differ, warnings aside."""
    return differing(_pieces(before) | numbers(before), _pieces(after) | numbers(after))


def differing(before: Scene, after: Scene) -> Scene:
    return {name: pose for name, pose in after.items() if pose != before[name]}
