"""What the deciding player is offered, with all that would follow from it."""

from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from wasserspiele.contracts.presenter import BoardMove, Choice, Tone
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import Event
from wasserspiele.drawing.svg import Svg, document
from wasserspiele.games.entengruetze.art import animals
from wasserspiele.games.entengruetze.art.effects import signed, signpost
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Stepped, Tussled
from wasserspiele.games.entengruetze.rules.pond import COLOURS, NEIGHBOURS, Animal, Colour, Field, raised_colour
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.scene import piece, preview, route, turned
from wasserspiele.games.entengruetze.view.winning import fields_to_go, wins_by_driving
from wasserspiele.games.entengruetze.view.wording import Wording, capital, place, turning, unbroken
from wasserspiele.locales import Words

_SQUARE = (-52, -52, 104, 104)


def choices(state: PondState, say: Wording) -> list[Choice]:
    t = say.t
    if not isinstance(state.actor, int):
        return []
    if tussle := rules.tussle(state):
        return [_drive(state, tussle, field, say) for field in rules.drive_fields(state, tussle.field)]
    own = [Animal(state.turn, colour) for colour in COLOURS]
    eventful = _eventful_fields(state)
    steps = [
        (_step if field in eventful else _quiet_step)(state, animal, field, say)
        for animal in own
        for field in NEIGHBOURS[state.field_of(animal)]
    ]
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


def _field_picture(state: PondState, travel: Stepped | Driven) -> Svg | None:
    """On open water, an arrow in the colour that would grow. It hides no animal and no duckweed."""
    return None if travel.target in state.food or state.animals_on(travel.target) else _signpost(travel.raised)


def _eventful_fields(state: PondState) -> Container[Field | None]:
    """The fields to which a step may show more than turning discs: a tussle, a meal, a slipping marker or a win."""
    if state.options.each_step == "marker" or any(fields_to_go(state, seat) <= 1 for seat in range(state.players)):
        return NEIGHBOURS.keys()
    return {*rules.occupied(state), *state.food}


def _quiet_step(state: PondState, animal: Animal, target: Field, say: Wording) -> Choice:
    """A step that only turns the discs. Most steps are like that, so they are not played through."""
    seat, origin = animal.seat, state.field_of(animal)
    plain = _plain(animal, origin, target, say.cast.looks, say.t, driven=False)
    raised = raised_colour(origin, target)
    before, after = state.discs(seat), state.with_animal(animal, target).discs(seat)
    notes = (_own_turning(before[raised], after[raised], raised, say.t),)
    poses = turned(seat, before, after)
    return Choice(
        plain.action, plain.label, plain.move, notes, "plain", "", _signpost(raised), poses, phrase=plain.phrase
    )


@cache
def _own_turning(old: int, new: int, colour: Colour, t: Words) -> str:
    return unbroken(f"{capital(turning(old, new, colour, t))}.")


def _step(state: PondState, animal: Animal, target: Field, say: Wording) -> Choice:
    t = say.t
    choice = _plain(animal, state.field_of(animal), target, say.cast.looks, t, driven=False)
    if state.animals_on(target) and (strength := rules.equal_strength(state, animal, target)) is not None:
        why = t("Not allowed: after the step, both would be equally strong ({strength}).", strength=strength)
        return replace(choice, notes=(why,), tone="bad", tag="=", refused=True)
    events: list[Event] = []
    return _with_preview(choice, state, rules.step(state, animal, target, events), events, animal.seat, say)


def _drive(state: PondState, tussle: Tussled, target: Field, say: Wording) -> Choice:
    choice = _plain(tussle.weaker, tussle.field, target, say.cast.looks, say.t, driven=True)
    events: list[Event] = []
    after = rules.drive(state, tussle, target, events)
    return _with_preview(choice, state, after, events, tussle.stronger.seat, say)


@lru_cache(maxsize=8192)
def _plain(animal: Animal, origin: Field, target: Field, looks: tuple[str, ...], t: Words, *, driven: bool) -> Choice:
    """A step or a drive without what follows from it. It names no player, so all tables can share it."""
    say = Wording(Cast((), looks), t)
    picture = _likeness(looks[animal.seat], str(animal.colour))
    move = BoardMove(piece(animal), say.standing_on(animal, origin), picture, route(origin, target))
    heading, field = say.heading(origin, target), place(target)
    label = capital(t("{heading} to {field}", heading=heading, field=field))
    if driven:
        phrase = t("drive {animal} {heading} to {field}", animal=say.object(animal), heading=heading, field=field)
        return Choice(f"{origin}>{target}", label, move, phrase=phrase)
    phrase = t("move {animal} {heading} to {field}", animal=say.object(animal), heading=heading, field=field)
    return Choice(f"{origin}-{target}", label, move, phrase=phrase)


