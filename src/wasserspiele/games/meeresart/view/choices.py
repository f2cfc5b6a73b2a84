"""What the deciding player is offered, with all that would follow from it."""

from wasserspiele.contracts.presenter import BoardMove, Choice, Tone
from wasserspiele.core.state import Event
from wasserspiele.drawing.svg import Svg
from wasserspiele.games.meeresart.art import cards
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.events import Met, MustMoveOn, PickedUp, Saved, SetDown
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer
from wasserspiele.games.meeresart.rules.routes import Route
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.scene import companions, piece, who
from wasserspiele.games.meeresart.view.wording import Wording, sentences


def choices(state: SeaState, say: Wording) -> list[Choice]:
    if not isinstance(state.actor, int):
        return []
    if not state.owed and state.declared is None:
        return [_declaration(state, declaration, say) for declaration in rules.declarations(state)]
    moves = [
        _move(state, state.rescuer(swim.rescuer), route, say)
        for swim in rules.swims(state)
        for route in rules.destinations(state, swim).values()
    ]
    if not rules.may_pass(state):
        return moves
    note = say.t("Leaving the boat is up to you.") if moves else say.why_aboard(state)
    picture = cards.staying(say.cast.looks[state.turn])
    phrase = say.t("stay aboard")
    return [*moves, Choice(rules.PASS, say.t("Stay aboard"), notes=(note,), picture=picture, phrase=phrase)]


def _declaration(state: SeaState, declaration: Declaration, say: Wording) -> Choice:
    t = say.t
    look = say.cast.looks[state.turn]
    two = next((who(state, each, say.cast.looks) for each in state.team(state.turn) if each.escorts), cards.Who(look))
    if declaration is Declaration.ALONE:
        label = t("Alone")
        note = sentences(t("One die, for a rescuer with nobody."), say.launching(state), say.dodging(state))
        picture = cards.declaration(cards.Who(look), dice=1)
    elif bonus := rules.bonus(state, declaration):
        label = t("Together")
        note = sentences(t("One die plus 3, for a rescuer with someone."), say.letting_go(state))
        picture = cards.declaration(two, dice=1, bonus=bonus)
    else:
        label = t("Together")
        note = sentences(t("Two dice, for a rescuer with someone."), say.letting_go(state))
        picture = cards.declaration(two, dice=2)
    if len(rules.declarations(state)) == 1:
        label = t.within("sea", "Roll")
    phrase = t("roll for a rescuer alone") if declaration is Declaration.ALONE else t("roll for a rescuer with someone")
    return Choice(declaration.value, label, notes=(note,), picture=picture, phrase=phrase)


def _move(state: SeaState, rescuer: Rescuer, route: Route, say: Wording) -> Choice:
    t = say.t
    end = route[-1]
    action = f"{rescuer.name}>{end}"
    after, events = state.advance(action)
    note, tone, sign = _landing(after, after.rescuer(rescuer.name), events, say)
    notes = [note]
    if left := sum(isinstance(event, SetDown) for event in events):
        notes.insert(0, t.plural("Someone stays behind.", "{n} people stay behind.", left))
        tone = "bad" if tone == "plain" else tone
    picture = cards.piece(who(state, rescuer, say.cast.looks))
    way = screen_chart(state.board).way(route)
    along = () if left else tuple(companions(state, rescuer.name))
    move = BoardMove(piece(rescuer.name), say.rescuer(rescuer), picture, way, counted=True, along=along)
    label = t("Into the boat") if end == BOAT else t("To {field}", field=end)
    return Choice(action, label, move, tuple(notes), tone, picture=sign, phrase=_phrase(rescuer, end, left, say))


def _phrase(rescuer: Rescuer, end: str, left_behind: int, say: Wording) -> str:
    t = say.t
    if rescuer.aboard:
        return t("jump in and swim to {field}", field=end)
    if end == BOAT:
        way = t("from {origin} to the boat", origin=rescuer.at)
    elif end == rescuer.at:
        way = t("in a circle back to {field}", field=end)
    else:
        way = t("from {origin} to {field}", origin=rescuer.at, field=end)
    if left_behind:
        return t("let go and swim {way}", way=way)
    if rescuer.escorts:
        return t.plural("swim {way} with the person", "swim {way} with {n} people", rescuer.escorts, way=way)
    return t("swim {way}", way=way)


def _landing(after: SeaState, mover: Rescuer, events: list[Event], say: Wording) -> tuple[str, Tone, Svg | None]:
    """What would happen where the move ends: in words, as a tone, and as a sign for those who cannot read."""
    t = say.t
    if after.won:
        return t("Ahoi! Then everyone is aboard."), "good", cards.sign_boat()
    for event in events:
        match event:
            case Saved():
                note = t.plural("You bring someone to safety!", "You bring {n} people to safety!", event.swimmers)
                return note, "good", cards.sign_boat()
            case PickedUp():
                return t("You reach someone and take them along!"), "good", cards.sign_help()
            case Met():
                note = say.meeting(event.arriver, event.resident) + " " + t("Co-operation or quarrel?")
                return note, "clash", cards.sign_meeting()
            case MustMoveOn(partner=None):
                return t("Someone is with you already, so you swim one field further."), "plain", cards.sign_onward()
            case MustMoveOn():
                return t("These two have only just met, so you swim one field further."), "plain", cards.sign_onward()
    if mover.aboard:
        return t("You climb aboard alone."), "plain" if after.waiting else "good", cards.sign_boat()
    return _way_left(after, mover, say), "plain", None


def _way_left(after: SeaState, mover: Rescuer, say: Wording) -> str:
    if mover.escorts or not after.waiting:
        return say.t("Then it is {steps} to the boat.", steps=say.fields(after.board.depth[mover.at]))
    steps = after.steps_to_nearest_swimmer(mover.at)
    return say.t("Then it is {steps} to the nearest person.", steps=say.fields(steps))
