"""Acting out an action: its events become beats."""

from collections.abc import Iterator
from dataclasses import replace

from wasserspiele.contracts.presenter import Beat, Travel
from wasserspiele.core.state import Event
from wasserspiele.drawing.svg import Pose, Scene, Svg, placed
from wasserspiele.games.entengruetze.art import effects
from wasserspiele.games.entengruetze.art.parts import part
from wasserspiele.games.entengruetze.art.pond import centre
from wasserspiele.games.entengruetze.rules.events import (
    Ate,
    Driven,
    FoodPlaced,
    GoalNeared,
    MarkerSlipped,
    Passed,
    Stepped,
    Tussled,
    Won,
)
from wasserspiele.games.entengruetze.rules.pond import Field
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.scene import changes, circle, ghosts, piece, route
from wasserspiele.games.entengruetze.view.wording import Wording, capital, place, unbroken


def beats(state: PondState, action: str, say: Wording) -> Iterator[Beat]:
    _, events = state.advance(action)
    for event in events:
        before = state
        match event:
            case FoodPlaced():
                state = state.with_food(event.colour, event.field)
                yield replace(_food(event, say), poses=changes(before, state))
            case Passed():
                yield Beat(say.passing(event.seat), event.seat)
            case Stepped():
                state = _with_stones_moved(state.with_animal(event.animal, event.target), events)
                yield replace(_step(event, say), poses=changes(before, state) | ghosts(before))
            case Tussled():
                yield _tussle(event, say)
            case Driven():
                state = state.with_animal(event.animal, event.target)
                calm = _vanished(part("tussle"), event.origin)
                yield replace(_drive(event, say), poses=changes(before, state) | ghosts(before) | calm)
            case Ate():
                state = state.with_marker(event.animal.seat, event.marker).with_food(event.animal.colour, None)
                yield from _meal(event, before, state, say)
            case Won():
                yield _victory(event, state, say)


def _with_stones_moved(state: PondState, events: list[Event]) -> PondState:
    """What a step does to the goal stone or the marker is shown with the step, and has no beat of its own."""
    for event in events:
        match event:
            case GoalNeared():
                return state.with_goal(event.seat, event.goal)
            case MarkerSlipped():
                return state.with_marker(event.seat, event.marker)
    return state


def _on(field: Field, effect: Svg) -> Svg:
    return placed(Pose(*centre(*field)), effect)


def _beside(field: Field, effect: Svg, gap: float) -> Svg:
    """Above the field, or below one in the top row."""
    x, y = centre(*field)
    return placed(Pose(x, y - gap if y > gap else y + gap), effect)


def _vanished(name: str, field: Field) -> Scene:
    """A part shrinks to nothing where it is."""
    return {name: Pose(*centre(*field), scale=0.1, shown=False)}


def _food(event: FoodPlaced, say: Wording) -> Beat:
    t = say.t
    text = t("The dice put the {colour} duckweed on {field}.", colour=say.stem(event.colour), field=place(event.field))
    return Beat(text, dice=(event.field.x, event.field.y), flash=_on(event.field, effects.splash()), sound="splash")


def _step(event: Stepped, say: Wording) -> Beat:
    t = say.t
    seat = event.animal.seat
    text = t(
        "{name} moves {animal} {heading} to {field}.",
        name=say.name(seat),
        animal=say.object(event.animal),
        heading=say.heading(event.origin, event.target),
        field=place(event.target),
    )
    return Beat(text, seat, travel=Travel((piece(event.animal),), route(event.origin, event.target)), sound="step")


def _tussle(event: Tussled, say: Wording) -> Beat:
    t = say.t
    text = t(
        "Tussle! {stronger} beats {weaker}, {high} to {low}.",
        stronger=capital(say.subject(event.stronger)),
        weaker=say.object(event.weaker),
        high=event.strengths[0],
        low=event.strengths[1],
    )
    return Beat(
        text, event.stronger.seat, flash=_beside(event.field, effects.score(*event.strengths), 112), sound="clash"
    )


def _drive(event: Driven, say: Wording) -> Beat:
    t = say.t
    text = t(
        "{name} drives {animal} {heading} to {field}.",
        name=say.name(event.by.seat),
        animal=say.object(event.animal),
        heading=say.heading(event.origin, event.target),
        field=place(event.target),
    )
    turned = effects.rise(str(event.raised), event.length)
    flash = _on(event.target, effects.splash()) + _beside(event.target, placed(Pose(scale=1.4), turned), 78)
    travel = Travel((piece(event.animal),), route(event.origin, event.target))
    return Beat(text, event.by.seat, travel=travel, flash=flash, sound="splash")


def _victory(event: Won, state: PondState, say: Wording) -> Beat:
    t = say.t
    text = t("{name} reaches the goal stone and wins!", name=say.name(event.seat))
    arrived = circle(state).marker(event.seat, state.markers[event.seat])
    return Beat(text, event.seat, flash=placed(arrived, effects.cheer()), sound="win")


def _meal(event: Ate, before: PondState, after: PondState, say: Wording) -> Iterator[Beat]:
    t = say.t
    seat = event.animal.seat
    moved = event.moved
    name = say.name(seat)
    text = t("{animal} eats: {sum}.", animal=capital(say.subject(event.animal)), sum=say.sum_of(event))
    if moved > 0:
        result = t.plural("{name} goes {n} field forward.", "{name} goes {n} fields forward.", moved, name=name)
    elif moved < 0:
        result = t.plural("{name} goes {n} field back.", "{name} goes {n} fields back.", -moved, name=name)
    else:
        result = t("The marker stays where it is.")
    # The marker glides in straight lines, so it is led through each corner of the circle on its way.
    way = circle(after).way(seat, before.markers[seat], event.marker)
    marker = part("marker", seat)
    eater = piece(event.animal)
    rest = Pose(*centre(*event.field))
    swallowed = _vanished(part("food", event.animal.colour), event.field)
    gulp = replace(rest, scale=1.3) if event.worth >= 0 else replace(rest, turn=-24, scale=0.9)
    yield Beat(
        unbroken(f"{text} {result}"),
        seat,
        poses=changes(before, after) | swallowed | {marker: way[0], eater: gulp},
        flash=_beside(event.field, effects.points_bubble(event.worth), 100),
        sound="good" if event.worth > 0 else "bad" if event.worth < 0 else "splash",
    )
    for pose in way[1:]:
        yield Beat(seat=seat, poses={marker: pose})
    yield Beat(seat=seat, poses={eater: rest})
