"""Looking back on a game: how the chances went, which decisions cost most, and what was luck.

The luck of a roll is how much better its result is than the mean over all possible rolls. An account sorts the
graph's steps into luck, mistakes and subtleties, and so leads from its start to its end.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

from wasserspiele.bots import verdicts
from wasserspiele.bots.arguments import game_of
from wasserspiele.bots.course import Course
from wasserspiele.bots.deepening import FOR_A_REVIEW, Effort
from wasserspiele.bots.kernels import warm_engine
from wasserspiele.bots.mistakes import Examiner, Mistake
from wasserspiele.bots.scales import CHANCES, TURNS, Scale
from wasserspiele.core.cast import Cast
from wasserspiele.core.state import CHANCE, State
from wasserspiele.locales import Words


@dataclass(frozen=True)
class Credits:
    """Who is behind a game's actions, where that is not simply the person in the seat."""

    bots: Collection[int] = ()
    """The seats of bots."""
    absences: Mapping[int, Sequence[range]] = field(default_factory=dict)
    """For a seat, the indices of the actions during which a substitute had it."""
    advised: Collection[int] = ()
    """The indices of the actions that followed a hint."""

    def is_away(self, seat: int | None, index: int) -> bool:
        return seat is not None and any(index in span for span in self.absences.get(seat, ()))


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
    """How one seat, or the team, got from `start` to `end`: in rounded points of winning chance, or in turns."""

    seat: int | None
    start: int
    dice: int
    own_mistakes: int
    others_mistakes: int
    substitutes: int
    """What came of the mistakes that substitutes made and, between rivals, of the rolls in their time."""
    end: int
    """For a team, the turns taken and those still to come."""
    decisions: int
    mistakes: int

    @property
    def subtleties(self) -> int:
        """The steps at all other moves: small slips, and what the coach itself saw only later. Also the rounding."""
        return self.end - self.start - self.dice - self.own_mistakes - self.others_mistakes - self.substitutes


@dataclass(frozen=True)
class GameReview:
    cooperative: bool
    curve: tuple[tuple[float, ...], ...]
    """At the start and after each action: each seat's winning chance, or one number, the team's turns left."""
    moments: tuple[KeyMoment, ...]
    accounts: tuple[Account, ...]
    verdict: str

    @property
    def scale(self) -> Scale:
        return TURNS if self.cooperative else CHANCES


def review(
    start: State,
    actions: Sequence[str],
    cast: Cast,
    t: Words,
    credits: Credits | None = None,
    par: float | None = None,
    effort: Effort = FOR_A_REVIEW,
) -> GameReview:
    """Review a game, finished or not. With a `par`, a team's graph and account begin there."""
    game = _Reviewed(start, actions, credits or Credits(), par, effort)
    accounts = tuple(game.account(side) for side in game.sides)
    last = game.states[-1]
    if last.actor is not None:
        verdict = t("The game was not played to its end.")
    elif game.cooperative:
        [team] = accounts
        verdict = verdicts.of_team(team.end, team.start + team.dice, team.mistakes, t)
    else:
        winner = accounts[last.winners[0]]
        edge = winner.own_mistakes + winner.others_mistakes
        verdict = verdicts.of_rivals(cast.names[last.winners[0]], edge, winner.dice, winner.subtleties, t)
    moments = tuple(game.moment(each, cast, t) for each in sorted(game.named, key=lambda each: each.index))
    return GameReview(game.cooperative, tuple(game.course.points), moments, accounts, verdict)


