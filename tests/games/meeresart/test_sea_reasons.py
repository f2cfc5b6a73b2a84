"""Each sentence of a hint is read back, and checked by playing its line and all next rolls under the readable rules."""

import re
from collections import Counter
from dataclasses import replace

import pytest

import wasserspiele as ws
from tests.support.seas import play, position, random_game
from wasserspiele.games.meeresart import events as ev
from wasserspiele.games.meeresart import rules
from wasserspiele.games.meeresart.pieces import Declaration


class Line:
    def __init__(self, state, actions):
        self.start, self.end, self.events = state, state, []
        for action in actions:
            self.end, events = self.end.advance(action)
            self.events += events
        self.name = actions[0].partition(">")[0]

    @property
    def mover(self):
        return self.end.rescuer(self.name)

    @property
    def own_turn(self):
        return replace(self.end, turn=self.mover.seat, declared=rules.kind_of(self.mover), owed=(), encounter=None)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def at(self, field):
        return self.mover.at == field


def odds(state, kind, **details):
    """How many rolls allow a move with such an event, as the hints put it."""

    def allows(rolled):
        if state.encounter:
            if any(isinstance(event, ev.Quarrelled) for event in rolled[1]):
                return False
            starts = [replace(rolled[0], owed=(move, *rolled[0].owed[2:])) for move in rolled[0].owed[:2]]
        else:
            starts = [rolled[0]]
        for start in starts:
            for action in start.legal_actions():
                events = start.advance(action)[1]
                if kind is not ev.Met and any(isinstance(event, ev.SetDown) for event in events):
                    continue
                if any(isinstance(e, kind) and all(getattr(e, k) == v for k, v in details.items()) for e in events):
                    return True
        return False

    outcomes = {sum(map(int, re.findall(r"\d", roll))): roll for roll in state.legal_actions()}
    good = {total for total, roll in outcomes.items() if allows(state.advance(roll))}
    rolls = [sum(map(int, re.findall(r"\d", roll))) for roll in state.legal_actions()]
    return f"{sum(total in good for total in rolls)} of {len(rolls)}"


def cooperations(state):
    good = sum(any(isinstance(e, ev.Cooperated) for e in state.advance(roll)[1]) for roll in state.legal_actions())
    return f"{good} of 36"


def number(word):
    return 1 if word in ("an", "One", "someone") else int(word.split()[0])


