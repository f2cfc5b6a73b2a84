"""Looking back on a game: how the chances went, which decisions cost most, and what was luck.

Skill is measured decision by decision, as what the action played gives away against the search's best. Luck is
measured roll by roll, as the value after the roll against the mean over all that could have been rolled. Both are in
winning chances or, for a team, in turns.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from wasserspiele.bots import verdicts
from wasserspiele.bots.arguments import game_of
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import CHANCE, State
from wasserspiele.locales import Words
from wasserspiele.search.engine import Budget, Engine, Rating

USUAL_BUDGET = Budget(seconds=6.0)
FIRST_LOOK = 0.6
"""The budget's share for looking at every decision. The rest goes into a second look at the costliest."""
SLIGHT_CHANCE, SLIGHT_TURNS = 0.03, 0.25
"""A decision that costs less counts as sound."""


@dataclass(frozen=True)
class Moment:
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
    """Above 0 is good."""
    lost: float
    """What the decisions gave away in all."""
    decisions: int
    sound: int
    luck_text: str
    skill_text: str


@dataclass(frozen=True)
class Review:
    cooperative: bool
    curve: tuple[tuple[float, ...], ...]
    """At the start and after each action: each seat's winning chance, or one number, the team's turns left."""
    axis: str
    moments: tuple[Moment, ...]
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


def review(start: State, actions: Sequence[str], cast: Cast, t: Words, budget: Budget = USUAL_BUDGET) -> Review:
    """Review a game, finished or not. The budget is for all decisions together; the rolls take a little on top."""
    team, engine = game_of(start).cooperative, warm_engine(start.game)
    states = list(accumulate(actions, lambda state, action: state.apply(action), initial=start))
    sides: list[int | None] = [None] if team else list(range(start.players))
    slight, shown = (SLIGHT_TURNS if team else SLIGHT_CHANCE), (3 if len(sides) <= 2 else 2)
    curve = tuple(engine.values(state)[: len(sides)] for state in states)
    luck = _luck(engine, states, curve)

    choices = [n for n, state in enumerate(states[:-1]) if state.actor != CHANCE and len(state.legal_actions()) > 1]
    glance, study = _part(budget, FIRST_LOOK, len(choices)), _part(budget, 1 - FIRST_LOOK, 2 * shown * len(sides))
    moments, accounts = [], []
    for side, luck_of_side in zip(sides, luck, strict=True):
        own = {n: _look(engine, n, states[n], actions[n], glance) for n in choices if side in (None, states[n].actor)}
        # Among many rough costs the largest tend to be errors of the estimate, so only a second look can name one.
        suspects = [each.index for each in _costliest(list(own.values()), 2 * shown, slight)]
        own |= {n: _look(engine, n, states[n], actions[n], study) for n in suspects}
        moments += [
            _moment(engine, each, side, cast, t) for each in _costliest([own[n] for n in suspects], shown, slight)
        ]
        costs = [each.cost for each in own.values()]
        accounts.append(_account(side, -luck_of_side if team else luck_of_side, costs, slight, cast, t))
    return Review(
        cooperative=team,
        curve=curve,
        axis=t("Expected turns left") if team else t("Winning chances"),
        moments=tuple(sorted(moments, key=lambda moment: moment.index)),
        accounts=tuple(accounts),
        verdict=verdicts.of_team(accounts[0], t) if team else verdicts.of_rivals(accounts, states[-1].winners, t),
    )


def _luck(engine: Engine[Any], states: Sequence[State], curve: Sequence[Sequence[float]]) -> list[float]:
    """For each line of the curve, how far the rolls raised it beyond what was to be expected."""
    luck = [0.0] * len(curve[0])
    for state, rolled in zip(states, curve[1:], strict=False):
        for roll, probability in state.chances().items():
            other = engine.values(state.apply(roll))
            for side, value in enumerate(rolled):
                luck[side] += probability * (value - other[side])
    return luck


def _part(budget: Budget, share: float, parts: int) -> Budget:
    each = share / max(parts, 1)
    if budget.seconds is not None:
        return Budget(seconds=budget.seconds * each)
    return Budget(nodes=max(1, int((budget.nodes or 0) * each)))


def _look(engine: Engine[Any], index: int, state: State, played: str, budget: Budget) -> _Decision:
    ratings = engine.rate(state, budget)
    return _Decision(index, state, ratings, next(rating for rating in ratings if rating.action == played))


def _costliest(decisions: Sequence[_Decision], most: int, slight: float) -> list[_Decision]:
    return sorted((each for each in decisions if each.cost >= slight), key=lambda each: -each.cost)[:most]


def _moment(engine: Engine[Any], decision: _Decision, side: int | None, cast: Cast, t: Words) -> Moment:
    best, played = decision.ratings[0], decision.played
    if side is None:
        text = verdicts.turns_lost(decision.cost, t)
    else:
        text = verdicts.chance_lost(cast.names[side], best.value, played.value, t)
    reason = engine.explain(decision.state, best, decision.ratings, cast, t)
    return Moment(decision.index, side, played.action, best.action, decision.cost, text, reason)


def _account(side: int | None, luck: float, costs: Sequence[float], slight: float, cast: Cast, t: Words) -> Account:
    team, lost, sound = side is None, sum(costs), sum(cost < slight for cost in costs)
    return Account(
        seat=side,
        name=t("Your team") if side is None else cast.names[side],
        luck=luck,
        lost=lost,
        decisions=len(costs),
        sound=sound,
        luck_text=verdicts.luck_in_turns(luck, t) if team else verdicts.luck_in_chances(luck, t),
        skill_text=verdicts.skill(sound, len(costs), t),
    )
