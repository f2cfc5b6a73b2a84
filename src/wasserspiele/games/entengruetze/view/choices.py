"""What the deciding player is offered, with all that would follow from it."""

from collections.abc import Iterator
from functools import cache

from wasserspiele.contracts.presenter import Choice, Move, Tone
from wasserspiele.core.state import Event
from wasserspiele.drawing.svg import Svg, document
from wasserspiele.games.entengruetze.art import animals
from wasserspiele.games.entengruetze.art.effects import signed, signpost
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Tussled
from wasserspiele.games.entengruetze.rules.pond import COLOURS, NEIGHBOURS, Animal, Colour, Field
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.outlook import wins_by_driving
from wasserspiele.games.entengruetze.view.scene import piece, preview, route
from wasserspiele.games.entengruetze.view.wording import Wording, capital, place, raised, sum_of, unbroken

_SQUARE = (-52, -52, 104, 104)


def choices(state: PondState, say: Wording) -> list[Choice]:
    t = say.t
    if not isinstance(state.actor, int):
        return []
    if clash := rules.tussle(state):
        return [_drive(state, clash, field, say) for field in rules.drive_fields(state, clash.field)]
    own = [Animal(state.turn, colour) for colour in COLOURS]
    steps = [_step(state, animal, field, say) for animal in own for field in NEIGHBOURS[state.field_of(animal)]]
    if all(step.refused for step in steps):
        phrase = t.within("pond", "pass")
        return [Choice(rules.PASS, t.within("pond", "Pass"), notes=(say.passing(state.turn),), phrase=phrase)]
    return steps


@cache
def _likeness(look: str, colour: str) -> Svg:
    return document(_SQUARE, animals.animal(look, colour))


@cache
def _signpost(colour: Colour) -> Svg:
    return document(_SQUARE, signpost(str(colour)))


def _field_picture(state: PondState, origin: Field, target: Field) -> Svg | None:
    """On open water, an arrow in the colour that would grow. It hides no animal and no duckweed."""
    return None if target in state.food or state.animals_on(target) else _signpost(raised(origin, target))


def _move(state: PondState, animal: Animal, target: Field, say: Wording) -> Move:
    origin = state.field_of(animal)
    picture = _likeness(say.cast.looks[animal.seat], str(animal.colour))
    return Move(piece(animal), say.standing_on(animal, origin), picture, route(origin, target))


def _step(state: PondState, animal: Animal, target: Field, say: Wording) -> Choice:
    t, origin = say.t, state.field_of(animal)
    action, move = f"{origin}-{target}", _move(state, animal, target, say)
    heading, field = say.heading(origin, target), place(target)
    label = capital(t("{heading} to {field}", heading=heading, field=field))
    phrase = t("move {animal} {heading} to {field}", animal=say.object(animal), heading=heading, field=field)
    if (strength := rules.equal_strength(state, animal, target)) is not None:
        why = t("Not allowed: after the step, both would be equally strong ({strength}).", strength=strength)
        return Choice(action, label, move, (why,), "bad", "=", refused=True, phrase=phrase)
    after, events = state.advance(action)
    colour = raised(origin, target)
    notes = [capital(say.turned(state, after, animal.seat, colour)) + ".", *_outcome(after, events, animal.seat, say)]
    tone, tag = _verdict(after, events, animal.seat)
    picture = None if tag else _field_picture(state, origin, target)
    poses = preview(state, after)
    return Choice(action, label, move, tuple(map(unbroken, notes)), tone, tag, picture, poses, phrase=phrase)


def _drive(state: PondState, clash: Tussled, target: Field, say: Wording) -> Choice:
    t, seat, victim = say.t, clash.stronger.seat, clash.weaker.seat
    action = f"{clash.field}>{target}"
    heading, field = say.heading(clash.field, target), place(target)
    label = capital(t("{heading} to {field}", heading=heading, field=field))
    phrase = t("drive {animal} {heading} to {field}", animal=say.object(clash.weaker), heading=heading, field=field)
    after, events = state.advance(action)
    turned = say.turned(state, after, victim, raised(clash.field, target))
    notes = [f"{capital(turned)}." if victim == seat else f"{say.name(victim)}: {turned}."]
    notes += _outcome(after, events, seat, say)
    tone, tag = _verdict(after, events, seat)
    move, picture = _move(state, clash.weaker, target, say), None if tag else _field_picture(state, clash.field, target)
    poses = preview(state, after)
    return Choice(action, label, move, tuple(map(unbroken, notes)), tone, tag, picture, poses, phrase=phrase)


def _outcome(after: PondState, events: list[Event], seat: int, say: Wording) -> Iterator[str]:
    t = say.t
    for event in events:
        if isinstance(event, Tussled):
            yield from _tussle(after, event, seat, say)
        elif isinstance(event, Ate):
            eater = event.animal.seat
            if eater == seat:
                yield t("You eat: {sum}.", sum=sum_of(event.worth))
            else:
                yield t("{name} eats: {sum}.", name=say.name(eater), sum=sum_of(event.worth))
            if event.worth < 0 and event.marker == 0:
                yield t("Never behind the start.")
    if after.winner == seat:
        yield t("That wins you the game!")
    elif after.winner is not None:
        yield t("That makes {name} the winner!", name=say.name(after.winner))


def _tussle(after: PondState, clash: Tussled, seat: int, say: Wording) -> Iterator[str]:
    t, (high, low), holder = say.t, clash.strengths, clash.stronger
    if holder.seat == seat:
        yield t(
            "Tussle, {high} to {low}: you drive {animal} away.", high=high, low=low, animal=say.object(clash.weaker)
        )
    else:
        yield t("Tussle, {low} to {high}: {name} drives you away.", high=high, low=low, name=say.name(holder.seat))
    if wins_by_driving(after):
        yield t("Then you can win!") if holder.seat == seat else t("Then {name} can win!", name=say.name(holder.seat))
    elif after.food[holder.colour] != clash.field:
        return
    elif holder.seat == clash.weaker.seat:
        # The drive turns the eater's own discs, so the meal's worth is still open.
        yield t("Then {animal} eats.", animal=say.subject(holder))
    else:
        yield t("Then {animal} eats: {worth}.", animal=say.subject(holder), worth=signed(after.worth(holder)))


def _verdict(after: PondState, events: list[Event], seat: int) -> tuple[Tone, str]:
    """The tone, and the tag for its field. A meal on the tussle's own field is no part of it.

    A number is read by its colour, so a green one is always a gain and a red one a loss. A rival's meal is neither.
    """
    meals = [event for event in events if isinstance(event, Ate)]
    landed = [meal for meal in meals if not any(isinstance(e, Driven) and e.by == meal.animal for e in events)]
    tag = signed(landed[0].worth) if landed else ""
    gain = sum(meal.worth for meal in landed if meal.animal.seat == seat)
    if after.winner is not None:
        return ("good", tag if gain > 0 else "!") if after.winner == seat else ("bad", "!")
    if clash := rules.tussle(after):
        decisive = wins_by_driving(after)
        if clash.stronger.seat == seat:
            return "good" if decisive else "clash", ">"
        return "bad" if decisive else "clash", "<"
    if any(meal.animal.seat != seat for meal in landed):
        return "clash", tag
    return "good" if gain > 0 else "bad" if gain < 0 else "plain", tag
