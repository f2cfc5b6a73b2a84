"""Each kind of reason is read back from its sentence, and checked against the line by the rules."""

import re
from collections import Counter
from functools import cache

import pytest

import wasserspiele as ws
from tests.support.matches import play
from tests.support.puddles import HEMMED_IN, pond, random_pond
from wasserspiele.games.entengruetze import GAME
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Passed, Stepped
from wasserspiele.games.entengruetze.rules.pond import COLOURS, Animal, Colour, Field
from wasserspiele.games.entengruetze.view.wording import NAMES

SLOTS = {
    "animal": (r"[Tt]he (\w+ \w+)", lambda text: Animal(GAME.looks.index(text.split()[1]), colour(text.split()[0]))),
    "seat": (r"(\w+)", list(NAMES.values()).index),
    "n": (r"(−?\d+)", lambda text: int(text.replace("−", "-"))),
    "field": (r"(\d/\d)", lambda text: Field(int(text[0]), int(text[2]))),
    "colour": (r"(\w+)", lambda text: colour(text)),
}


def colour(name):
    return Colour[name.upper()]


class Line:
    def __init__(self, state, own, advice=()):
        self.value, actions = own.value, own.line
        self.rivals = [each for each in advice if each is not own]
        self.start, self.seat, self.events, self.next = state, state.actor, [], None
        for action in actions:
            state, events = state.advance(action)
            self.events += events
            if self.next is None and rules.tussle(state) is None:
                self.next, self.first = state, list(self.events)
        self.end = state
        self.drives = [event for event in self.events if isinstance(event, Driven)]
        self.drive = next((event for event in self.first if isinstance(event, Driven)), None)

    @property
    def others(self):
        return [Line(self.start, each) for each in self.rivals]

    @property
    def worse(self):
        return [each for each in self.others if each.value < self.value]

    def meal(self, animal, events=None):
        """The worth of the food that is on the pond now, if this animal gets it."""
        meals = [
            each for each in events or self.events if isinstance(each, Ate) and each.animal.colour == animal.colour
        ]
        return meals[0].worth if meals and meals[0].animal == animal else None

    def own_steps(self, until=None):
        """After the first move, and before the animal's meal."""
        steps = 0
        for event in self.events[len(self.first) :]:
            steps += isinstance(event, Stepped) and event.animal.seat == self.seat
            if isinstance(event, Ate) and event.animal == until:
                break
        return steps

    def change(self, measure, animal):
        return measure(self.next, animal), measure(self.start, animal)

    def drove(self, by, animal, field=None):
        return any((each.by, each.animal) == (by, animal) and field in (None, each.target) for each in self.drives)

    def won(self, animal):
        return (self.drive.by.seat, self.drive.animal) == (self.seat, animal)

    def disc(self, seat, raised, old, new):
        return self.change(lambda state, animal: state.strength(animal), Animal(seat, raised)) == (new, old)


def apart(a, b):
    return abs(a.x - b.x) + abs(a.y - b.y)


def way(state, animal):
    return apart(state.field_of(animal), state.food[animal.colour])


def worth(state, animal):
    return state.with_animal(animal, state.food[animal.colour]).worth(animal)