ODDS, FIELD, STEPS = r"(\d+ of \d+) rolls", r"(\w+)", r"(\d+) fields?"
CLAIMS = {
    "Nobody can leave the boat with this roll": lambda x: x.start.legal_actions() == ["pass"],
    "Nobody is waiting any more, and whoever .*": lambda x: not x.start.waiting,
    r"(One|\d+) rescuers? with free hands (?:is|are) in the water already; .*": lambda x, n: (
        number(n) == sum(not (each.aboard or each.escorts) for each in x.start.rescuers)
    ),
    "Staying aboard uses up the turn, .*": lambda x: x.of(ev.Passed) and len(x.start.legal_actions()) > 1,
    f"With {ODDS} someone can be brought into the boat": lambda x, k: k == odds(x.end, ev.Saved),
    f"With {ODDS} a rescuer can reach someone": lambda x, k: k == odds(x.end, ev.PickedUp),
    f"With {ODDS} two rescuers can meet, .*": lambda x, k: k == odds(x.end, ev.Met),
    f"Going together moves someone on who is still {STEPS} from the boat": lambda x, n: (
        x.end.declared is Declaration.TOGETHER
        and int(n) in [x.end.board.depth[each.at] for each in x.end.team(x.end.turn) if each.escorts]
    ),
    "Nobody is waiting any more, so the rescuers aboard can stay there": lambda x: (
        not x.end.waiting and "pass" in x.end.apply("roll:6").legal_actions()
    ),
    "Going alone gives another rescuer the chance to set out": lambda x: len(x.end.apply("roll:6").legal_actions()) > 1,
    "Nobody is waiting any more, but the rescuers must .*": lambda x: not x.end.waiting and x.end.afloat(),
    "Going alone moves a rescuer with free hands, .*": lambda x: (
        x.end.waiting and "pass" not in x.end.apply("roll:1").legal_actions()
    ),
    "The obstacle leaves someone behind on (.*)": lambda x, fields: (
        re.findall(r"\w+\d", fields) == [event.field for event in x.of(ev.SetDown)]
    ),
    rf"Landing on {FIELD} gains (an|\d+) extra steps?": lambda x, field, n: (
        x.of(ev.MustMoveOn)[0].field == field and number(n) == sum(e.rescuer == x.name for e in x.of(ev.MustMoveOn))
    ),
    f"Meeting on {FIELD} gives two rescuers a free move: {ODDS} mean co-operation": lambda x, field, k: (
        x.of(ev.Met)[0].arriver == x.name and x.at(field) and k == cooperations(x.end)
    ),
    r"With (\d+) of them someone can be brought into the boat": lambda x, k: f"{k} of 36" == odds(x.end, ev.Saved),
    r"With (\d+) of them one of the two can reach someone": lambda x, k: f"{k} of 36" == odds(x.end, ev.PickedUp),
    r"This brings (someone|\d+ people) to safety": lambda x, n: ev.Saved(x.name, number(n)) in x.events,
    f"This reaches the person on {FIELD}, {STEPS} from the boat": lambda x, field, n: (
        ev.PickedUp(x.name, field) in x.events and x.end.board.depth[field] == int(n)
    ),
    "The rescuer climbs aboard, .*": lambda x: x.mover.aboard,
    "Nobody is waiting any more, so the rescuer climbs aboard": lambda x: x.mover.aboard and not x.end.waiting,
    "Then everyone is aboard": lambda x: x.end.won,
    "Another rescuer can meet this one there at once, .*": lambda x: x.end.encounter.resident == x.name,
    f"After that, two others can meet on {FIELD}": lambda x, field: (
        x.of(ev.Met)[0].field == field and x.name not in (x.end.encounter.arriver, x.end.encounter.resident)
    ),
    "After that, another rescuer can bring someone to safety": lambda x: any(
        event.rescuer != x.name for event in x.of(ev.Saved)
    ),
    f"After that, another rescuer can reach the person on {FIELD}": lambda x, field: any(
        event.rescuer != x.name and event.field == field for event in x.of(ev.PickedUp)
    ),
    f"On {FIELD} another rescuer can meet this one in the next turn, with {ODDS}": lambda x, field, k: (
        x.at(field) and k == odds(x.end, ev.Met, resident=x.name)
    ),
    f"From {FIELD} the boat is in reach with {ODDS}": lambda x, field, k: (
        x.at(field) and k == odds(x.own_turn, ev.Saved, rescuer=x.name)
    ),
    f"From {FIELD} someone is in reach with {ODDS}": lambda x, field, k: (
        x.at(field) and k == odds(x.own_turn, ev.PickedUp, rescuer=x.name)
    ),
    f"From {FIELD} a meeting is in reach with {ODDS}": lambda x, field, k: (
        x.at(field) and k == odds(x.own_turn, ev.Met, arriver=x.name)
    ),
    f"From {FIELD} it is {STEPS} to the boat": lambda x, field, n: x.at(field) and x.end.board.depth[field] == int(n),
    f"From {FIELD} it is {STEPS} to the nearest person": lambda x, field, n: (
        x.at(field) and int(n) == min(x.end.board.distances(field)[each] for each in x.end.waiting)
    ),
}


@pytest.fixture(scope="module")
def hints():
    """The two best and the worst advice for decisions from whole games."""
    starts = [ws.new_game("meeresart", swimmers=4), ws.new_game("meeresart", players=4, swimmers=2, obstacles="on")]
    starts += [random_game(seed, most_fields=20) for seed in range(14)]
    found = []
    for seed, start in enumerate(starts):
        for state in play(start, ws.bot("medium", seed=seed).choose, seed, limit=250 if seed < 2 else 70):
            if isinstance(state.actor, int):
                advice = ws.advise(state, nodes=150)
                found += [(state, each) for each in dict.fromkeys([*advice[:2], advice[-1]])]
    return found


def test_every_sentence_is_true_of_its_line(hints):
    checked = Counter()
    for state, advice in hints:
        line = Line(state, advice.line)
        for sentence in advice.reason.removesuffix(".").split(". "):
            [(claim, match)] = [(claim, match) for claim in CLAIMS if (match := re.fullmatch(claim, sentence))]
            assert CLAIMS[claim](line, *match.groups()), (state, advice)
            checked[claim] += 1
    assert len(checked) >= len(CLAIMS) - 3


def test_german_tells_the_same_fields_and_numbers(hints):
    for state in list(dict.fromkeys(state for state, _ in hints))[::5]:
        both = zip(ws.advise(state, nodes=150), ws.advise(state, nodes=150, lang="de"), strict=True)
        for english, german in both:
            assert sorted(re.findall(r"\w*\d", english.reason)) == sorted(re.findall(r"\w*\d", german.reason))
            assert set(english.reason.split(". ")).isdisjoint(german.reason.split(". "))


def test_a_hint_for_a_meeting_tells_what_it_can_bring():
    state = position({"A1": ("d6", "c6", 0), "A2": ("d8", "d9", 1)}, waiting=["a7"], declared="alone", total=2)
    reasons = {each.action: each.reason for each in ws.advise(state, nodes=100)}
    assert reasons["A1>d8"] == (
        "Meeting on d8 gives two rescuers a free move: 30 of 36 rolls mean co-operation. "
        "With 1 of them someone can be brought into the boat."
    )
