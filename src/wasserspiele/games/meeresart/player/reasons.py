"""Why an action is worth making: what happens when the search's line is played, and what the next roll then offers.

The sentences speak to the team, and name no player.
"""

from collections.abc import Sequence
from dataclasses import replace

from wasserspiele.core.state import Event
from wasserspiele.games.meeresart import events as ev
from wasserspiele.games.meeresart import rules
from wasserspiele.games.meeresart.pieces import Declaration, Rescuer
from wasserspiele.games.meeresart.player import odds
from wasserspiele.games.meeresart.state import SeaState
from wasserspiele.locales import Words


def reason(state: SeaState, line: Sequence[str], t: Words) -> str:
    """`line` holds no roll."""
    if line[0] == rules.PASS:
        return _staying(state, t)
    if line[0] in tuple(Declaration):
        return _declaring(state.apply(line[0]), t)
    events: list[Event] = []
    for action in line:
        state, more = state.advance(action)
        events += more
    return " ".join(_moving(state, line[0].partition(">")[0], events, t))


def _staying(state: SeaState, t: Words) -> str:
    if not rules.moves(state):
        return t("Nobody can leave the boat with this roll.")
    if not state.waiting:
        return t("Nobody is waiting any more, and whoever sets out must swim back again.")
    if seekers := sum(not each.escorts for each in state.afloat()):
        return t.plural(
            "One rescuer with free hands is in the water already; staying aboard spares another the way back.",
            "{n} rescuers with free hands are in the water already; staying aboard spares another the way back.",
            seekers,
        )
    return t("Staying aboard uses up the turn, and leaves the start for a later roll.")


def _declaring(state: SeaState, t: Words) -> str:
    """The two best prospects of the roll that `state` awaits."""
    saving, finding, meeting = odds.saving(state), odds.finding(state), odds.meeting(state)
    prospects = [
        (saving, t("With {good} of {rolls} rolls someone can be brought into the boat.", **saving._asdict())),
        (finding, t("With {good} of {rolls} rolls a rescuer can reach someone.", **finding._asdict())),
        (meeting, t("With {good} of {rolls} rolls two rescuers can meet, for a free move each.", **meeting._asdict())),
    ]
    if found := [text for chance, text in sorted(prospects, key=lambda each: -each[0].share) if chance.good]:
        return " ".join(found[:2])
    if state.declared is Declaration.TOGETHER:
        depth = min(state.board.depth[each.at] for each in state.team(state.turn) if each.escorts)
        return t("Going together moves someone on who is still {steps} from the boat.", steps=_fields(depth, t))
    if rules.may_pass(state):
        if not state.waiting:
            return t("Nobody is waiting any more, so the rescuers aboard can stay there.")
        return t("Going alone gives another rescuer the chance to set out.")
    if not state.waiting:
        return t("Nobody is waiting any more, but the rescuers must get back aboard too.")
    return t("Going alone moves a rescuer with free hands, to get ready for the next person.")


def _moving(end: SeaState, name: str, events: list[Event], t: Words) -> list[str]:
    """What the line's moves do. `end` is the state after them."""
    mover, sentences = end.rescuer(name), []
    if left := [event.field for event in events if isinstance(event, ev.SetDown)]:
        sentences.append(t("The obstacle leaves someone behind on {fields}.", fields=t.join(left)))
    if onward := [event.field for event in events if isinstance(event, ev.MustMoveOn) and event.rescuer == name]:
        sentences.append(
            t.plural(
                "Landing on {field} gains an extra step.",
                "Landing on {field} gains {n} extra steps.",
                len(onward),
                field=onward[0],
            )
        )
    if any(move.rescuer == name for move in end.owed):
        return sentences
    if end.encounter and end.encounter.arriver == name:
        return sentences + _meeting(end, mover, t)
    deed, sequel = _deed(end, mover, events, t), _sequel(end, name, events, t)
    if deed is None:
        return [*sentences, _outlook(end, mover, t), *sequel]
    return [*sentences, deed, *(sequel or _bait(end, mover, t))]