class _Reviewed:
    """A game with all that the coach finds in it. A side is a seat, or None for the team."""

    def __init__(
        self, start: State, actions: Sequence[str], credits: Credits, par: float | None, effort: Effort
    ) -> None:
        self.engine = warm_engine(start.game)
        self.cooperative = game_of(start).cooperative
        self.scale = TURNS if self.cooperative else CHANCES
        self.sides: list[int | None] = [None] if self.cooperative else list(range(start.players))
        self.credits = credits
        self.actions = actions
        self.states = list(accumulate(actions, lambda state, action: state.apply(action), initial=start))
        self.rolls = [n for n in range(len(actions)) if self.states[n].actor == CHANCE]
        self.actors = {
            n: state.actor
            for n, state in enumerate(self.states[:-1])
            if isinstance(state.actor, int) and len(state.legal_actions()) > 1
        }
        """For each real decision, the seat that made it."""
        examiner = Examiner(self.engine, self.states, actions, self.scale.doubt, effort)
        self.course = Course(self.states, actions, par, examiner.best_value)
        self.mistakes: list[Mistake] = []
        self.named: list[Mistake] = []
        self._find_mistakes(examiner)

    def account(self, side: int | None) -> Account:
        dice = own = others = substitutes = 0.0
        for index in (*self.rolls, *(each.index for each in self.mistakes)):
            step = self.course.step(index, side)
            actor = self.actors.get(index)
            if actor is not None and side not in (None, actor):
                others += step
            elif self.credits.is_away(side if actor is None else actor, index):
                substitutes += step
            elif actor is None:
                dice += step
            else:
                own += step
        rounded = self.scale.rounded
        decisions = set(self._decisions_of(side))
        return Account(
            seat=side,
            start=rounded(self.course.outlook(0, side)),
            dice=rounded(dice),
            own_mistakes=rounded(own),
            others_mistakes=rounded(others),
            substitutes=rounded(substitutes),
            end=rounded(self.course.outlook(len(self.actions), side)),
            decisions=len(decisions),
            mistakes=sum(each.index in decisions for each in self.mistakes),
        )

    def moment(self, mistake: Mistake, cast: Cast, t: Words) -> KeyMoment:
        index, best = mistake.index, mistake.ratings[0]
        actor = self.actors[index]
        turn = max(self.course.turns[index + 1], 1)
        cost = self.course.cost(index)
        if self.cooperative:
            bot = cast.names[actor] if actor in self.credits.bots else None
            text = verdicts.turns_lost(turn, cost, bot, t)
        else:
            text = verdicts.chance_lost(turn, cast.names[actor], cost, t)
        reason = self.engine.explain(self.states[index], best, mistake.ratings, cast, t)
        seat = None if self.cooperative else actor
        return KeyMoment(index, seat, self.actions[index], best.action, cost, text, reason)

    def _find_mistakes(self, examiner: Examiner) -> None:
        """Bots' mistakes are named only if no person made any, and those of substitutes never."""
        most = 3 if len(self.sides) <= 2 else 2
        for by_bots in (False, True):
            named = 0 if self.named else most
            for side in self.sides:
                decisions = (
                    n
                    for n in self._decisions_of(side)
                    if (self.actors[n] in self.credits.bots) == by_bots and n not in self.credits.advised
                )
                self.mistakes += examiner.mistakes(self._costly(decisions), named)
            self._take_deep_values()
        self.mistakes += examiner.mistakes(self._costly(filter(self._is_by_a_substitute, self.actors)), named=0)

    def _take_deep_values(self) -> None:
        """The course learns what the deepest searches found. A mistake that then no longer shows in it is none."""
        for mistake in self.mistakes:
            if mistake.confirmed:
                self.course.correct(mistake.index, mistake.ratings[0].value)
        costly = set(self._costly(each.index for each in self.mistakes))
        self.mistakes = [each for each in self.mistakes if each.index in costly]
        self.named = [each for each in self.mistakes if each.confirmed]

    def _costly(self, decisions: Iterable[int]) -> list[int]:
        """Those at which the course turns against their maker beyond doubt, the costliest first."""
        cost = self.course.cost
        return sorted((n for n in decisions if cost(n) > self.scale.doubt), key=cost, reverse=True)

    def _decisions_of(self, side: int | None) -> list[int]:
        return [n for n in self.actors if side in (None, self.actors[n]) and not self._is_by_a_substitute(n)]

    def _is_by_a_substitute(self, index: int) -> bool:
        return self.credits.is_away(self.actors[index], index)
