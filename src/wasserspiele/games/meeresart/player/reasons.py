"""An action and one reason for it: what happens when the search's line is played, or what the next roll then offers.

A child should understand the sentence. It speaks to the team, and names no player.
"""

from collections.abc import Sequence
from dataclasses import replace

from wasserspiele.core.state import Event
from wasserspiele.games.meeresart.player import odds
from wasserspiele.games.meeresart.rules import events as ev
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.locales import N_, Words

USUALLY, OFTEN = 2 / 3, 1 / 3


def reason(state: SeaState, line: Sequence[str], t: Words) -> str:
    """`line` holds no roll."""
    if line[0] == rules.PASS:
        return f"{t('Stay aboard')}: {_staying(state, t)}"
    if line[0] in tuple(Declaration):
        advice = t("Roll alone") if line[0] == Declaration.ALONE else t("Roll together")
        return f"{advice}: {_declaring(state.apply(line[0]), t)}"
    events: list[Event] = []
    for action in line:
        state, more = state.advance(action)
        events += more
    name, _, field = line[0].partition(">")
    mover = state.rescuer(name)
    return f"{_swim(field, mover.at, t)}: {_moving(state, mover, events, t)}"


def _staying(state: SeaState, t: Words) -> str:
    if not rules.moves(state):
        return t("nobody can leave the boat with this roll.")
    if not state.waiting:
        return t("nobody is waiting any more.")
    if any(not each.escorts for each in state.afloat()):
        return t("a rescuer with free hands is already in the water.")
    return t("setting out can wait for a later roll.")


def _declaring(state: SeaState, t: Words) -> str:
    prospects = {
        N_("that can {often} bring someone into the boat."): odds.saving(state),
        N_("that way someone can {often} be reached."): odds.finding(state),
        N_("that way two rescuers can {often} meet, and swim on for free."): odds.meeting(state),
    }
    if text := _likeliest(prospects, t):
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
    if any(move.rescuer == mover.name for move in end.owed):
        return t("that gains an extra step.")
    for event in events:
        match event:
            case ev.Saved() if event.rescuer == mover.name:
                return t.plural("that brings someone to safety.", "that brings {n} people to safety.", event.swimmers)
            case ev.PickedUp() if event.rescuer == mover.name:
                return t("someone is waiting there for help.")
            case ev.Met() if event.arriver == mover.name:
                return _meeting(end, t)
            case ev.Met() if event.resident == mover.name:
                return t("another rescuer can come there at once, and both swim on for free.")
    if mover.aboard:
        return t("then this rescuer is safely back.") if end.waiting else t("nobody is waiting any more.")
    return _outlook(end, mover, t)


def _meeting(state: SeaState, t: Words) -> str:
    prospects = {
        N_("the meeting there can {often} bring someone into the boat for free."): odds.saving(state),
        N_("after the meeting there, someone can {often} be reached for free."): odds.finding(state),
    }
    likely = {text: chance for text, chance in prospects.items() if chance >= OFTEN}
    return _likeliest(likely, t) or t("two rescuers meet there, and usually help each other on for free.")


def _outlook(end: SeaState, mover: Rescuer, t: Words) -> str:
    """What a field with nobody on it is good for, if all else stays as it is."""
    own = replace(end, turn=mover.seat, declared=rules.kind_of(mover), owed=(), encounter=None)
    prospects = {
        N_("from there the boat is {often} one roll away."): odds.saving(own, mover.name),
        N_("from there someone is {often} one roll away."): odds.finding(own, mover.name),
    }
    if end.declared:
        text = N_("there another rescuer can {often} come and meet this one.")
        prospects[text] = odds.meeting(end, resident=mover.name)
    if not end.owed and not end.encounter:
        prospects[N_("from there a meeting is {often} one roll away.")] = odds.meeting(own, mover.name)
    if likeliest := _likeliest(prospects, t):
        return likeliest
    if mover.escorts or not end.waiting:
        return t("then it is {steps} to the boat.", steps=_fields(end.board.depth[mover.at], t))
    steps = min(map(end.board.distances(mover.at).__getitem__, end.waiting))
    return t("then it is {steps} to the nearest person.", steps=_fields(steps, t))


def _likeliest(prospects: dict[str, float], t: Words) -> str | None:
    """Of messages with their chances, the likeliest, unless none can happen."""
    text, chance = max(prospects.items(), key=lambda prospect: prospect[1], default=("", 0))
    if not chance:
        return None
    if chance == 1:
        return t(text, often=t("certainly"))
    return t(text, often=t("usually") if chance >= USUALLY else t("often") if chance >= OFTEN else t("sometimes"))


def _fields(steps: int, t: Words) -> str:
    return t.plural("{n} field", "{n} fields", steps)
