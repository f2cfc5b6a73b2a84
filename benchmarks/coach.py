"""How far the coach can be trusted: `python -m benchmarks.coach MEASURE GAME [--games N] [--depths N]`."""

import argparse
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf
from random import Random
from statistics import median, quantiles

import wasserspiele as ws
from benchmarks.intervals import mean, share
from benchmarks.matches import Player, play
from wasserspiele.bots.deepening import FOR_A_HINT, Effort, deepening
from wasserspiele.bots.estimates import top_par
from wasserspiele.bots.kernels import pars, warm_engine
from wasserspiele.bots.mistakes import QUICK_DEPTHS, loss_of
from wasserspiele.bots.review import GameReview, review
from wasserspiele.bots.scales import CHANCES, TURNS
from wasserspiele.games import GAMES
from wasserspiele.locales import words
from wasserspiele.search.budget import Budget

SHORT_GAMES = {"entengruetze": {"goal": 30}, "meeresart": {"swimmers": 5}}
OTHER_BUDGETS = (500, 2000, 4000, 10_000)
"""Hints with these nodes come from none of the review's own searches."""


@dataclass
class HintFollower:
    rng: Random

    def choose(self, state: ws.State) -> str:
        return warm_engine(state.game).rate_briefly(state, Budget(nodes=self.rng.choice(OTHER_BUDGETS)))[0].action


def games(game: str, seeds: range, player: Callable[[int], Player]) -> Iterator[tuple[list[ws.State], list[str]]]:
    """The states and actions of short games for two."""
    for seed in seeds:
        states = play(ws.new_game(game, players=2, **SHORT_GAMES[game]), [player(seed)] * 2, seed)
        pairs = pairwise(states)
        yield states, [next(each for each in old.legal_actions() if old.apply(each) == new) for old, new in pairs]


def reviewed(states: list[ws.State], actions: list[str], effort: Effort) -> GameReview:
    start, t = states[0], words("en")
    return review(start, actions, GAMES[start.game].default_cast(2, t), t, par=top_par(pars(start)), effort=effort)


def most(samples: Sequence[float]) -> float:
    """What nine in ten stay within."""
    return quantiles(map(abs, samples), n=10, method="inclusive")[-1]


def doubt(game: str, seeds: range, effort: Effort) -> None:
    """Four decisions of each game of `easy`, and what a search of four times the depth makes of their least loss."""
    engine, scale = warm_engine(game), TURNS if GAMES[game].cooperative else CHANCES
    shrinkage, upheld = [], []
    for seed, (states, actions) in zip(seeds, games(game, seeds, lambda seed: ws.bot("easy", seed=seed)), strict=True):
        choices = [n for n, state in enumerate(states) if isinstance(state.actor, int) and state.legal_actions()[1:]]
        sample = Random(seed).sample(choices, min(4, len(choices)))
        for index in sample:
            least = inf
            for ratings in deepening(engine.rate_briefly, states[index], effort):
                least = min(least, loss_of(actions[index], ratings))
                if least < scale.doubt / 4:
                    break
            else:
                deeper = loss_of(
                    actions[index], engine.rate_briefly(states[index], Budget(nodes=4 * effort.depths[-1]))
                )
                shrinkage.append(scale.per_value * (least - deeper))
                if least > scale.doubt:
                    upheld.append(deeper > scale.doubt / 2)
    worst = quantiles(shrinkage, n=20, method="inclusive")[-1]
    print(f"{len(shrinkage)} losses: 19 in 20 shrink by at most {worst:.2f}; doubt {scale.per_value * scale.doubt:.2f}")
    print(f"{len(upheld)} mistakes: {share(sum(upheld), len(upheld)):.1%} keep at least half the doubt")


def hints(game: str, seeds: range, effort: Effort) -> None:
    """Games that follow hints of other budgets than the review's, and whose records do not say so."""
    found = [reviewed(*each, effort) for each in games(game, seeds, lambda seed: HintFollower(Random(seed)))]
    sides = [account for each in found for account in each.accounts]
    blamed, decisions = sum(each.mistakes for each in sides), sum(each.decisions for each in sides)
    print(f"{len(found)} games: {blamed} of {decisions} hints count as mistakes")
    print_accounts(found)


def accounts(game: str, seeds: range, effort: Effort) -> None:
    """Games of `medium`, which makes mistakes as people do."""
    print_accounts([reviewed(*each, effort) for each in games(game, seeds, lambda seed: ws.bot("medium", seed=seed))])


def print_accounts(found: list[GameReview]) -> None:
    """The first side's. The mean luck should be 0."""
    firsts = [each.accounts[0] for each in found]
    rows = {
        "luck": [each.dice for each in firsts],
        "mistakes": [each.own_mistakes + each.others_mistakes for each in firsts],
        "subtleties": [each.subtleties for each in firsts],
    }
    for name, row in rows.items():
        size = median(map(abs, row))
        print(
            f"{name}: mean {mean(row):+.1f}, within {size:.0f} in half of the games and {most(row):.0f} in nine of ten"
        )


def errors(game: str, seeds: range, effort: Effort) -> None:
    """How far the graph is from a hint's search, at four decisions of each game of `medium`."""
    if GAMES[game].cooperative:
        raise SystemExit("A team's best move is given the graph's own value, so there is nothing to compare.")
    engine = warm_engine(game)
    gaps = []
    for seed, (states, _) in zip(seeds, games(game, seeds, lambda seed: ws.bot("medium", seed=seed)), strict=True):
        for state in Random(seed).sample([state for state in states if isinstance(state.actor, int)], 4):
            depths = FOR_A_HINT.depths[QUICK_DEPTHS - 1], effort.depths[-1]
            quick, deep = (engine.rate_briefly(state, Budget(nodes=nodes))[0].value for nodes in depths)
            gaps.append(CHANCES.per_value * (quick - deep))
    print(f"{len(gaps)} positions: the graph is within {most(gaps):.1f} in nine of ten")


def reasons(game: str, seeds: range, effort: Effort) -> None:
    """The reasons for all moves of two decisions of each game of `easy`, at the first depth."""
    hollow, alike = [], []
    for seed, (states, _) in zip(seeds, games(game, seeds, lambda seed: ws.bot("easy", seed=seed)), strict=True):
        choices = [state for state in states if isinstance(state.actor, int) and state.legal_actions()[1:]]
        for state in Random(seed).sample(choices, 2):
            advice = ws.advise(state, nodes=effort.depths[0])
            # In #meeresart the move itself stands before the colon.
            said = [each.reason.partition(": ")[2] if GAMES[game].cooperative else each.reason for each in advice]
            alike.append("hardly matters" in said[0])
            hollow.append(len(set(said)) == 1 and not alike[-1])
    print(
        f"{len(alike)} decisions: {sum(hollow)} with one reason for all moves, {sum(alike)} where the best is no better"
    )


if __name__ == "__main__":
    measures = {each.__name__: each for each in (doubt, hints, accounts, errors, reasons)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=measures)
    parser.add_argument("game", choices=SHORT_GAMES)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--depths", type=int, choices=range(1, 5), default=4, help="use only so many of the depths")
    asked = parser.parse_args()
    unhurried = Effort(FOR_A_HINT.depths[: asked.depths], clock=lambda: 0)
    measures[asked.measure](asked.game, range(asked.seed, asked.seed + asked.games), unhurried)
