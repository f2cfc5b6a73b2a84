"""Why an action is good or bad, in one sentence. It is true of the search's line, and not of every other action's."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from wasserspiele.contracts.engine import Rating
from wasserspiele.games.entengruetze.player.expected import ExpectedMove, expected_moves, meals_of_present_food
from wasserspiele.games.entengruetze.player.food import steps_to_food, worth_on_arrival
from wasserspiele.games.entengruetze.rules.events import Ate, Driven, Stepped
from wasserspiele.games.entengruetze.rules.pond import COLOURS, Animal, steps_between
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.wording import Wording, capital, place
from wasserspiele.locales import N_
from wasserspiele.search.contrast import telling

CLOSE = 4
"""Food is worth mentioning for an animal that is no further from it."""
LIKELY = 0.75
"""A line's win is announced only from this chance on."""
WORSE = 0.05
"""An action that is this far behind the best is explained by what goes wrong."""
SLIGHT = 0.01
"""Actions whose chances differ by less count as equally good."""


@lru_cache(maxsize=4)
def reasons(state: PondState, ratings: tuple[Rating, ...], say: Wording) -> dict[str, str]:
    """The reason for each action. `ratings` has the best first."""
    lines = [expected_moves(state, rating.line) for rating in ratings]
    true = [list(_Reasons(state, ratings, lines, index, say).all()) for index in range(len(ratings))]
    return {rating.action: capital(reason) for rating, reason in zip(ratings, telling(true), strict=True)}


def _number(worth: int) -> str:
    return str(worth).replace("-", "−")


def _next_two_rounds(moves: list[ExpectedMove]) -> list[ExpectedMove]:
    return [move for move in moves if move.number <= moves[0].number + 1]


def _travel(move: ExpectedMove) -> Stepped | Driven:
    """The step or the drive that the move begins with."""
    return next(event for event in move.events if isinstance(event, Stepped | Driven))


