"""A review in words. A team is only ever addressed as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from wasserspiele.locales import Words

if TYPE_CHECKING:
    from wasserspiele.bots.review import Account

EVEN_CHANCE = 0.05
"""Anything smaller is not worth a mention."""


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
    """In whole turns that add up: those expected at the start, less the luck, are the coach's."""
    coach = max(round(expected) - round(luck), 1)
    if taken <= coach:
        return t("The coach could hardly have done better with your dice.")
    return t("You took {taken} turns. With the same luck the coach would need about {coach}.", taken=taken, coach=coach)


def of_rivals(accounts: Sequence[Account], seat: int, t: Words) -> str:
    """What the winner gained by the others' errors beyond their own, against what the dice gave."""
    winner = accounts[seat]
    edge = fmean(account.lost for account in accounts if account is not winner) - winner.lost
    if edge < EVEN_CHANCE and winner.luck < EVEN_CHANCE:
        return t("{name} won, with no clear edge in play or in luck.", name=winner.name)
    if winner.luck < EVEN_CHANCE:
        return t("{name} won by better play, with no help from the dice.", name=winner.name)
    if edge < EVEN_CHANCE:
        return t("{name} won thanks to the dice, without playing better.", name=winner.name)
    share = 10 * round(10 * edge / (edge + winner.luck))
    return t("{name} won by about {skill}% skill and {luck}% luck.", name=winner.name, skill=share, luck=100 - share)
