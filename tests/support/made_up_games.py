"""Made-up games whose true figures are known, summed up by the lab's own code. They show how often its intervals hold.

The winner is the seat with the highest sum of its bot's strength and a Gumbel number. That makes the bots' true
ratings those of Bradley and Terry, and the shared dice are imitated by using a block's numbers again.
"""

from collections import Counter
from dataclasses import dataclass, replace
from functools import partial
from math import exp, log, sqrt
from random import Random
from statistics import fmean, stdev

from wasserspiele.games import GAMES
from wasserspiele.lab.entrants import Entrant
from wasserspiele.lab.plan import Plan, Variant
from wasserspiele.lab.playing import Played
from wasserspiele.lab.precision import Precision
from wasserspiele.lab.results import Summary
from wasserspiele.lab.stages import play_stages

ELO = 400 / log(10)
MEAN_ROUNDS = 20


@dataclass(frozen=True)
class World:
    ratings: tuple[float, ...]
    """A true rating for each bot, in Elo points."""
    players: int
    games: int
    dice_favour: str = "seats"
    """Whom a block's luck sticks to: `seats` or `bots`."""
    shared: float = 0.7
    """The share of games that the block's luck decides."""
    head_starts: tuple[float, ...] = (0,)
    """For each variant, what seat 0 gains in Elo points. The true figures allow for it only with a single bot."""

    def plan(self):
        start = GAMES["entengruetze"].new({"players": self.players})
        variants = tuple(Variant({"head_start": str(each)}, start) for each in self.head_starts)
        bots = tuple(Entrant(str(bot), "easy") for bot in range(len(self.ratings)))
        return Plan(variants, bots, self.games, seed=0, cap=1)

    def play(self, rng, summary, jobs):
        plan = summary.plan
        lineups = plan.lineups(plan.variants[0])
        for job in jobs:
            number, variant = divmod(job, len(plan.variants))
            if variant == 0 and number % len(lineups) == 0:
                block_luck = [-log(rng.expovariate(1)) for _ in range(max(self.players, len(self.ratings)))]
                block_rounds = rng.randint(0, MEAN_ROUNDS)
            lineup = lineups[number % len(lineups)]
            if rng.random() >= self.shared:
                luck = [-log(rng.expovariate(1)) for _ in lineup]
            else:
                luck = block_luck if self.dice_favour == "seats" else [block_luck[int(bot)] for bot in lineup]
            scores = [self.ratings[int(bot)] / ELO + luck[seat] for seat, bot in enumerate(lineup)]
            scores[0] += self.head_starts[variant] / ELO
            counts = (block_rounds + rng.randint(0, MEAN_ROUNDS), 0, 0)
            summary.add(Played(variant, number, lineup, (scores.index(max(scores)),), True, 0, counts))

    def wins_of_seat_0(self, variant):
        odds = exp(self.head_starts[variant] / ELO)
        return odds / (odds + self.players - 1)

    def truths(self, variants):
        """The kind of each estimate, the estimate and its true value."""
        last = variants[-1]
        yield "rounds", last["measures"]["rounds"], MEAN_ROUNDS
        yield "wins by seat", last["wins_by_seat"][0], self.wins_of_seat_0(-1)
        if "change" in last:
            yield "change of rounds", last["change"]["measures"]["rounds"], 0
            yield "change of wins", last["change"]["wins_by_seat"][0], self.wins_of_seat_0(-1) - self.wins_of_seat_0(0)
        for pair in last.get("pairs", ()):
            first, second = (self.ratings[int(bot)] for bot in pair["bots"])
            yield "pairs", pair, 1 / (1 + exp((second - first) / ELO))
        for bot, rating in last.get("ratings", {}).items():
            yield "ratings", rating, self.ratings[int(bot)] - fmean(self.ratings)


def holds(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def coverage(world, runs, seed):
    """For each kind of estimate, the share of its intervals that held the truth."""
    rng = Random(seed)
    plan = world.plan()
    made, held = Counter(), Counter()
    for _ in range(runs):
        summary = Summary(plan)
        play_stages(summary, partial(world.play, rng))
        for kind, estimate, truth in world.truths(summary.variants()):
            made[kind] += 1
            held[kind] += holds(estimate, truth)
    return {kind: held[kind] / made[kind] for kind in made}


@dataclass(frozen=True)
class Stopped:
    """What came of many runs to a precision, for the wins of seat 0."""

    bias: float
    """The mean of all runs' errors."""
    standard_error: float
    """That of the bias."""
    coverage: float
    widest: float
    games: float
    """The mean number that counted."""


def stop_at_first_chance(summary, play):
    """The rule that the lab avoids: look after every few games, and stop once the intervals are narrow enough."""
    while not (summary.games and summary.plan.precision.reached(summary.variants())):
        play(summary, summary.extend(summary.planned + 10))


def run_to_precision(world, margin, runs, seed, rule=play_stages):
    rng = Random(seed)
    plan = replace(world.plan(), precision=Precision({"wins": margin}, max_games=10**6))
    truth = world.wins_of_seat_0(0)
    estimates, games = [], []
    for _ in range(runs):
        summary = Summary(plan)
        rule(summary, partial(world.play, rng))
        estimates.append(summary.variants()[0]["wins_by_seat"][0])
        games.append(summary.planned)
    errors = [each["mean"] - truth for each in estimates]
    widest = max(max(each["mean"] - each["low"], each["high"] - each["mean"]) for each in estimates)
    covered = fmean(holds(each, truth) for each in estimates)
    return Stopped(fmean(errors), stdev(errors) / sqrt(runs), covered, widest, fmean(games))