def _meeting(state: SeaState, arriver: Rescuer, t: Words) -> list[str]:
    sentences = [
        t(
            "Meeting on {field} gives two rescuers a free move: {good} of {rolls} rolls mean co-operation.",
            field=arriver.at,
            **odds.cooperation(state)._asdict(),
        )
    ]
    if (saving := odds.saving(state)).good:
        sentences.append(t("With {good} of them someone can be brought into the boat.", good=saving.good))
    elif (finding := odds.finding(state)).good:
        sentences.append(t("With {good} of them one of the two can reach someone.", good=finding.good))
    return sentences


def _deed(end: SeaState, mover: Rescuer, events: list[Event], t: Words) -> str | None:
    for event in events:
        if isinstance(event, ev.Saved) and event.rescuer == mover.name:
            return t.plural("This brings someone to safety.", "This brings {n} people to safety.", event.swimmers)
        if isinstance(event, ev.PickedUp) and event.rescuer == mover.name:
            steps = _fields(end.board.depth[mover.at], t)
            return t("This reaches the person on {field}, {steps} from the boat.", field=mover.at, steps=steps)
    if not mover.aboard:
        return None
    if end.waiting:
        return t("The rescuer climbs aboard, and need not be brought back later.")
    return t("Nobody is waiting any more, so the rescuer climbs aboard.")


def _sequel(end: SeaState, name: str, events: list[Event], t: Words) -> list[str]:
    """What the moves that others owe achieve next."""
    if end.won:
        return [t("Then everyone is aboard.")]
    for event in events:
        match event:
            case ev.Met() if event.resident == name:
                return [t("Another rescuer can meet this one there at once, for a free move each.")]
            case ev.Met():
                return [t("After that, two others can meet on {field}.", field=event.field)]
            case ev.Saved() if event.rescuer != name:
                return [t("After that, another rescuer can bring someone to safety.")]
            case ev.PickedUp() if event.rescuer != name:
                return [t("After that, another rescuer can reach the person on {field}.", field=event.field)]
    return []


def _bait(end: SeaState, mover: Rescuer, t: Words) -> list[str]:
    """Whether the roll that the line declares next can bring another rescuer to the mover."""
    if not end.declared or not (meeting := odds.meeting(end, resident=mover.name)).good:
        return []
    return [
        t(
            "On {field} another rescuer can meet this one in the next turn, with {good} of {rolls} rolls.",
            field=mover.at,
            **meeting._asdict(),
        )
    ]


def _outlook(end: SeaState, mover: Rescuer, t: Words) -> str:
    """What a field with nobody on it is good for, if all else stays as it is."""
    own = replace(end, turn=mover.seat, declared=rules.kind_of(mover), owed=(), encounter=None)
    field, name = mover.at, mover.name
    saving, finding = odds.saving(own, name), odds.finding(own, name)
    meeting = odds.meeting(own, name) if not end.owed and not end.encounter else odds.Odds(0, 1)
    bait = _bait(end, mover, t)
    if saving.good and saving.share >= finding.share:
        text = t("From {field} the boat is in reach with {good} of {rolls} rolls.", field=field, **saving._asdict())
    elif finding.good:
        text = t("From {field} someone is in reach with {good} of {rolls} rolls.", field=field, **finding._asdict())
    elif meeting.good and not bait:
        text = t("From {field} a meeting is in reach with {good} of {rolls} rolls.", field=field, **meeting._asdict())
    elif mover.escorts or not end.waiting:
        text = t("From {field} it is {steps} to the boat.", field=field, steps=_fields(end.board.depth[field], t))
    else:
        steps = _fields(min(map(end.board.distances(field).__getitem__, end.waiting)), t)
        text = t("From {field} it is {steps} to the nearest person.", field=field, steps=steps)
    return " ".join([text, *bait])


def _fields(steps: int, t: Words) -> str:
    return t.plural("{n} field", "{n} fields", steps)
