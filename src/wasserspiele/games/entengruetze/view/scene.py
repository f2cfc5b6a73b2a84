"""Where each part of the picture is in a state, and what it shows.

Scenes are put together from cached pieces, because a move on a page needs a few dozen of them.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from wasserspiele.drawing.svg import Point, Pose, Scene, differing
from wasserspiele.games.entengruetze.art import discs, pond
from wasserspiele.games.entengruetze.art.circle import Circle
from wasserspiele.games.entengruetze.art.parts import part
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.pond import COLOURS, START, Animal, Field
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.winning import about_to_win

_AWAY = Pose(pond.MIDDLE, pond.MIDDLE, scale=0.1, shown=False)
_WARNINGS = {shown: Pose(20, -18, shown=shown) for shown in (False, True)}


def circle(state: PondState) -> Circle:
    return Circle(state.players, max(state.options.goals))


def start_fields(start: PondState, looks: Sequence[str]) -> dict[str, tuple[Field, ...]]:
    """Where each species starts on paper. The usual set-up is printed for a full table, however many play at first."""
    return dict(zip(looks, START if start.animals == START[: start.players] else start.animals, strict=False))


@cache
def piece(animal: Animal) -> str:
    return part("animal", animal.seat, animal.colour)


@cache
def route(origin: Field, target: Field) -> tuple[Point, ...]:
    """The centre of each field on a straight way."""
    length = abs(target.x - origin.x) + abs(target.y - origin.y)
    dx, dy = (target.x - origin.x) // length, (target.y - origin.y) // length
    return tuple(pond.centre(origin.x + n * dx, origin.y + n * dy) for n in range(length + 1))


def scene(state: PondState) -> Scene:
    warnings = {part("warning", seat): _WARNINGS[about_to_win(state, seat)] for seat in range(state.players)}
    return _moving(state) | ghosts(state) | warnings


def changes(before: PondState, after: PondState) -> Scene:
    """The poses that differ between two states, except those of the warnings."""
    return differing(_moving(before), _moving(after))


def preview(before: PondState, after: PondState) -> Scene:
    """The poses that show what a move would do.

    The discs turn at once. A marker stays, so that it can later be seen to travel, and its ghost goes ahead.
    """
    poses: Scene = {}
    for seat, marker in enumerate(after.markers):
        if after.animals[seat] != before.animals[seat]:
            poses |= turned(seat, before.discs(seat), after.discs(seat))
        if marker != before.markers[seat]:
            poses[part("ghost", seat)] = circle(after).marker(seat, marker)
    return poses


def ghosts(state: PondState) -> Scene:
    """The poses of the markers' ghosts outside a preview: each is hidden at its marker."""
    return {part("ghost", seat): _ghost(circle(state), seat, marker) for seat, marker in enumerate(state.markers)}


def numbers(state: PondState) -> Scene:
    """The discs, and the animals' strengths."""
    poses: Scene = {}
    for seat in range(state.players):
        poses |= _numbers(seat, state.discs(seat))
    return poses


@lru_cache(maxsize=1024)
def _ghost(ring: Circle, seat: int, marker: int) -> Pose:
    return replace(ring.marker(seat, marker), shown=False)


@lru_cache(maxsize=1024)
def _numbers(seat: int, values: tuple[int, ...]) -> Scene:
    poses: Scene = {}
    for colour, value in zip(COLOURS, values, strict=True):
        upper = colour < colour.opposite
        poses[part("strength", seat, colour)] = Pose(31, 35, text=str(value))
        poses[part("value", seat, colour)] = Pose(0, -discs.ROW if upper else discs.ROW, text=str(value))
        if upper:
            poses[part("wheel", seat, colour)] = Pose(turn=discs.wheel_turn(value))
    return poses


@lru_cache(maxsize=4096)
def turned(seat: int, before: tuple[int, ...], after: tuple[int, ...]) -> Scene:
    """The poses that change when a seat's discs go from some values to others."""
    return differing(_numbers(seat, before), _numbers(seat, after))


@lru_cache(maxsize=1024)
def _moving(state: PondState) -> Scene:
    return numbers(state) | _pieces(state) | _stones(state)


def _stones(state: PondState) -> Scene:
    poses: Scene = {}
    ring = circle(state)
    for seat, (marker, goal) in enumerate(zip(state.markers, state.goals, strict=True)):
        poses |= _stones_of(ring, seat, marker, goal)
    return poses


@lru_cache(maxsize=1024)
def _stones_of(ring: Circle, seat: int, marker: int, goal: int) -> Scene:
    return {part("marker", seat): ring.marker(seat, marker), part("goal", seat): ring.goal_stone(seat, goal, marker)}


@cache
def _centred(field: Field) -> Pose:
    return Pose(*pond.centre(*field))


def _pieces(state: PondState) -> Scene:
    poses = {piece(animal): _centred(field) for animal, field in state.swimming()}
    poses[part("tussle")] = _AWAY
    taken = rules.occupied(state)
    if clash := rules.tussle(state):
        # No drive goes along a diagonal, so the two animals stand on one. They take the less crowded diagonal.
        x, y = pond.centre(*clash.field)
        column, row = clash.field.x, clash.field.y
        crowd = [sum(each.x - column == way * (each.y - row) in (-1, 1) for each in taken) for way in (-1, 1)]
        side = 40 if crowd[1] < crowd[0] and clash.field not in state.food else -40
        poses[part("tussle")] = Pose(x, y, scale=0.56)
        poses[piece(clash.stronger)] = Pose(x + side, y - 42)
        poses[piece(clash.weaker)] = Pose(x - side, y + 40, turn=10, scale=0.95)
        for each in (clash.stronger, clash.weaker) if side > 0 else ():
            # The strengths change sides too, or the fields to pick would hide them.
            tag = part("strength", each.seat, each.colour)
            poses[tag] = replace(numbers(state)[tag], x=-31)
    for colour, field in zip(COLOURS, state.food, strict=True):
        pose = _AWAY if field is None else _centred(field)
        if field in taken:
            # Duckweed under an animal moves aside, so that it is not forgotten.
            pose = replace(pose, x=pose.x - 36, y=pose.y + 33, scale=0.48)
        poses[part("food", colour)] = pose
    return poses
