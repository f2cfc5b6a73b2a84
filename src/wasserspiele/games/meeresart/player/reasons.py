"""An action and one reason for it: what happens when the search's line is played, or what the next roll then offers.

A child should understand the sentence. It names no player, and suits one person as well as a team.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from wasserspiele.contracts.engine import Rating
from wasserspiele.core.state import Event, play_through
from wasserspiele.games.meeresart.player import odds
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.board import BOAT
from wasserspiele.games.meeresart.rules.events import Met, PickedUp, Saved
from wasserspiele.games.meeresart.rules.pieces import Declaration, Rescuer
from wasserspiele.games.meeresart.rules.state import SeaState
from wasserspiele.games.meeresart.view.wording import fields
from wasserspiele.locales import N_, Words
from wasserspiele.search.contrast import telling

# The least chances that a sentence calls "usually" and "often".
USUALLY = 2 / 3
OFTEN = 1 / 3
SLIGHT = 0.05
"""Actions whose turns differ by less count as equally good."""


@lru_cache(maxsize=4)
def reasons(state: SeaState, ratings: tuple[Rating, ...], t: Words) -> dict[str, str]:
    """The sentence for each action, with a reason that does not hold for all others. `ratings` has the best first."""
    true = [[*_true_of(state, rating.line, t), *_by_value(rating, ratings, t)] for rating in ratings]
    return {
        rating.action: _sentence(state, rating.line, reason, t)
        for rating, reason in zip(ratings, telling(true), strict=True)
    }


def _sentence(state: SeaState, line: Sequence[str], reason: str, t: Words) -> str:
    """`line` is the advised action, followed by those that the search expects up to the next roll."""
    if line[0] == rules.PASS:
        return f"{t('Stay aboard')}: {reason}"
    if line[0] in tuple(Declaration):
        advice = t("Roll alone") if line[0] == Declaration.ALONE else t("Roll together")
        return f"{advice}: {reason}"
    lets_go = rules.must_dodge(state) and state.declared is Declaration.TOGETHER
    name, _, field = line[0].partition(">")
    last = play_through(state, line)[0].rescuer(name).at
    warning = " " + t("Whoever was along stays behind.") if lets_go else ""
    return f"{_swim(field, last, t)}: {reason}{warning}"


def _true_of(state: SeaState, line: Sequence[str], t: Words) -> Iterator[str]:
    """The reasons that are true of a line, the weightiest first."""
    if line[0] == rules.PASS:
        yield _staying(state, t)
    elif line[0] in tuple(Declaration):
        yield from _declaring(state.apply(line[0]), t)
    else:
        end, events = play_through(state, line)
        yield from _moving(end, end.rescuer(line[0].partition(">")[0]), events, t)


def _by_value(rating: Rating, ratings: Sequence[Rating], t: Words) -> Iterator[str]:
    if rating.value > ratings[0].value + SLIGHT:
        yield t("looking ahead, the coach finds a quicker way.")
    elif ratings[-1].value > rating.value + SLIGHT:
        yield t("looking ahead, the coach finds no quicker way.")
    yield t("it hardly matters here, as no move is clearly quicker.")


def _staying(state: SeaState, t: Words) -> str:
    if not rules.swims(state):
        return t("nobody can leave the boat with this roll.")
    if not state.waiting:
        return t("nobody is waiting any more.")
    if any(not each.escorts for each in state.afloat()):
        return t("a rescuer with free hands is already in the water.")
    return t("setting out can wait for a later roll.")


def _declaring(state: SeaState, t: Words) -> Iterator[str]:
    chances = {
        N_("that can {often} bring someone into the boat."): odds.of_saving(state),
        N_("that way someone can {often} be reached."): odds.of_finding(state),
        N_("that way two rescuers can {often} meet, and swim on for free."): odds.of_meeting(state),
    }
    yield from _by_chance(chances, t)
    if state.declared is Declaration.TOGETHER:
        yield t("someone is still on the way to the boat.")
    elif rules.may_pass(state):
        yield t("then a rescuer may get to set out.") if state.waiting else t("nobody is waiting any more.")
    elif state.waiting:
        yield t("then a rescuer with free hands can swim on.")
    else:
        yield t("the rescuers must get back aboard too.")


def _swim(first: str, last: str, t: Words) -> str:
    if first == last:
        return t("Swim to the boat") if last == BOAT else t("Swim to {field}", field=last)
    if last == BOAT:
        return t("Swim to {field} and on to the boat", field=first)
    return t("Swim to {field} and on to {last}", field=first, last=last)


def _moving(end: SeaState, mover: Rescuer, events: list[Event], t: Words) -> Iterator[str]:
    """`end` is the state after the line's moves."""
    if end.won:
        yield t("then everyone is aboard.")
        return
    if any(swim.rescuer == mover.name for swim in end.owed):
        yield t("that gains an extra step.")
        return
    for event in events:
        match event:
            case Saved() if event.rescuer == mover.name:
                yield t.plural("that brings someone to safety.", "that brings {n} people to safety.", event.swimmers)
            case PickedUp() if event.rescuer == mover.name:
                yield t("someone is waiting there for help.")
            case Met() if event.arriver == mover.name:
                yield from _meeting(end, t)
                return
            case Met() if event.resident == mover.name:
                yield t("another rescuer can come there at once, and both swim on for free.")
                return
    if mover.aboard:
        yield t("then this rescuer is safely back.")
    else:
        yield from _on_open_water(end, mover, t)


def _meeting(state: SeaState, t: Words) -> Iterator[str]:
    chances = {
        N_("the meeting there can {often} bring someone into the boat for free."): odds.of_saving(state),
        N_("after the meeting there, someone can {often} be reached for free."): odds.of_finding(state),
    }
    yield from _by_chance({text: chance for text, chance in chances.items() if chance >= OFTEN}, t)
    yield t("two rescuers meet there, and usually help each other on for free.")


def _on_open_water(end: SeaState, mover: Rescuer, t: Words) -> Iterator[str]:
    """What the field is good for, if all else stays as it is."""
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
    yield from _by_chance(chances, t)
    if mover.escorts or not end.waiting:
        yield t("then it is {steps} to the boat.", steps=fields(end.board.depth[mover.at], t))
    else:
        yield t("then it is {steps} to the nearest person.", steps=fields(end.steps_to_nearest_swimmer(mover.at), t))


def _by_chance(chances: dict[str, float], t: Words) -> Iterator[str]:
    """The messages whose chance is above 0, the likeliest first."""
    for text, chance in sorted(chances.items(), key=lambda entry: -entry[1]):
        if chance == 1:
            yield t(text, often=t("certainly"))
        elif chance:
            yield t(
                text, often=t("usually") if chance >= USUALLY else t("often") if chance >= OFTEN else t("sometimes")
            )
