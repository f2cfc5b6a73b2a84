"""A review in words. A team is only ever addressed as a whole."""

from __future__ import annotations

from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING

from wasserspiele.locales import Words

if TYPE_CHECKING:
    from wasserspiele.bots.review import Account

EVEN_CHANCE, EVEN_TURNS = 0.05, 0.5
"""Anything smaller is not worth a mention."""


def chance_lost(name: str, best: float, played: float, t: Words) -> str:
    return t(
        "{name} could have had a winning chance of {best}%. After the move played it was {played}%.",
        name=name,
        best=round(100 * best),
        played=round(100 * played),
    )


def turns_lost(turns: float, t: Words) -> str:
    return t("Here your team could have saved about {turns} turns.", turns=t.number(turns))


def luck_in_chances(luck: float, t: Words) -> str:
    points = round(100 * abs(luck))
    if abs(luck) < EVEN_CHANCE:
        return t("The dice were even-handed.")
    if luck > 0:
        return t("The dice added {points} points to the winning chance.", points=points)
    return t("The dice took {points} points off the winning chance.", points=points)


def luck_in_turns(luck: float, t: Words) -> str:
    turns = t.number(abs(luck))
    if abs(luck) < EVEN_TURNS:
        return t("The dice were even-handed.")
    if luck > 0:
        return t("The dice saved you about {turns} turns.", turns=turns)
    return t("The dice cost you about {turns} turns.", turns=turns)


def skill(sound: int, decisions: int, t: Words) -> str:
    if decisions == 0:
        return t("There was nothing to decide.")
    return t.plural(
        "About as good as the coach: {sound} of {n} decision.",
        "About as good as the coach: {sound} of {n} decisions.",
        decisions,
        sound=sound,
    )


def of_team(account: Account, t: Words) -> str:
    if account.lost < EVEN_TURNS:
        return t("The coach could hardly have done better with your dice.")
    turns = t.number(account.lost)
    if abs(account.luck) > account.lost:
        return t(
            "The dice mattered more than your decisions, in which about {turns} turns were to be had.", turns=turns
        )
    return t("Your decisions mattered more than the dice: about {turns} turns were to be had.", turns=turns)


def of_rivals(accounts: Sequence[Account], winners: Sequence[int], t: Words) -> str:
    """What a winner gained by the others' errors beyond their own, against what the dice gave."""
    if not winners:
        return t("The game was not played to its end.")
    winner = accounts[winners[0]]
    edge = fmean(account.lost for account in accounts if account is not winner) - winner.lost
    if edge < EVEN_CHANCE and winner.luck < EVEN_CHANCE:
        return t("{name} won, with no clear edge in play or in luck.", name=winner.name)
    if winner.luck < EVEN_CHANCE:
        return t("{name} won by better play, with no help from the dice.", name=winner.name)
    if edge < EVEN_CHANCE:
        return t("{name} won thanks to the dice, without playing better.", name=winner.name)
    share = 10 * round(10 * edge / (edge + winner.luck))
    return t("{name} won by about {skill}% skill and {luck}% luck.", name=winner.name, skill=share, luck=100 - share)