class _Reasons:
    """Each method yields the sentences of one kind that are true.

    Only the first move is sure to be played, so the sentences call all later ones "expected".
    """

    def __init__(
        self, state: PondState, ratings: Sequence[Rating], lines: Sequence[list[ExpectedMove]], index: int, say: Wording
    ) -> None:
        assert isinstance(state.actor, int)
        self.seat = state.actor
        self.say = say
        self.value = ratings[index].value
        self.best = ratings[0]
        self.moves = lines[index]
        self.best_moves = lines[0]
        self.worse = [moves for moves, other in zip(lines, ratings, strict=True) if other.value < self.value - SLIGHT]
        self.others = [moves for moves in lines if moves is not self.moves]
        self.first = self.moves[0]
        self.before = state
        self.after = self.first.after

    def all(self) -> Iterator[str]:
        """The true sentences, the most telling first."""
        t = self.say.t
        drive = self.first.drive
        steps = self.first.all(Stepped)
        yield from self.ending()
        if drive and drive.by.seat != self.seat:
            yield self.giving_way(drive)
        elif drive and steps and all(meal.animal == drive.animal for meal in self.first.all(Ate)):
            yield self.won_tussle(drive)
        for meal in sorted(self.first.all(Ate), key=lambda meal: -abs(meal.worth)):
            yield self.meal(meal)
        if self.value < self.best.value - WORSE:
            yield from self.drawback()
        if not self.first.all(Ate):
            yield from self.plans()
        if not drive and not steps:
            yield t("There is no step to make.")
            return
        yield from chain(self.prevention(), self.drawback(), self.other_colour())
        if self.value < self.best.value - SLIGHT:
            yield t("Looking ahead, the coach finds better chances after another move.")
        elif self.worse:
            yield t("Looking ahead, the coach finds no better chances after any other move.")
        yield t("It hardly matters here: the coach finds no clear difference.")

    def plans(self) -> Iterator[str]:
        """What a move without a meal prepares."""
        if drive := self.first.drive:
            yield from self.own_drive(drive) if drive.animal.seat == self.seat else self.rival_drive(drive)
            return
        for step in self.first.all(Stepped):
            yield from chain(
                self.planned_meal(step), self.tussle_ahead(step), self.defence(step), self.distant_meal(step)
            )

    def ending(self) -> Iterator[str]:
        t = self.say.t
        last = self.moves[-1]
        drive = self.first.drive
        winner = last.after.winner
        if winner is None or not last.certain:
            return
        if winner != self.seat:
            if last.number <= 2 and self.value <= 1 - LIKELY:
                yield t("After this, {name} is expected to reach the goal stone first.", name=self.say.name(winner))
        elif last is self.first and (drive is None or drive.by.seat == self.seat):
            yield t("Reaches the goal stone and wins.")
        elif last.number > self.first.number and self.value >= LIKELY:
            yield t.plural(
                "Heads for the finish: the goal stone is expected to be reached {n} move later.",
                "Heads for the finish: the goal stone is expected to be reached {n} moves later.",
                last.number - self.first.number,
            )

    def giving_way(self, drive: Driven) -> str:
        t, say = self.say.t, self.say
        for _, meal in meals_of_present_food(self.moves):
            if meal.animal.seat == self.seat and meal.worth > 0 and self.value >= self.best.value - WORSE:
                return t(
                    "Loses a tussle on purpose: {name} must drive, and {animal} is expected to eat for {worth}.",
                    name=say.name(drive.by.seat),
                    animal=say.subject(meal.animal),
                    worth=meal.worth,
                )
        return t(
            "Loses a tussle and lets itself be driven: {name} is expected to drive {animal} to {field}.",
            name=say.name(drive.by.seat),
            animal=say.object(drive.animal),
            field=place(drive.target),
        )

    def won_tussle(self, drive: Driven) -> str:
        """These say "can", because the drive is a decision of its own, and the next hint may find a better field."""
        t = self.say.t
        driven = drive.animal
        animal = self.say.object(driven)
        for meal in self.first.all(Ate):
            return t(
                "Wins a tussle, and can then drive {animal} onto its duckweed, for a meal worth {worth}.",
                animal=animal,
                worth=_number(meal.worth),
            )
        old, new = steps_to_food(self.before, driven), steps_to_food(self.after, driven)
        if driven.seat == self.seat and new < old:
            return t("Wins a tussle, and can then drive {animal} toward its duckweed.", animal=animal)
        if driven.seat != self.seat and old < new and old <= CLOSE:
            return t("Wins a tussle, and can then drive {animal} away from its duckweed.", animal=animal)
        return t(
            "Wins a tussle, and can then drive {animal}, for instance to {field}.",
            animal=animal,
            field=place(drive.target),
        )

    def meal(self, meal: Ate) -> str:
        t, say = self.say.t, self.say
        drive = self.first.drive
        animal = meal.animal
        worth = _number(meal.worth)
        if drive and drive.animal == animal:
            if animal.seat == self.seat:
                return t(
                    "Drives {animal} onto its duckweed: the meal is worth {worth}.",
                    animal=say.object(animal),
                    worth=worth,
                )
            return t(
                "Makes {animal} eat: for {name} the meal is worth {worth}.",
                animal=say.object(animal),
                name=say.name(animal.seat),
                worth=worth,
            )
        for rival in self.hungry_rivals(animal):
            if worth_on_arrival(self.before, rival) > meal.worth:
                return t(
                    "Snatches the duckweed: the meal is worth {worth}, and {rival} would have got {other} for it.",
                    worth=worth,
                    rival=say.subject(rival),
                    other=worth_on_arrival(self.before, rival),
                )
        return t("{animal} eats now: the meal is worth {worth}.", animal=say.subject(animal), worth=worth)

    def drawback(self) -> Iterator[str]:
        """What goes wrong in this line, and not in the best."""
        return self.setbacks_told(
            [self.moves],
            self.best_moves,
            meal=N_("After this, {animal} is expected to get a meal worth {worth}."),
            drive=N_("After this, {name} is expected to drive {animal} away."),
        )

    def prevention(self) -> Iterator[str]:
        """What goes wrong in a worse line, and not in this one."""
        return self.setbacks_told(
            self.worse,
            self.moves,
            meal=N_("Guards the duckweed: after a worse move, {animal} is expected to get a meal worth {worth}."),
            drive=N_("Keeps out of trouble: after a worse move, {name} is expected to drive {animal} away."),
        )

    def setbacks_told(
        self, lines: Sequence[list[ExpectedMove]], spared: list[ExpectedMove], *, meal: str, drive: str
    ) -> Iterator[str]:
        """The setbacks in the lines' next two rounds that `spared` does not have at all, each in its message."""
        t, say = self.say.t, self.say
        anyway = {setback.animal for setback in self.setbacks(spared)}
        for setback in chain.from_iterable(self.setbacks(_next_two_rounds(moves)) for moves in lines):
            if setback.animal in anyway:
                continue
            if isinstance(setback, Ate):
                yield t(meal, animal=say.subject(setback.animal), worth=setback.worth)
            else:
                yield t(drive, name=say.name(setback.by.seat), animal=say.object(setback.animal))

    def other_colour(self) -> Iterator[str]:
        """Every step and drive turns a disc, so only the choice of the colour is worth telling."""
        t, say = self.say.t, self.say
        own = _travel(self.first)
        for other in (_travel(moves[0]) for moves in self.others):
            if other.raised != own.raised and other.animal.seat == own.animal.seat:
                colours = {"colour": say.value(own.raised), "other": say.value(other.raised)}
                if isinstance(own, Stepped):
                    change = say.turned(self.before, self.after, own.animal.seat, own.raised)
                    yield t("Raises {colour} rather than {other}: {change}.", change=change, **colours)
                else:
                    yield t(
                        "Drives {animal} to {field}, which raises {colour} rather than {other}.",
                        animal=say.object(own.animal),
                        field=place(own.target),
                        **colours,
                    )
                return

    def setbacks(self, moves: list[ExpectedMove]) -> Iterator[Ate | Driven]:
        for _, meal in meals_of_present_food(moves):
            if meal.animal.seat != self.seat and meal.worth > 0:
                yield meal
        for move in moves:
            if (drive := move.drive) and move.certain and drive.animal.seat == self.seat != drive.by.seat:
                yield drive

    def own_drive(self, drive: Driven) -> Iterator[str]:
        t, say = self.say.t, self.say
        for _, meal in meals_of_present_food(self.moves):
            yield from self.richer_meal(meal)
        old, new = steps_to_food(self.before, drive.animal), steps_to_food(self.after, drive.animal)
        if 0 < new < old:
            yield t.plural(
                "Drives {animal} toward its duckweed: it is then {n} field away, not {old}.",
                "Drives {animal} toward its duckweed: it is then {n} fields away, not {old}.",
                new,
                animal=say.object(drive.animal),
                old=old,
            )

    def rival_drive(self, drive: Driven) -> Iterator[str]:
        t, say = self.say.t, self.say
        driven = drive.animal
        old, new = steps_to_food(self.before, driven), steps_to_food(self.after, driven)
        if 0 < old < new and old <= CLOSE and worth_on_arrival(self.before, driven) > 0:
            yield t(
                "Drives {animal} away from its duckweed: it is then {new} fields away, not {old}.",
                animal=say.object(driven),
                new=new,
                old=old,
            )
        animals = (Animal(driven.seat, colour) for colour in COLOURS)
        for animal in sorted(animals, key=lambda animal: steps_to_food(self.after, animal)):
            old, new = worth_on_arrival(self.before, animal), worth_on_arrival(self.after, animal)
            if new < old > 0:
                yield t(
                    "Drives {animal} to {field}: for {name} the {colour} duckweed is then worth {new}, not {old}.",
                    animal=say.object(driven),
                    field=place(drive.target),
                    name=say.name(driven.seat),
                    colour=say.stem(animal.colour),
                    new=_number(new),
                    old=old,
                )

    def planned_meal(self, step: Stepped) -> Iterator[str]:
        """What the step has to do with a meal further down the line."""
        t, say = self.say.t, self.say
        for move, meal in meals_of_present_food(self.moves):
            if meal.animal.seat != self.seat or meal.worth <= 0 or move.number == 1:
                continue
            drive = move.drive
            if drive and drive.animal == meal.animal and drive.by.seat == self.seat and self.closes_in(drive):
                yield t(
                    "Prepares a tussle: {helper} is to drive {animal} onto its duckweed, for a meal worth {worth}.",
                    helper=say.subject(drive.by),
                    animal=say.object(meal.animal),
                    worth=meal.worth,
                )
            if step.animal == meal.animal and self.nears_food(step):
                yield t.plural(
                    "Heads for the duckweed: {animal} is expected to eat {n} move later, for {worth}.",
                    "Heads for the duckweed: {animal} is expected to eat {n} moves later, for {worth}.",
                    move.number - 1,
                    animal=say.subject(meal.animal),
                    worth=meal.worth,
                )
            yield from self.richer_meal(meal)

    def tussle_ahead(self, step: Stepped) -> Iterator[str]:
        t, say = self.say.t, self.say
        for move in self.moves:
            drive = move.drive
            if not drive or drive.by.seat != self.seat or not move.certain or move.number > 3:
                continue
            if drive.animal.seat == self.seat and self.closes_in(drive):
                yield t(
                    "Prepares a tussle: {helper} is to drive {animal} to {field}.",
                    helper=say.subject(drive.by),
                    animal=say.object(drive.animal),
                    field=place(drive.target),
                )
            if drive.by == step.animal and self.closes_in(drive):
                yield t("Closes in on {animal}, to win a tussle there.", animal=say.object(drive.animal))
            if drive.animal.seat != self.seat and drive.by.colour == step.raised:
                yield t(
                    "Makes {helper} stronger, for a tussle with {animal}.",
                    helper=say.object(drive.by),
                    animal=say.object(drive.animal),
                )

    def richer_meal(self, meal: Ate) -> Iterator[str]:
        """Compares a meal of the line with what it would be worth if its animal went straight there."""
        t = self.say.t
        straight = worth_on_arrival(self.before, meal.animal)
        richer = worth_on_arrival(self.after, meal.animal) > straight
        if meal.animal.seat == self.seat and richer and meal.worth > max(straight, 0):
            yield t(
                "Raises {colour} first: the meal is then worth {new}, not {old}.",
                colour=self.say.value(meal.animal.colour),
                new=meal.worth,
                old=_number(straight),
            )

    def defence(self, step: Stepped) -> Iterator[str]:
        t, say = self.say.t, self.say
        if step.target in self.before.food:
            for rival in self.hungry_rivals(Animal(self.seat, COLOURS[self.before.food.index(step.target)])):
                yield t(
                    "Sits on the {colour} duckweed: {rival} cannot get at it without a tussle.",
                    colour=say.stem(rival.colour),
                    rival=say.subject(rival),
                )
        for rival, field in self.before.swimming():
            stronger = self.before.strength(rival) > self.before.strength(step.animal)
            if rival.seat != self.seat and stronger and steps_between(field, step.origin) == 1:
                yield t(
                    "Dodges a tussle: {rival} was stronger, and only one step away.",
                    rival=say.subject(rival),
                )

    def distant_meal(self, step: Stepped) -> Iterator[str]:
        """What the step does for meals that lie beyond the line."""
        t, say = self.say.t, self.say
        worth = worth_on_arrival(self.after, step.animal) if self.nears_food(step) else 0
        if worth > 0 and steps_to_food(self.after, step.animal) <= CLOSE:
            yield t.plural(
                "Brings {animal} within {n} field of its duckweed, which would be worth {worth}.",
                "Brings {animal} within {n} fields of its duckweed, which would be worth {worth}.",
                steps_to_food(self.after, step.animal),
                animal=say.object(step.animal),
                worth=worth,
            )
        eater = Animal(self.seat, step.raised)
        old, new = worth_on_arrival(self.before, eater), worth_on_arrival(self.after, eater)
        if new > max(old, 0):
            yield t(
                "Raises {colour}: for {animal} a meal would then be worth {new}, not {old}.",
                colour=say.value(eater.colour),
                animal=say.object(eater),
                new=new,
                old=_number(old),
            )
        if worth > 0:
            yield t(
                "Sends {animal} on the long way to its duckweed, which would be worth {worth}.",
                animal=say.object(step.animal),
                worth=worth,
            )

    def hungry_rivals(self, animal: Animal) -> Iterator[Animal]:
        """The other seats' animals of this colour that are close to a good meal, nearest first."""
        rivals = (Animal(seat, animal.colour) for seat in range(self.before.players) if seat != self.seat)
        for rival in sorted(rivals, key=lambda rival: steps_to_food(self.before, rival)):
            if steps_to_food(self.before, rival) <= CLOSE and worth_on_arrival(self.before, rival) > 0:
                yield rival

    def nears_food(self, step: Stepped) -> bool:
        return steps_to_food(self.after, step.animal) < steps_to_food(self.before, step.animal)

    def closes_in(self, drive: Driven) -> bool:
        """Whether the first move brings the two animals of a later tussle nearer to each other."""
        old = steps_between(self.before.field_of(drive.by), self.before.field_of(drive.animal))
        new = steps_between(self.after.field_of(drive.by), self.after.field_of(drive.animal))
        return new < old
