"""Looking back on a game: how the chances went, which decisions cost most, and what was luck.

The cost of a decision is how much worse the action played is than the search's best. The luck of a roll is how much
better its result is than the mean over all possible rolls. Both are in winning chances or, for a team, in turns.

A team makes hundreds of decisions, and the small errors in their costs would add up. So its total loss is taken from
the outcome instead. It is the turns played beyond those expected at the start, with the luck taken out.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import ceil
from statistics import fmean
from typing import Any

from wasserspiele.bots import verdicts
from wasserspiele.bots.arguments import game_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.contracts.engine import Engine, Rating
from wasserspiele.contracts.tally import Tally
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import CHANCE, State
from wasserspiele.locales import Words
from wasserspiele.search.budget import Budget

USUAL_BUDGET = Budget(seconds=6.0)
FIRST_LOOK = 0.6
"""The budget's share for looking at every decision. The rest goes into a second look at the costliest."""
SLIGHT_CHANCE = 0.03
SLIGHT_TURNS = 0.25
"""A decision that costs less than this winning chance, or than this part of a turn, counts as sound."""


@dataclass(frozen=True)
class KeyMoment:
    """A decision that cost much."""

    index: int
    """How many actions came before it."""
    seat: int | None
    """None for a team."""
    played: str
    better: str
    cost: float
    text: str
    """What it cost."""
    reason: str
    """Why `better` is better."""


@dataclass(frozen=True)
class Account:
    """Luck and skill of one seat, or of the team."""

    seat: int | None
    name: str
    luck: float
    """What the rolls gave beyond their mean. Above 0 is good."""
    lost: float
    """What the decisions gave away in all. Below 0 for a team that did better than the coach expects to."""
    decisions: int
    sound: int
    luck_text: str
    skill_text: str


@dataclass(frozen=True)
class GameReview:
    cooperative: bool
    curve: tuple[tuple[float, ...], ...]
    """At the start and after each action: each seat's winning chance, or one number, the team's turns left."""
    axis: str
    moments: tuple[KeyMoment, ...]
    accounts: tuple[Account, ...]
    verdict: str


@dataclass(frozen=True)
class _Decision:
    index: int
    state: State
    ratings: list[Rating]
    played: Rating

    @property
    def cost(self) -> float:
        return abs(self.ratings[0].value - self.played.value)


def review(start: State, actions: Sequence[str], cast: Cast, t: Words, budget: Budget = USUAL_BUDGET) -> GameReview:
    """Review a game, finished or not. The budget is for all decisions together; the rolls take a little on top."""
    game = game_of(start)
    engine = warm_engine(start.game)
    states = list(accumulate(actions, lambda state, action: state.apply(action), initial=start))
    turns = turns_begun(game.tally, states, actions)
    sides: list[int | None] = [None] if game.cooperative else list(range(start.players))
    slight = SLIGHT_TURNS if game.cooperative else SLIGHT_CHANCE
    shown = 3 if len(sides) <= 2 else 2
    curve = tuple(engine.values(state)[: len(sides)] for state in states)

    choices = [n for n, state in enumerate(states[:-1]) if state.actor != CHANCE and len(state.legal_actions()) > 1]
    brief = _part(budget, FIRST_LOOK, len(choices))
    thorough = _part(budget, 1 - FIRST_LOOK, 2 * shown * len(sides))
    moments = []
    accounts = []
    for side, rise in zip(sides, _rise_by_rolls(engine, states, curve), strict=True):
        own = {n: _look(engine, n, states[n], actions[n], brief) for n in choices if side in (None, states[n].actor)}
        # Among many rough costs the largest tend to be errors of the estimate, so only a second look can name one.
        suspects = [each.index for each in _costliest(list(own.values()), 2 * shown, slight)]
        own |= {n: _look(engine, n, states[n], actions[n], thorough) for n in suspects}
        for each in _costliest([own[n] for n in suspects], shown, slight):
            moments.append(_moment(engine, each, side, max(turns[each.index + 1], 1), cast, t))
        sound = sum(each.cost < slight for each in own.values())
        if side is None:
            name = t("The team") if start.players > 1 else cast.names[0]
            luck = -rise
            luck_text = verdicts.luck_in_turns(luck, t)
            lost = turns[-1] + curve[-1][0] - curve[0][0] + luck
        else:
            name = cast.names[side]
            luck = rise
            luck_text = verdicts.luck_in_chances(luck, t)
            lost = sum(each.cost for each in own.values())
        accounts.append(Account(side, name, luck, lost, len(own), sound, luck_text, verdicts.skill(sound, len(own), t)))

    if states[-1].actor is not None:
        verdict = t("The game was not played to its end.")
    elif game.cooperative:
        verdict = verdicts.of_team(curve[0][0], turns[-1], accounts[0].luck, t)
    else:
        winner = accounts[states[-1].winners[0]]
        edge = fmean(account.lost for account in accounts if account is not winner) - winner.lost
        verdict = verdicts.of_rivals(winner.name, edge, winner.luck, t)
    axis = t("Expected turns left") if game.cooperative else t("Winning chances")
    moments.sort(key=lambda moment: moment.index)
    return GameReview(game.cooperative, curve, axis, tuple(moments), tuple(accounts), verdict)


def turns_begun(tally: Tally, states: Sequence[State], actions: Sequence[str]) -> list[int]:
    """For each state, the turns or rounds begun so far."""
    begun = (
        sum(map(tally.length.counts, state.advance(action)[1])) for state, action in zip(states, actions, strict=False)
    )
    return [ceil(count / states[0].players) if tally.in_rounds else count for count in accumulate(begun, initial=0)]


def _rise_by_rolls(engine: Engine[Any], states: Sequence[State], curve: Sequence[Sequence[float]]) -> list[float]:
    """For each line of the curve, how far the rolls raised it beyond what was to be expected."""
    rise = [0.0] * len(curve[0])
    for state, rolled in zip(states, curve[1:], strict=False):
        for roll, probability in state.chances().items():
            other = engine.values(state.apply(roll))
            for side, value in enumerate(rolled):
                rise[side] += probability * (value - other[side])
    return rise


def _part(budget: Budget, share: float, parts: int) -> Budget:
    """One of so many equal parts of a share of the budget."""
    each = share / max(parts, 1)
    if budget.seconds is not None:
        return Budget(seconds=budget.seconds * each)
    return Budget(nodes=max(1, int((budget.nodes or 0) * each)))


def _look(engine: Engine[Any], index: int, state: State, played: str, budget: Budget) -> _Decision:
    ratings = engine.rate(state, budget)
    return _Decision(index, state, ratings, next(rating for rating in ratings if rating.action == played))


def _costliest(decisions: Sequence[_Decision], most: int, slight: float) -> list[_Decision]:
    return sorted((each for each in decisions if each.cost >= slight), key=lambda each: -each.cost)[:most]


def _moment(engine: Engine[Any], decision: _Decision, side: int | None, turn: int, cast: Cast, t: Words) -> KeyMoment:
    best = decision.ratings[0]
    played = decision.played
    if side is None:
        text = verdicts.turns_lost(turn, best.value, played.value, t)
    else:
        text = verdicts.chance_lost(turn, cast.names[side], best.value, played.value, t)
    reason = engine.explain(decision.state, best, decision.ratings, cast, t)
    return KeyMoment(decision.index, side, played.action, best.action, decision.cost, text, reason)
