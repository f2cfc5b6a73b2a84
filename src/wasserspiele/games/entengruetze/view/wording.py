"""The pond in words."""

import re
from functools import cache, lru_cache

from wasserspiele.core.cast import TableWording
from wasserspiele.games.entengruetze.art.effects import signed
from wasserspiele.games.entengruetze.rules import rules
from wasserspiele.games.entengruetze.rules.events import Ate
from wasserspiele.games.entengruetze.rules.pond import COLOURS, DISC_TOTAL, Animal, Colour, Field, raised_colour
from wasserspiele.games.entengruetze.rules.state import PondState
from wasserspiele.games.entengruetze.view.winning import about_to_win, fields_to_go
from wasserspiele.locales import Words

NAMES = {"frog": "Mutz", "duck": "Ingelwood", "stork": "Johnatan", "carp": "Wattnu"}


def species(look: str, t: Words) -> str:
    return {"frog": t("Frog"), "duck": t("Duck"), "stork": t("Stork"), "carp": t("Carp")}[look]


def for_players(most: int, t: Words) -> str:
    return t("For 2 to {n} players", n=most) if most > 2 else t("For 2 players")


def place(field: Field) -> str:
    """A field as people see it.

    >>> place(Field(0, 2))
    '0/2'
    """
    return f"{field.x}/{field.y}"


@lru_cache(maxsize=1024)
def unbroken(text: str) -> str:
    """The text with no-break spaces, so that no line ends inside a sum or inside the change of a disc."""
    return re.sub(" ([→−=]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", text)


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def _stems(t: Words) -> tuple[str, ...]:
    return t.within("stem", "red"), t.within("stem", "green"), t.within("stem", "blue"), t.within("stem", "yellow")


@cache
def _values(t: Words) -> tuple[str, ...]:
    return t.within("disc", "red"), t.within("disc", "green"), t.within("disc", "blue"), t.within("disc", "yellow")


def turning(old: int, new: int, colour: Colour, t: Words) -> str:
    """A disc's change, from the old and the new value of one of its colours: "red 14 → 15, green 14 → 13"."""
    names = _values(t)
    return f"{names[colour]} {old} → {new}, {names[colour.opposite]} {DISC_TOTAL - old} → {DISC_TOTAL - new}"


@cache
def _bare(look: str, colour: Colour, t: Words) -> str:
    stem = _stems(t)[colour]
    return {
        "frog": t("{colour} frog", colour=stem),
        "duck": t("{colour} duck", colour=stem),
        "stork": t("{colour} stork", colour=stem),
        "carp": t("{colour} carp", colour=stem),
    }[look]


@cache
def _standing_on(look: str, colour: Colour, field: Field, t: Words) -> str:
    return t("{animal} on {field}", animal=_bare(look, colour, t), field=place(field))


class Wording(TableWording):
    """Names and sentences for what is in the pond."""

    def stem(self, colour: Colour) -> str:
        """A colour as an adjective, without the ending that a German sentence adds."""
        return _stems(self.t)[colour]

    def value(self, colour: Colour) -> str:
        """A colour as a noun, for its value on a disc."""
        return _values(self.t)[colour]

    def bare(self, animal: Animal) -> str:
        """An animal without an article. `subject` and `object` have one, which differs between them in German."""
        return _bare(self.cast.looks[animal.seat], animal.colour, self.t)

    def subject(self, animal: Animal) -> str:
        t = self.t
        colour = self.stem(animal.colour)
        return {
            "frog": t("the {colour} frog", colour=colour),
            "duck": t("the {colour} duck", colour=colour),
            "stork": t("the {colour} stork", colour=colour),
            "carp": t("the {colour} carp", colour=colour),
        }[self.cast.looks[animal.seat]]

    def object(self, animal: Animal) -> str:
        t = self.t
        colour = self.stem(animal.colour)
        return {
            "frog": t.within("object", "the {colour} frog", colour=colour),
            "duck": t.within("object", "the {colour} duck", colour=colour),
            "stork": t.within("object", "the {colour} stork", colour=colour),
            "carp": t.within("object", "the {colour} carp", colour=colour),
        }[self.cast.looks[animal.seat]]

    def standing_on(self, animal: Animal, field: Field) -> str:
        return _standing_on(self.cast.looks[animal.seat], animal.colour, field, self.t)

    def heading(self, origin: Field, target: Field) -> str:
        t = self.t
        ways = (
            t.within("heading", "right"),
            t.within("heading", "left"),
            t.within("heading", "up"),
            t.within("heading", "down"),
        )
        return ways[raised_colour(origin, target)]

    def turned(self, before: PondState, after: PondState, seat: int, colour: Colour) -> str:
        return turning(before.discs(seat)[colour], after.discs(seat)[colour], colour, self.t)

    def sum_of(self, meal: Ate) -> str:
        """How a meal's worth comes about, such as "red 11 − green 17 = −6"."""
        colour = meal.animal.colour
        own, opposite = (
            f"{self.value(each)} {value}" for each, value in zip((colour, colour.opposite), meal.values, strict=True)
        )
        return f"{own} − {opposite} = {signed(meal.worth) if meal.worth else 0}"

    def discs(self, state: PondState, seat: int) -> str:
        t = self.t
        values = ", ".join(f"{name} {value}" for name, value in zip(_values(t), state.discs(seat), strict=True))
        return t("Discs of {name}: {values}.", name=self.name(seat), values=values)

    def prompt(self, state: PondState) -> str:
        t = self.t
        if state.winner is not None:
            return t("{name} rules the pond!", name=self.name(state.winner))
        if (colour := state.missing_food) is not None:
            return t("Two dice place the {colour} duckweed: across, then up.", colour=self.stem(colour))
        if tussle := rules.tussle(state):
            name = self.name(tussle.stronger.seat)
            animal = self.object(tussle.weaker)
            if tussle.stronger.seat != state.turn:
                return t("Out of turn: {name}, drive {animal} away!", name=name, animal=animal)
            return t("{name}, drive {animal} away!", name=name, animal=animal)
        if not rules.steps(state):
            return self.passing(state.turn)
        return t("{name}, move one of your animals.", name=self.name(state.turn))

    def passing(self, seat: int) -> str:
        t = self.t
        return t("{name} has no step and must pass.", name=self.name(seat))

    def describe(self, state: PondState) -> list[str]:
        t = self.t
        sentences = [self.prompt(state)]
        for seat in range(state.players):
            name = self.name(seat)
            animals = ", ".join(self.standing_on(Animal(seat, c), state.animals[seat][c]) for c in COLOURS)
            stones = t(
                "Marker on {marker}, goal stone on {goal}: {n} to go.",
                marker=state.markers[seat],
                goal=state.goals[seat],
                n=fields_to_go(state, seat),
            )
            sentences += [f"{name}: {animals}. {stones}", self.discs(state, seat)]
            if about_to_win(state, seat):
                sentences.append(t("{name} can win with the next move!", name=name))
        for colour, field in zip(COLOURS, state.food, strict=True):
            if field is not None:
                sentences.append(
                    t("The {colour} duckweed is on {field}.", colour=self.stem(colour), field=place(field))
                )
        return sentences