TRUTHS = {
    "Reaches the goal stone and wins": lambda x: x.next.winner == x.seat,
    "Heads for the finish: .* reached {n} moves? later": lambda x, n: (x.end.winner, x.own_steps()) == (x.seat, n),
    "After this, {seat} is expected to reach": lambda x, seat: x.end.winner == seat != x.seat,
    "After this, {animal} is expected to get a meal worth {n}": lambda x, animal, n: x.meal(animal) == n > 0,
    "After this, {seat} is expected to drive {animal}": lambda x, seat, animal: any(
        x.drove(Animal(seat, each), animal) for each in COLOURS
    ),
    "Loses a tussle on purpose: {seat} must drive, and {animal} .* for {n}": lambda x, seat, animal, n: (
        x.drive.by.seat == seat != x.seat == animal.seat and x.meal(animal) == n
    ),
    "Wins a tussle, .* drive {animal} onto .* worth {n}": lambda x, animal, n: (
        x.won(animal) and x.meal(animal, x.first) == n
    ),
    "Wins a tussle, .* drive {animal} toward": lambda x, animal: (
        x.won(animal) and way(x.next, animal) < way(x.start, animal)
    ),
    "Wins a tussle, .* drive {animal} away": lambda x, animal: (
        x.won(animal) and way(x.next, animal) > way(x.start, animal)
    ),
    "Wins a tussle, .* drive {animal}, for instance to {field}": lambda x, animal, field: (
        x.won(animal) and x.drive.target == field
    ),
    "Sends {animal} on the long way .* worth {n}": lambda x, animal, n: (
        4 < way(x.next, animal) < way(x.start, animal) and worth(x.next, animal) == n
    ),
    "Loses a tussle and .*: {seat} is expected to drive {animal} to {field}": lambda x, seat, animal, field: (
        (x.drive.by.seat, x.drive.animal, x.drive.target) == (seat, animal, field) and animal.seat == x.seat != seat
    ),
    "Drives {animal} onto its duckweed: the meal is worth {n}": lambda x, animal, n: (
        x.drive.animal == animal and x.meal(animal, x.first) == n
    ),
    "Makes {animal} eat: for {seat} the meal is worth {n}": lambda x, animal, seat, n: (
        animal.seat == seat != x.seat and x.meal(animal, x.first) == n
    ),
    "Snatches .* worth {n}, and {animal} would have got {n}": lambda x, n, rival, other: (
        x.meal(Animal(x.seat, rival.colour), x.first) == n and worth(x.start, rival) == other
    ),
    "{animal} eats now: the meal is worth {n}": lambda x, animal, n: x.meal(animal, x.first) == n,
    "Drives {animal} toward .* then {n} fields? away, not {n}": lambda x, animal, new, old: (
        x.drive.animal == animal and x.change(way, animal) == (new, old) and new < old
    ),
    "Drives {animal} away from .* then {n} fields away, not {n}": lambda x, animal, new, old: (
        x.drive.animal == animal and x.change(way, animal) == (new, old) and new > old
    ),
    "Drives {animal} to {field}: for {seat} the {colour} .* worth {n}, not {n}": lambda x, animal, to, seat, c, *ns: (
        x.next.field_of(animal) == to and x.change(worth, Animal(seat, c)) == ns
    ),
    "Drives {animal} to {field}, which raises {colour} rather than {colour}": lambda x, animal, field, c, other: (
        x.next.field_of(animal) == field and x.drive.raised == c != other
    ),
    "Prepares a tussle: {animal} is to drive {animal} onto .* worth {n}": lambda x, by, animal, n: (
        x.drove(by, animal, x.start.food[animal.colour]) and x.meal(animal) == n
    ),
    "Prepares a tussle: {animal} is to drive {animal} to {field}": Line.drove,
    "Closes in on {animal}": lambda x, animal: (
        x.drove(x.first[0].animal, animal)
        and apart(x.first[0].target, x.start.field_of(animal)) < apart(x.first[0].origin, x.start.field_of(animal))
    ),
    "Makes {animal} stronger, for a tussle with {animal}": lambda x, by, animal: (
        x.drove(by, animal) and x.next.strength(by) > x.start.strength(by)
    ),
    "Heads for the duckweed: {animal} .* eat {n} moves? later, for {n}": lambda x, animal, moves, n: (
        way(x.next, animal) < way(x.start, animal) and (x.own_steps(animal), x.meal(animal)) == (moves, n)
    ),
    "Raises {colour} first: the meal is then worth {n}, not {n}": lambda x, c, new, old: (
        x.meal(Animal(x.seat, c)) == new > old == worth(x.start, Animal(x.seat, c))
        and x.next.discs(x.seat)[c] > x.start.discs(x.seat)[c]
    ),
    "Sits on the {colour} duckweed: {animal} cannot": lambda x, c, rival: (
        x.next.food[c] in x.next.animals[x.seat] and rival.colour == c
    ),
    "Dodges a tussle: {animal} was stronger": lambda x, rival: (
        apart(x.start.field_of(rival), x.first[0].origin) == 1 < apart(x.next.field_of(rival), x.first[0].target)
        and x.start.strength(rival) > x.start.strength(x.first[0].animal)
    ),
    "Brings {animal} within {n} fields? .* worth {n}": lambda x, animal, fields, n: (
        x.change(way, animal) == (fields, fields + 1) and worth(x.next, animal) == n
    ),
    "Raises {colour}: for {animal} .* worth {n}, not {n}": lambda x, c, animal, *ns: (
        animal == (x.seat, c) and x.change(worth, animal) == ns
    ),
    "Raises {colour} rather than {colour}: \\w+ {n} → {n}": lambda x, c, other, old, new: (
        x.disc(x.seat, c, old, new) and other in {each.first[0].raised for each in x.others} - {c}
    ),
    "Guards the duckweed: after a worse move, {animal} .* worth {n}": lambda x, animal, n: (
        (x.meal(animal) or 0) <= 0 and any(each.meal(animal) == n for each in x.worse)
    ),
    "Keeps out of trouble: after a worse move, {seat} .* drive {animal}": lambda x, seat, animal: any(
        each.drove(Animal(seat, by), animal) for each in x.worse for by in COLOURS
    ),
    "Looking ahead, the coach finds better": lambda x: any(each.value > x.value for each in x.others),
    "Looking ahead, the coach finds no better": lambda x: all(each.value <= x.value + 0.01 for each in x.others),
    "It hardly matters": lambda x: all(abs(each.value - x.value) <= 0.01 for each in x.others),
    "There is no step to make": lambda x: isinstance(x.first[0], Passed),
}


