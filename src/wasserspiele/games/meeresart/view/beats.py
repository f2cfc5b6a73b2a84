"""Acting out an action: its events become beats, so that nobody wonders why a figure has moved."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from wasserspiele.contracts.presenter import Beat, Travel
from wasserspiele.core.state import Event
from wasserspiele.drawing.strokes import at
from wasserspiele.drawing.svg import Pose, Scene, Svg
from wasserspiele.games.meeresart.art import cards, effects
from wasserspiele.games.meeresart.art.screen import screen_chart
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.events import (
    Began,
    Cooperated,
    Declared,
    Met,
    Moved,
    MustMoveOn,
    OpeningRolled,
    OpeningTied,
    Passed,
    PickedUp,
    Quarrelled,
    Rolled,
    Saved,
    SetDown,
    Won,
)
from wasserspiele.games.meeresart.rules.people import follow, whereabouts
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer, seat_of
from wasserspiele.games.meeresart.rules.routes import Way
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.scene import changes, companions, outfit, piece, scene, waiter, who
from wasserspiele.games.meeresart.view.wording import Wording


def beats(state: SeaState, action: str, say: Wording, *, posed: bool = True) -> list[Beat]:
    after, events = state.advance(action)
    animation = _Animation(state, after, say, posed)
    return [beat for event in events for beat in animation.act(event)]


def _sum(first: int, second: int) -> str:
    return f"{first} + {second} = {first + second}"


@dataclass
class _Animation:
    """Turns the events of one action into beats, and copies their values onto the board as it goes."""

    shown: SeaState
    """What the board shows so far. In the middle of an action, that is no position that the rules know."""
    after: SeaState
    say: Wording
    posed: bool
    """False if only the log needs the beats."""

    def act(self, event: Event) -> Iterator[Beat]:
        match event:
            case OpeningRolled() | OpeningTied() | Began():
                yield self._opening(event)
            case Declared():
                # The roll that follows tells what was declared.
                yield Beat(seat=event.seat, poses=self._show(self.after))
            case Rolled():
                yield from self._roll(event)
            case Passed():
                yield Beat(self.say.t("{name} stays aboard.", name=self.say.name(event.seat)), event.seat)
            case Moved():
                yield from self._move(event)
            case PickedUp():
                yield self._pick_up(event)
            case Saved():
                yield self._arrival(event)
            case MustMoveOn():
                yield self._onward(event)
            case Met():
                yield self._meeting(event)
            case Cooperated():
                yield from self._cooperation(event)
            case Quarrelled():
                yield from self._quarrel(event)
            case SetDown():
                yield from self._set_down(event)
            case Won():
                t = self.say.t
                text = t.plural("Ahoi! You have won, in {n} turn.", "Ahoi! You have won, in {n} turns.", event.turns)
                yield Beat(text, flash=self._on(BOAT, effects.hearts()), sound="win")

    def _show(self, state: SeaState, *events: Event) -> Scene:
        """The events tell which people have changed places."""
        state = follow(self.shown, events, state)
        poses = changes(self.shown, state) if self.posed else {}
        self.shown = state
        return poses

    def _on(self, place: str, effect: Svg) -> Svg:
        return at(*screen_chart(self.shown.board).point(place), effect)

    def _who(self, rescuer: str) -> cards.Who:
        return who(self.shown, self.shown.rescuer(rescuer), self.say.cast.looks)

    def _opening(self, event: OpeningRolled | OpeningTied | Began) -> Beat:
        t = self.say.t
        name = self.say.name
        if isinstance(event, OpeningRolled):
            text = t("Who begins? {name} rolls a {face}.", name=name(event.seat), face=event.face)
            return Beat(text, event.seat, dice=(event.face,), sound="dice", keeps_dice=True)
        if isinstance(event, OpeningTied):
            return Beat(t("A tie: {names} roll again.", names=t.join(map(name, event.seats))))
        text = t("{name} has the lowest number and begins.", name=name(event.seat))
        return Beat(text, event.seat, picture=cards.portrait(self.say.cast.looks[event.seat]), sound="good")

    def _roll(self, event: Rolled) -> Iterator[Beat]:
        t = self.say.t
        name = self.say.name(event.seat)
        state = self.after
        if event.declaration is Declaration.ALONE:
            text = t("{name} rolls a {face}.", name=name, face=event.total)
        else:
            terms = (*event.faces, event.bonus)[:2]
            text = t("{name} rolls for “together”: {sum}.", name=name, sum=_sum(*terms))
        if not rules.swims(state):
            text += " " + self.say.why_aboard(state)
        yield Beat(text, event.seat, dice=event.faces, sound="dice")
        if not rules.must_dodge(state):
            return
        if event.declaration is Declaration.ALONE:
            steps = self.say.fields(event.total)
            text = t("{name} has to dodge: {steps} towards the boat.", name=name, steps=steps)
        else:
            text = t(
                "With a total of {total}, {name} has to let go and swim towards the boat alone.",
                total=event.total,
                name=name,
            )
        picture = cards.hindrance(self.say.obstacle(state), self._who(rules.swims(state)[0].rescuer))
        yield Beat(f"{self.say.obstacle_ahead(state)} {text}", event.seat, picture=picture, sound="bad")

    def _move(self, event: Moved) -> Iterator[Beat]:
        sea = screen_chart(self.shown.board)
        mover = self.shown.rescuer(event.rescuer)
        name = piece(event.rescuer)
        if mover.aboard:
            jump = {name: Pose(*sea.point(BOAT))} | outfit(mover, afloat=True)
            yield Beat(seat=mover.seat, poses=jump, sound="splash")
        text = self._journey(event)
        end = event.route[-1]
        travellers = (name, *companions(self.shown, mover.name))
        moved = self.shown.with_rescuer(replace(mover, at=end))
        poses = self._show(replace(moved, owed=event.owed))
        if self.posed and end == mover.at:
            # After a loop the rescuer is on its old field, and must then step aside again for whoever else is there.
            resting = scene(self.shown)
            poses |= {each: resting[each] for each in travellers}
        travel = Travel(travellers, sea.way(event.route), counted=True)
        yield Beat(text, mover.seat, travel=travel, poses=poses, sound="step")

    def _journey(self, event: Moved) -> str:
        t = self.say.t
        name = self.say.owner(event.rescuer)
        field = event.route[-1]
        steps = self.say.fields(len(event.route) - 1)
        if field == BOAT:
            text = t("{name} swims {steps} and reaches the boat.", name=name, steps=steps)
            if event.steps > len(event.route) - 1:
                text += " " + t("The rest of the roll is not needed.")
            return text
        if event.route[0] == BOAT:
            return t("{name} jumps in and swims {steps} to {field}.", name=name, steps=steps, field=field)
        return {
            Way.ANY: t("{name} swims {steps} to {field}.", name=name, steps=steps, field=field),
            Way.BACK: t("{name} swims {steps} back to {field}.", name=name, steps=steps, field=field),
            Way.HOMEWARD: t("{name} swims {steps} towards the boat, to {field}.", name=name, steps=steps, field=field),
            Way.ONWARD: t("{name} swims one field further, to {field}.", name=name, field=field),
        }[event.way]

    def _pick_up(self, event: PickedUp) -> Beat:
        t = self.say.t
        name = self.say.owner(event.rescuer)
        helper = self.shown.rescuer(event.rescuer)
        picture = cards.pick_up(self._who(event.rescuer), whereabouts(self.shown).waiting[event.field])
        waiting = tuple(field for field in self.shown.waiting if field != event.field)
        joined = replace(self.shown.with_rescuer(replace(helper, escorts=event.escorts)), waiting=waiting)
        if event.escorts > 1:
            text = t("There is room on the lifebuoy: {name} takes one more person along.", name=name)
        else:
            text = t("{name} has reached someone! Now they swim together.", name=name)
        return Beat(
            text,
            helper.seat,
            poses=self._show(joined, event),
            flash=self._on(event.field, effects.hearts()),
            picture=picture,
            sound="good",
        )

    def _arrival(self, event: Saved) -> Beat:
        t = self.say.t
        guests = whereabouts(self.shown).escorted[event.rescuer]
        text = t.plural(
            "Welcome aboard! {name} has brought someone to safety.",
            "Welcome aboard! {name} has brought {n} people to safety.",
            event.swimmers,
            name=self.say.owner(event.rescuer),
        )
        if left := self.after.options.swimmers - self.after.saved:
            text += " " + t.plural("One more to go.", "{n} more to go.", left)
        elif not self.after.won:
            text += " " + t("Now bring the crew home too!")
        return Beat(
            text,
            seat_of(event.rescuer),
            poses=self._show(self.shown.with_rescuer(Rescuer(event.rescuer)), event),
            picture=cards.arrival(self._who(event.rescuer), guests),
            sound="good",
        )

    def _onward(self, event: MustMoveOn) -> Beat:
        t = self.say.t
        name = self.say.owner(event.rescuer)
        if event.partner:
            text = t("These two have only just met, so {name} swims one field further.", name=name)
        else:
            text = t("{name} can help only one person at a time, and swims one field further.", name=name)
        picture = cards.onward(self._who(event.rescuer))
        return Beat(text, seat_of(event.rescuer), poses=self._show(self.after), picture=picture)

    def _meeting(self, event: Met) -> Beat:
        say = self.say
        return Beat(
            f"{say.meeting(event.arriver, event.resident)} {say.stakes(self.after)}",
            seat_of(event.arriver),
            picture=cards.meeting(self._who(event.arriver), self._who(event.resident)),
            sound="splash",
        )

    def _encounter_roll(self, event: Cooperated | Quarrelled) -> Beat:
        return Beat(self.say.t("The two roll {sum}.", sum=_sum(*event.faces)), dice=event.faces, sound="dice")

    def _cooperation(self, event: Cooperated) -> Iterator[Beat]:
        yield self._encounter_roll(event)
        t = self.say.t
        text = t("Co-operation! Both swim {steps}.", steps=self.say.fields(event.swims[0].steps)) + " "
        if seat_of(event.arriver) == seat_of(event.resident):
            text += t("The rescuer that was there first starts.")
        else:
            text += t("{name} was there first and starts.", name=self.say.owner(event.resident))
        picture = cards.cooperation(self._who(event.arriver), self._who(event.resident), event.faces)
        yield Beat(text, poses=self._show(self.after), picture=picture, sound="good")

    def _quarrel(self, event: Quarrelled) -> Iterator[Beat]:
        t = self.say.t
        state = self.shown
        steps = self.say.fields(event.swims[0].steps)
        arriver, resident = self._who(event.arriver), self._who(event.resident)
        yield self._encounter_roll(event)
        if event.obstacle:
            text = t("With a total of {total}, the two cannot agree what to do.", total=sum(event.faces))
            picture = cards.hindrance(self.say.obstacle(state), arriver)
            yield Beat(f"{self.say.obstacle_ahead(state)} {text}", picture=picture, sound="bad")
        homeward = [swim.rescuer for swim in event.swims if swim.way is Way.HOMEWARD]
        back = [swim.rescuer for swim in event.swims if swim.way is Way.BACK]
        if not back:
            text = t("A quarrel! Both let go and swim {steps} towards the boat.", steps=steps)
        elif homeward:
            [helper], [other] = homeward, back
            name = self.say.owner(helper)
            text = t("A quarrel! {name} lets go and swims {steps} towards the boat.", name=name, steps=steps) + " "
            if seat_of(helper) == seat_of(other):
                text += t("The other rescuer goes back the way it came.")
            else:
                text += t("{name} goes back the way they came.", name=self.say.owner(other))
        else:
            text = t("A quarrel! Both swim {steps} back the way they came.", steps=steps)
        yield Beat(
            text,
            poses=self._show(replace(state, owed=self.after.owed)),
            flash=self._on(state.rescuer(event.arriver).at, effects.storm()),
            picture=cards.quarrel(arriver, resident, event.faces),
            sound="clash",
        )

    def _set_down(self, event: SetDown) -> Iterator[Beat]:
        state = self.shown
        helper = self.shown.rescuer(event.rescuer)
        parted = state.with_rescuer(replace(helper, escorts=event.escorts))
        poses = self._show(replace(parted, waiting=(*state.waiting, event.field)), event)
        if event.field == event.origin:
            text = self.say.t("Someone stays behind on {field} and waits for help again.", field=event.field)
        else:
            start = Pose(*screen_chart(state.board).point(event.origin), scale=0.8)
            yield Beat(seat=helper.seat, poses={waiter(whereabouts(self.shown).waiting[event.field]): start})
            text = self.say.t("Someone drifts to {field} and waits for help again.", field=event.field)
        yield Beat(text, helper.seat, poses=poses, flash=self._on(event.field, effects.ripples()), sound="splash")
