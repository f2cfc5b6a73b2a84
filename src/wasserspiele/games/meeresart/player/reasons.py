"""An action and one reason for it: what happens when the search's line is played, or what the next roll then offers.

A child should understand the sentence. It names no player, and suits one person as well as a team.
"""

from collections.abc import Sequence
from dataclasses import replace

from wasserspiele.core.state import Event, play_through
from wasserspiele.games.meeresart.player import odds
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.events import Met, PickedUp, Saved
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.wording import fields
from wasserspiele.locales import N_, Words

# The least chances that a sentence calls "usually" and "often".
USUALLY = 2 / 3
OFTEN = 1 / 3


def reason(state: SeaState, line: Sequence[str], t: Words) -> str:
    """`line` is the advised action, followed by those that the search expects up to the next roll."""
    if line[0] == rules.PASS:
        return f"{t('Stay aboard')}: {_staying(state, t)}"
    if line[0] in tuple(Declaration):
        advice = t("Roll alone") if line[0] == Declaration.ALONE else t("Roll together")
        return f"{advice}: {_declaring(state.apply(line[0]), t)}"
    lets_go = rules.must_dodge(state) and state.declared is Declaration.TOGETHER
    state, events = play_through(state, line)
    name, _, field = line[0].partition(">")
    mover = state.rescuer(name)
    warning = " " + t("Whoever was along stays behind.") if lets_go else ""
    return f"{_swim(field, mover.at, t)}: {_moving(state, mover, events, t)}{warning}"


def _staying(state: SeaState, t: Words) -> str:
    if not rules.swims(state):
        return t("nobody can leave the boat with this roll.")
    if not state.waiting:
        return t("nobody is waiting any more.")
    if any(not each.escorts for each in state.afloat()):
        return t("a rescuer with free hands is already in the water.")
    return t("setting out can wait for a later roll.")


def _declaring(state: SeaState, t: Words) -> str:
    chances = {
        N_("that can {often} bring someone into the boat."): odds.of_saving(state),
        N_("that way someone can {often} be reached."): odds.of_finding(state),
        N_("that way two rescuers can {often} meet, and swim on for free."): odds.of_meeting(state),
    }
    if text := _likeliest(chances, t):
        return text
    if state.declared is Declaration.TOGETHER:
        return t("someone is still on the way to the boat.")
    if rules.may_pass(state):
        return t("then a rescuer may get to set out.") if state.waiting else t("nobody is waiting any more.")
    if state.waiting:
        return t("then a rescuer with free hands can swim on.")
    return t("the rescuers must get back aboard too.")


def _swim(first: str, last: str, t: Words) -> str:
    if first == last:
        return t("Swim to the boat") if last == BOAT else t("Swim to {field}", field=last)
    if last == BOAT:
        return t("Swim to {field} and on to the boat", field=first)
    return t("Swim to {field} and on to {last}", field=first, last=last)


def _moving(end: SeaState, mover: Rescuer, events: list[Event], t: Words) -> str:
    """`end` is the state after the line's moves."""
    if end.won:
        return t("then everyone is aboard.")
    if any(swim.rescuer == mover.name for swim in end.owed):
        return t("that gains an extra step.")
    for event in events:
        match event:
            case Saved() if event.rescuer == mover.name:
                return t.plural("that brings someone to safety.", "that brings {n} people to safety.", event.swimmers)
            case PickedUp() if event.rescuer == mover.name:
                return t("someone is waiting there for help.")
            case Met() if event.arriver == mover.name:
                return _meeting(end, t)
            case Met() if event.resident == mover.name:
                return t("another rescuer can come there at once, and both swim on for free.")
    if mover.aboard:
        return t("then this rescuer is safely back.") if end.waiting else t("nobody is waiting any more.")
    return _on_open_water(end, mover, t)


def _meeting(state: SeaState, t: Words) -> str:
    chances = {
        N_("the meeting there can {often} bring someone into the boat for free."): odds.of_saving(state),
        N_("after the meeting there, someone can {often} be reached for free."): odds.of_finding(state),
    }
    likely = {text: chance for text, chance in chances.items() if chance >= OFTEN}
    return _likeliest(likely, t) or t("two rescuers meet there, and usually help each other on for free.")


def _on_open_water(end: SeaState, mover: Rescuer, t: Words) -> str:
    """What a field with nobody on it is good for, if all else stays as it is."""
    own = replace(end, turn=mover.seat, declared=rules.kind_of(mover), owed=(), encounter=None)
    chances = {
        N_("from there the boat is {often} one roll away."): odds.of_saving(own, mover.name),
        N_("from there someone is {often} one roll away."): odds.of_finding(own, mover.name),
    }
    if end.declared:
        text = N_("there another rescuer can {often} come and meet this one.")
        chances[text] = odds.of_meeting(end, resident=mover.name)
    if not end.owed and not end.encounter:
        chances[N_("from there a meeting is {often} one roll away.")] = odds.of_meeting(own, mover.name)
    if likeliest := _likeliest(chances, t):
        return likeliest
    if mover.escorts or not end.waiting:
        return t("then it is {steps} to the boat.", steps=fields(end.board.depth[mover.at], t))
    steps = end.steps_to_nearest_swimmer(mover.at)
    return t("then it is {steps} to the nearest person.", steps=fields(steps, t))


def _likeliest(chances: dict[str, float], t: Words) -> str | None:
    """The message with the highest chance, or None if all chances are 0."""
    text, chance = max(chances.items(), key=lambda entry: entry[1], default=("", 0))
    if not chance:
        return None
    if chance == 1:
        return t(text, often=t("certainly"))
    return t(text, often=t("usually") if chance >= USUALLY else t("often") if chance >= OFTEN else t("sometimes"))
