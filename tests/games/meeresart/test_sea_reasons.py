"""Each hint is read back, and checked by playing its line and all next rolls under the readable rules."""

import re
from dataclasses import replace

import pytest

import wasserspiele as ws
from tests.support.seas import play, position, random_game
from wasserspiele.games.meeresart.rules import rules
from wasserspiele.games.meeresart.rules.events import Cooperated, Met, MustMoveOn, PickedUp, Quarrelled, Saved, SetDown
from wasserspiele.games.meeresart.rules.pieces import Declaration


class Line:
    def __init__(self, state, own, advice):
        self.value, self.values, actions = own.value, [each.value for each in advice], own.line
        self.start, self.end, self.events = state, state, []
        for action in actions:
            self.end, events = self.end.advance(action)
            self.events += events
        self.first, (self.name, _, self.field) = actions[0], actions[0].partition(">")

    @property
    def mover(self):
        return self.end.rescuer(self.name)

    @property
    def own_turn(self):
        return replace(self.end, turn=self.mover.seat, declared=rules.kind_of(self.mover), owed=(), encounter=None)

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def odds(state, kind, **details):
    """How often the next roll allows a move with such an event, in a word."""

    def allows(rolled):
        if state.encounter:
            if any(isinstance(event, Quarrelled) for event in rolled[1]):
                return False
            starts = [replace(rolled[0], owed=(move, *rolled[0].owed[2:])) for move in rolled[0].owed[:2]]
        else:
            starts = [rolled[0]]
        for start in starts:
            for action in start.legal_actions():
                events = start.advance(action)[1]
                if kind is not Met and any(isinstance(event, SetDown) for event in events):
                    continue
                if any(isinstance(e, kind) and all(getattr(e, k) == v for k, v in details.items()) for e in events):
                    return True
        return False

    outcomes = {sum(map(int, re.findall(r"\d", roll))): roll for roll in state.legal_actions()}
    good = {total for total, roll in outcomes.items() if allows(state.advance(roll))}
    rolls = [sum(map(int, re.findall(r"\d", roll))) for roll in state.legal_actions()]
    sixths = 6 * sum(total in good for total in rolls) / len(rolls)
    return (
        "certainly" if sixths == 6 else "usually" if sixths >= 4 else "often" if sixths >= 2 else sixths and "sometimes"
    )


def cooperations(state):
    return sum(any(isinstance(e, Cooperated) for e in state.advance(roll)[1]) for roll in state.legal_actions())


def arrives(x):
    return x.end.encounter.arriver == x.name


