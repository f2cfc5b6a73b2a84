"""A review in words. Nobody in a team is singled out, and the German suits one person as well as several."""

from wasserspiele.locales import Words

EVEN_CHANCE = 0.05
"""Luck or an edge in play below this winning chance is not worth a mention."""


def chance_lost(number: int, name: str, best: float, played: float, t: Words) -> str:
    return t(
        "Round {number}: {name} is left with a chance of {played}% instead of {best}%.",
        number=number,
        name=name,
        best=_percent(best),
        played=_percent(played),
    )


def _percent(chance: float) -> int:
    """Only what is sure gets 0 or 100.

    >>> [_percent(chance) for chance in (0, 0.001, 0.5, 0.999, 1)]
    [0, 1, 50, 99, 100]
    """
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def turns_lost(number: int, best: float, played: float, t: Words) -> str:
    return t(
        "Turn {number}: about {played} turns were still ahead of you, instead of {best}.",
        number=number,
        played=t.number(played),
        best=t.number(best),
    )


def luck_in_chances(luck: float, t: Words) -> str:
    points = round(100 * abs(luck))
    if abs(luck) < EVEN_CHANCE:
        return t("The dice were even-handed.")
    if luck > 0:
        return t("The dice added {points} points to the winning chance.", points=points)
    return t("The dice took {points} points off the winning chance.", points=points)


def luck_in_turns(luck: float, t: Words) -> str:
    turns = round(luck)
    if turns == 0:
        return t("The dice were even-handed.")
    if turns > 0:
        return t.plural("The dice saved you about {n} turn.", "The dice saved you about {n} turns.", turns)
    return t.plural("The dice cost you about {n} turn.", "The dice cost you about {n} turns.", -turns)


def skill(sound: int, decisions: int, t: Words) -> str:
    if decisions == 0:
        return t("There was nothing to decide.")
    return t.plural(
        "The coach would have done hardly better in {sound} of {n} decision.",
        "The coach would have done hardly better in {sound} of {n} decisions.",
        decisions,
        sound=sound,
    )


def of_team(expected: float, taken: int, luck: float, t: Words) -> str:
    """The coach would need the turns expected at the start, less the luck. Each is rounded, so that they add up."""
    coach = max(round(expected) - round(luck), 1)
    if taken <= coach:
        return t("The coach could hardly have done better with your dice.")
    return t("You took {taken} turns. With the same luck the coach would need about {coach}.", taken=taken, coach=coach)


def of_rivals(name: str, edge: float, luck: float, t: Words) -> str:
    """Why the winner won. `edge` is how much more the others gave away, on average, than the winner did."""
    if edge < EVEN_CHANCE and luck < EVEN_CHANCE:
        return t("{name} won, with no clear edge in play or in luck.", name=name)
    if luck < EVEN_CHANCE:
        return t("{name} won by better play, with no help from the dice.", name=name)
    if edge < EVEN_CHANCE:
        return t("{name} won thanks to the dice, without playing better.", name=name)
    share = 10 * round(10 * edge / (edge + luck))
    return t("{name} won by about {skill}% skill and {luck}% luck.", name=name, skill=share, luck=100 - share)