def _with_preview(
    choice: Choice, state: PondState, after: PondState, events: list[Event], seat: int, say: Wording
) -> Choice:
    """A step or a drive of this seat, with all that would follow from it."""
    travel = next(event for event in events if isinstance(event, Stepped | Driven))
    owner = travel.animal.seat
    change = state.discs(owner)[travel.raised], after.discs(owner)[travel.raised], travel.raised, say.t
    notes = [_own_turning(*change) if owner == seat else f"{say.name(owner)}: {turning(*change)}."]
    notes += _outcome(after, events, seat, say)
    tone, tag = _tone_and_tag(after, events, seat)
    picture = None if tag else _field_picture(state, travel)
    poses = preview(state, after)
    told = tuple(map(unbroken, notes))
    return Choice(choice.action, choice.label, choice.move, told, tone, tag, picture, poses, phrase=choice.phrase)


def _outcome(after: PondState, events: list[Event], seat: int, say: Wording) -> Iterator[str]:
    t = say.t
    for event in events:
        if isinstance(event, Tussled):
            yield from _tussle(after, event, seat, say)
        elif isinstance(event, Ate):
            eater = event.animal.seat
            if eater == seat:
                yield t("You eat: {sum}.", sum=say.sum_of(event))
            else:
                yield t("{name} eats: {sum}.", name=say.name(eater), sum=say.sum_of(event))
            if event.moved != event.worth:
                yield t("Never behind the start.")
    if after.winner == seat:
        yield t("That wins you the game!")
    elif after.winner is not None:
        yield t("That makes {name} the winner!", name=say.name(after.winner))


def _tussle(after: PondState, tussle: Tussled, seat: int, say: Wording) -> Iterator[str]:
    t, (high, low), stronger = say.t, tussle.strengths, tussle.stronger
    if stronger.seat == seat:
        yield t(
            "Tussle, {high} to {low}: you drive {animal} away.", high=high, low=low, animal=say.object(tussle.weaker)
        )
    else:
        yield t("Tussle, {low} to {high}: {name} drives you away.", high=high, low=low, name=say.name(stronger.seat))
    if wins_by_driving(after):
        yield (
            t("Then you can win!") if stronger.seat == seat else t("Then {name} can win!", name=say.name(stronger.seat))
        )
        return
    if tussle.field not in after.food:
        return
    # Whether the stronger animal eats is the same after every drive, so any of them tells.
    _, events = after.advance(after.legal_actions()[0])
    for meal in events:
        if not isinstance(meal, Ate) or meal.animal != stronger:
            continue
        if stronger.seat == tussle.weaker.seat:
            # The drive turns the eater's own discs, so the meal's worth is still open.
            yield t("Then {animal} eats.", animal=say.subject(stronger))
        else:
            yield t("Then {animal} eats: {worth}.", animal=say.subject(stronger), worth=signed(meal.worth))


def _tone_and_tag(after: PondState, events: list[Event], seat: int) -> tuple[Tone, str]:
    """How the target field is marked. Only a meal on that field counts, and not one on the field of the tussle.

    Players read a number by its colour. So green is always their gain, red their loss, and a rival's meal is neither.
    """
    meals = [event for event in events if isinstance(event, Ate)]
    landed = [meal for meal in meals if not any(isinstance(e, Driven) and e.by == meal.animal for e in events)]
    tag = signed(landed[0].worth) if landed else ""
    gain = sum(meal.worth for meal in landed if meal.animal.seat == seat)
    if after.winner is not None:
        return ("good", tag if gain > 0 else "!") if after.winner == seat else ("bad", "!")
    if isinstance(tussle := events[-1], Tussled):
        decisive = wins_by_driving(after)
        if tussle.stronger.seat == seat:
            return "good" if decisive else "clash", ">"
        return "bad" if decisive else "clash", "<"
    if any(meal.animal.seat != seat for meal in landed):
        return "clash", tag
    return "good" if gain > 0 else "bad" if gain < 0 else "plain", tag