ADVICE = {
    "Stay aboard": lambda x: x.first == "pass",
    "Roll (alone|together)": lambda x, declaration: x.first == declaration,
    r"Swim to (?:the )?(\w+)": lambda x, field: x.field == field == x.mover.at,
    r"Swim to (\w+) and on to (?:the )?(\w+)": lambda x, field, last: (x.field, x.mover.at) == (field, last),
}
OFTEN, STEPS = "(certainly|usually|often|sometimes)", r"(\d+) fields?"
REASONS = {
    "nobody can leave the boat with this roll": lambda x: x.start.legal_actions() == ["pass"],
    "nobody is waiting any more": lambda x: not x.end.waiting,
    "a rescuer with free hands is already in the water": lambda x: any(
        not (each.aboard or each.escorts) for each in x.start.rescuers
    ),
    "setting out can wait for a later roll": lambda x: len(x.start.legal_actions()) > 1,
    f"that can {OFTEN} bring someone into the boat": lambda x, k: k == odds(x.end, Saved),
    f"that way someone can {OFTEN} be reached": lambda x, k: k == odds(x.end, PickedUp),
    f"that way two rescuers can {OFTEN} meet, and swim on for free": lambda x, k: k == odds(x.end, Met),
    "someone is still on the way to the boat": lambda x: x.end.declared is Declaration.TOGETHER,
    "then a rescuer may get to set out": lambda x: len(x.end.apply("roll:6").legal_actions()) > 1,
    "then a rescuer with free hands can swim on": lambda x: "pass" not in x.end.apply("roll:1").legal_actions(),
    "the rescuers must get back aboard too": lambda x: not x.end.waiting and x.end.afloat(),
    "then everyone is aboard": lambda x: x.end.won,
    "that gains an extra step": lambda x: x.of(MustMoveOn)[-1].rescuer == x.name,
    "that brings someone to safety": lambda x: Saved(x.name, 1) in x.events,
    r"that brings (\d+) people to safety": lambda x, n: Saved(x.name, int(n)) in x.events,
    "someone is waiting there for help": lambda x: (
        (x.name, x.mover.at) in [(e.rescuer, e.field) for e in x.of(PickedUp)]
    ),
    "another rescuer can come there at once, .*": lambda x: x.end.encounter.resident == x.name,
    "then this rescuer is safely back": lambda x: x.mover.aboard,
    f"the meeting there can {OFTEN} bring someone into .*": lambda x, k: arrives(x) and k == odds(x.end, Saved),
    f"after the meeting there, someone can {OFTEN} be .*": lambda x, k: arrives(x) and k == odds(x.end, PickedUp),
    "two rescuers meet there, and usually help .*": lambda x: arrives(x) and cooperations(x.end) >= 24,
    f"from there the boat is {OFTEN} one roll away": lambda x, k: k == odds(x.own_turn, Saved, rescuer=x.name),
    f"from there someone is {OFTEN} one roll away": lambda x, k: k == odds(x.own_turn, PickedUp, rescuer=x.name),
    f"from there a meeting is {OFTEN} one roll away": lambda x, k: k == odds(x.own_turn, Met, arriver=x.name),
    f"there another rescuer can {OFTEN} come and meet this one": lambda x, k: k == odds(x.end, Met, resident=x.name),
    "looking ahead, the coach finds a quicker way": lambda x: x.value > x.values[0],
    "looking ahead, the coach finds no quicker way": lambda x: x.values[-1] > x.value <= x.values[0] + 0.05,
    "it hardly matters here, .*": lambda x: all(abs(each - x.value) <= 0.05 for each in x.values),
    f"then it is {STEPS} to the boat": lambda x, n: x.end.board.depth[x.mover.at] == int(n),
    f"then it is {STEPS} to the nearest person": lambda x, n: (
        int(n) == min(x.end.board.distances(x.mover.at)[each] for each in x.end.waiting)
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
                found += [(state, each, advice) for each in dict.fromkeys([*advice[:2], advice[-1]])]
    return found


def test_every_hint_names_its_action_and_a_reason_that_is_true_of_its_line(hints):
    checked = set()
    for state, advice, all_advice in hints:
        line = Line(state, advice, all_advice)
        reason = advice.reason.removesuffix(" Whoever was along stays behind.")
        assert (reason != advice.reason) == any(isinstance(each, SetDown) for each in state.advance(advice.action)[1])
        for part, claims in zip(reason.removesuffix(".").split(": "), (ADVICE, REASONS), strict=True):
            [(claim, match)] = [(claim, match) for claim in claims if (match := re.fullmatch(claim, part))]
            assert claims[claim](line, *match.groups()), (state, advice)
            checked.add(claim)
    assert len((ADVICE | REASONS).keys() - checked) <= 5


def test_no_reason_is_given_for_all_moves_unless_it_says_that_they_are_alike(hints):
    for _, _, advice in hints:
        reasons = {each.reason.split(": ")[1] for each in advice}
        assert len(advice) == 1 or len(reasons) > 1 or reasons.pop().startswith("it hardly matters")


def test_german_tells_the_same_fields_and_numbers(hints):
    for state in list(dict.fromkeys(state for state, *_ in hints))[::5]:
        both = zip(ws.advise(state, nodes=150), ws.advise(state, nodes=150, lang="de"), strict=True)
        for english, german in both:
            assert sorted(re.findall(r"\w*\d", english.reason)) == sorted(re.findall(r"\w*\d", german.reason))
            assert set(english.reason.split(": ")).isdisjoint(german.reason.split(": "))


@pytest.mark.parametrize(
    ("lang", "sentence"),
    [
        ("en", "Swim to d4: the meeting there can usually bring someone into the boat for free."),
        ("de", "Nach d4 schwimmen: Mit dem Treffen dort lässt sich meistens gleich jemand ins Boot bringen."),
    ],
)
def test_a_hint_for_a_meeting_tells_what_it_can_bring(lang, sentence):
    state = position({"A1": ("d2", "d1", 0), "A2": ("d4", "c4", 1)}, waiting=["a7"], declared="alone", total=2)
    assert {each.action: each.reason for each in ws.advise(state, nodes=100, lang=lang)}["A1>d4"] == sentence
