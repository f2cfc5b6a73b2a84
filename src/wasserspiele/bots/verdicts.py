"""A review in words. No person in a team is singled out, and the German suits one person as well as several."""

from wasserspiele.bots.scales import CHANCES, TURNS
from wasserspiele.locales import Words


def chance_lost(number: int, name: str, cost: float, t: Words) -> str:
    return t(
        "Round {number}: {name} gives away about {points} points of winning chance.",
        number=number,
        name=name,
        points=CHANCES.rounded(cost),
    )


def turns_lost(number: int, cost: float, bot: str | None, t: Words) -> str:
    turns = TURNS.rounded(cost)
    amount = t("half a turn") if cost < 0.75 else t.plural("{n} turn", "{n} turns", turns)
    if bot:
        return t("Turn {number}: a move by {name} cost about {amount}.", number=number, name=bot, amount=amount)
    return t("Turn {number}: this move cost about {amount}.", number=number, amount=amount)


def of_team(taken: int, coach: int, mistakes: int, t: Words) -> str:
    """`coach` is what the coach would need: the par, with the luck. Without a mistake, a difference proves nothing."""
    if taken <= coach + TURNS.step:
        return t("The coach could hardly have done better with your dice.")
    if not mistakes:
        return t("The coach finds no clear mistake.")
    coach = max(coach, 1)
    return t("You took {taken} turns. With the same luck the coach would need about {coach}.", taken=taken, coach=coach)


def of_rivals(name: str, edge: int, luck: int, subtleties: int, t: Words) -> str:
    """Why the winner won. The numbers are the points from all mistakes, from the dice, and from neither."""
    if max(edge, luck) <= max(CHANCES.step, subtleties):
        return t("{name} won, with no clear edge in play or in luck.", name=name)
    if luck <= CHANCES.step:
        return t("{name} won by better play, with no help from the dice.", name=name)
    if edge <= CHANCES.step:
        return t("{name} won thanks to the dice, without playing better.", name=name)
    if edge >= 2 * luck:
        return t("{name} won mostly by better play, and had some luck too.", name=name)
    if luck >= 2 * edge:
        return t("{name} won mostly thanks to the dice, and played a little better too.", name=name)
    return t("{name} won by better play and by luck, in about equal parts.", name=name)