@cache
def positions():
    starts = [random_pond(seed) for seed in range(50)]
    return [
        HEMMED_IN,
        *(s for n, start in enumerate(starts) for s, _ in play(start, n, limit=2) if isinstance(s.actor, int)),
    ]


def claim(reason):
    """The kind of a reason, and what it names."""
    for kind in TRUTHS:
        if found := re.match(kind.format_map({slot: pattern for slot, (pattern, _) in SLOTS.items()}), reason):
            slots = re.findall(r"{(\w+)}", kind)
            return kind, [SLOTS[slot][1](text) for slot, text in zip(slots, found.groups(), strict=True)]
    pytest.fail(f"No check for: {reason}")


def test_every_reason_is_true_of_its_line():
    seen = Counter()
    for state in positions():
        advice = ws.advise(state, nodes=1500)
        assert sorted(each.action for each in advice) == sorted(state.legal_actions())
        assert advice[0].value <= 1 and [each.value for each in advice] == sorted(each.value for each in advice)[::-1]
        for each in advice:
            kind, named = claim(each.reason)
            assert each.line[0] == each.action
            assert TRUTHS[kind](Line(state, each, advice), *named), (state, each)
            seen[kind] += 1
        if len(advice) > 1 and len({each.reason for each in advice}) == 1:
            assert advice[0].reason.startswith("It hardly matters"), (state, advice[0])
    assert len(set(TRUTHS) - set(seen)) <= 4, set(TRUTHS) - set(seen)


def test_german_reasons_name_the_same_numbers():
    for state in positions()[::10]:
        for english, german in zip(*(ws.advise(state, nodes=500, lang=lang) for lang in ("en", "de")), strict=True):
            assert english.reason != german.reason
            assert re.findall(r"\d+", english.reason) == re.findall(r"\d+", german.reason)


def test_a_meal_is_explained_with_its_worth():
    state = pond("a2 h6 h1 h8", "a7 h3 c7 h5")
    reasons = [{each.action: each.reason for each in ws.advise(state, nodes=500, lang=lang)} for lang in ("en", "de")]
    assert reasons[0]["a2-b2"] == "The red frog eats now: the meal is worth 16."
    assert reasons[1]["a2-b2"] == "Der rote Frosch frisst sofort: Der Happen ist 16 wert."
