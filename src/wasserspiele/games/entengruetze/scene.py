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

_AWAY = Pose(pond.MIDDLE, pond.MIDDLE, scale=0.1, shown=False)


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
    return _moving(state) | ghosts(state) | warnings


def changes(before: PondState, after: PondState) -> Scene:
    """The poses that differ, warnings aside."""
    return _differing(_moving(before), _moving(after))


def preview(before: PondState, after: PondState) -> Scene:
    """The discs turn already. A marker stays, so that it can still be seen to travel, and its ghost goes ahead."""
    ahead = {
        part("ghost", seat): circle(after).marker(seat, marker)
        for seat, marker in enumerate(after.markers)
        if marker != before.markers[seat]
    }
    return _differing(numbers(before), numbers(after)) | ahead


def ghosts(state: PondState) -> Scene:
    """Outside a preview, each hides at its marker."""
    return {
        part("ghost", seat): replace(circle(state).marker(seat, marker), shown=False)
        for seat, marker in enumerate(state.markers)
    }


def numbers(state: PondState) -> Scene:
    """The discs, and the animals' strengths."""
    poses: Scene = {}
    for seat in range(state.players):
        for colour, value in zip(COLOURS, state.discs(seat), strict=True):
            upper = colour < colour.opposite
            poses[part("strength", seat, colour)] = Pose(31, 35, text=str(value))
            poses[part("value", seat, colour)] = Pose(0, -discs.ROW if upper else discs.ROW, text=str(value))
            if upper:
                poses[part("wheel", seat, colour)] = Pose(turn=discs.wheel_turn(value))
    return poses


def _moving(state: PondState) -> Scene:
    return _pieces(state) | _stones(state) | numbers(state)


def _stones(state: PondState) -> Scene:
    poses: Scene = {}
    ring = circle(state)
    for seat, (marker, goal) in enumerate(zip(state.markers, state.goals, strict=True)):
        poses[part("marker", seat)] = ring.marker(seat, marker)
        poses[part("goal", seat)] = ring.goal_stone(seat, goal, marker)
    return poses


def _pieces(state: PondState) -> Scene:
    poses = {piece(animal): Pose(*pond.centre(*field)) for animal, field in state.swimming()}
    poses[part("tussle")] = _AWAY
    if clash := rules.tussle(state):
        x, y = pond.centre(*clash.field)
        poses[part("tussle")] = Pose(x, y)
        # No drive goes along a diagonal, so there the two have room without hiding a field to pick.
        poses[piece(clash.stronger)] = Pose(x - 40, y - 42)
        poses[piece(clash.weaker)] = Pose(x + 40, y + 40, turn=10, scale=0.95)
    taken = rules.occupied(state)
    for colour, field in zip(COLOURS, state.food, strict=True):
        pose = _AWAY if field is None else Pose(*pond.centre(*field))
        if field in taken:
            # Duckweed under an animal moves aside, so that it is not forgotten.
            pose = replace(pose, x=pose.x - 36, y=pose.y + 33, scale=0.48)
        poses[part("food", colour)] = pose
    return poses


def _differing(before: Scene, after: Scene) -> Scene:
    return {name: pose for name, pose in after.items() if pose != before[name]}
