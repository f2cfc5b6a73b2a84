"""Sum up games as they come."""

from collections import Counter, defaultdict
from html import escape
from importlib.metadata import version
from typing import Any

from wasserspiele.core.state import Json
from wasserspiele.lab import measures
from wasserspiele.lab.lineups import Lineup
from wasserspiele.lab.plan import Plan, Variant
from wasserspiele.lab.playing import Played
from wasserspiele.lab.ranking import Ranking
from wasserspiele.lab.report import html_report
from wasserspiele.lab.statistics import Sums
from wasserspiele.lab.text import text_report
from wasserspiele.locales import Words, words

FORMAT = 1
OWN_DIGITS = 8
"""The decimals that are kept of users' measures, whose scale we do not know."""


class Results(dict[str, Any]):
    """JSON-ready data, which prints as tables and shows in a notebook as the report."""

    lang = "en"

    def __str__(self) -> str:
        return text_report(self, words(self.lang))

    def html(self) -> str:
        return html_report(self, words(self.lang))

    def _repr_html_(self) -> str:
        # In a frame, so that the report's styles stay out of the notebook.
        return f'<div><iframe srcdoc="{escape(self.html())}" width="100%" height="720"></iframe></div>'


class _Figures:
    """The measures and each seat's figures, of finished games or of the differences between pairs of them."""

    def __init__(self, plan: Plan, seats: int, *, are_changes: bool = False) -> None:
        self._are_changes = are_changes
        self._own = {measure.name for measure in plan.own_measures}
        self._measures = {key: Sums() for key in plan.measures}
        self._by_seat = {key: [Sums() for _ in range(seats)] for key in measures.seat_labels(plan.game)}
        self._wins = [] if plan.game.cooperative else [Sums() for _ in range(seats)]
        self.games = 0

    def add(self, block: int, played: Played, minus: Played | None = None) -> None:
        self.games += 1
        for index, sums in enumerate(self._measures.values()):
            value = played.values[index]
            base = minus.values[index] if minus else 0
            if value is not None and base is not None:
                sums.add(block, value - base)
        for index, seats in enumerate(self._by_seat.values()):
            for seat, sums in enumerate(seats):
                sums.add(block, played.seat_counts[index][seat] - (minus.seat_counts[index][seat] if minus else 0))
        for seat, sums in enumerate(self._wins):
            sums.add(block, (seat in played.winners) - (minus is not None and seat in minus.winners))

    def data(self) -> Json:
        data: Json = {"measures": {key: self._mean(key, sums) for key, sums in self._measures.items()}}
        for key, seats in self._by_seat.items():
            data[f"{key}_by_seat"] = [self._mean(key, sums) for sums in seats]
        if self._wins:
            data["wins_by_seat"] = [
                sums.change_of_share() if self._are_changes else sums.share() for sums in self._wins
            ]
        return data

    def _mean(self, key: str, sums: Sums) -> Json:
        if key in self._own:
            return sums.mean(digits=OWN_DIGITS) | {"games": sums.n}
        return sums.mean() if self._are_changes else sums.mean(least=0)


class _Rivals:
    """How the bots did against each other."""

    def __init__(self, plan: Plan, variant: Variant) -> None:
        self._players = variant.start.players
        self._block_size = len(plan.lineups(variant))
        self._wins = {bot: Sums() for bot in plan.names}
        self._seats: Counter[str] = Counter()
        self._ranking = Ranking(plan.names) if len(plan.names) > 1 else None
        self._block: list[Played] = []

    def add(self, block: int, played: Played) -> None:
        if played.finished:
            self._seats.update(played.bots)
            for bot in set(played.bots):
                self._wins[bot].add(block, int(any(played.bots[seat] == bot for seat in played.winners)))
        if self._block and self._block[0].number // self._block_size != block:
            self._block = []
        self._block.append(played)
        # In a part of a block, some bots have had better seats or easier rivals than others.
        if self._ranking and len(self._block) == self._block_size:
            self._ranking.add([(each.bots, each.winners) for each in self._block if each.finished])

    def data(self) -> Json:
        data: Json = {"wins_by_bot": {bot: self._wins_of(bot) for bot in self._wins}}
        if self._ranking:
            data["pairs"] = self._ranking.pairs()
            data["ratings"] = self._ranking.ratings()
            data["ranked_games"] = self._ranking.blocks * self._block_size
            data["one_sided"] = self._ranking.one_sided
        return data

    def _wins_of(self, bot: str) -> Json:
        games = self._wins[bot].n
        even = round(self._seats[bot] / (games * self._players), 4) if games else None
        return {**self._wins[bot].share(), "games": games, "even": even}


class _Teams:
    """How each team of bots did, in whichever order it sat."""

    def __init__(self, plan: Plan) -> None:
        self._names = plan.names
        self._teams: defaultdict[Lineup, _Figures] = defaultdict(lambda: _Figures(plan, seats=0))

    def add(self, block: int, played: Played) -> None:
        team = self._teams[tuple(sorted(played.bots, key=self._names.index))]
        if played.finished:
            team.add(block, played)

    def data(self) -> Json:
        teams = [
            {"bots": list(bots), "finished": figures.games, "measures": figures.data()["measures"]}
            for bots, figures in self._teams.items()
        ]
        return {"teams": teams} if len(self._names) > 1 else {}


class _VariantSums:
    """The running sums of one variant. A game that was cut off is counted in `games`, and nowhere else."""

    def __init__(self, plan: Plan, variant: Variant) -> None:
        first = plan.variants[0]
        self._variant = variant
        self._block_size = len(plan.lineups(variant))
        self._paired_block_size = plan.shared_block(first, variant)
        self._cut_off = Sums()
        self._lengths: Counter[int] = Counter()
        self._figures = _Figures(plan, variant.start.players)
        shared_seats = min(first.start.players, variant.start.players)
        self._changes = None if variant is first else _Figures(plan, shared_seats, are_changes=True)
        self._bots = _Teams(plan) if plan.game.cooperative else _Rivals(plan, variant)
        self._searching = {entrant.name for entrant in plan.bots if entrant.searches}
        self._networks: dict[str, str] = {}

    def add(self, played: Played, twin: Played | None) -> None:
        """`twin` is the game with the same number in the first variant."""
        block = played.number // self._block_size
        self._cut_off.add(block, int(not played.finished))
        self._bots.add(block, played)
        if played.network:
            self._networks |= {bot: played.network for bot in played.bots if bot in self._searching}
        if played.finished:
            self._lengths[played.counts[0]] += 1
            self._figures.add(block, played)
            if self._changes and twin and twin.finished:
                self._changes.add(played.number // self._paired_block_size, played, minus=twin)

    def data(self) -> Json:
        data: Json = {
            "name": self._variant.name,
            "options": self._variant.start.position()["options"],
            "lineups": self._block_size,
            "networks": dict(self._networks),
            "games": self._cut_off.n,
            "finished": self._figures.games,
            "cut_off": self._cut_off.total,
            "cut_off_rate": self._cut_off.share(),
            **self._figures.data(),
            "lengths": sorted([length, games] for length, games in self._lengths.items()),
            **self._bots.data(),
        }
        if self._changes:
            data["change"] = {"pairs": self._changes.games, **self._changes.data()}
        return data


class Summary:
    """The running sums of all variants. Games must come in the order of their jobs, but there may be gaps."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.planned = 0
        """How many games each variant is to get."""
        self.games = 0
        """How many games have come, of all variants."""
        self._variants = [_VariantSums(plan, variant) for variant in plan.variants]
        self._first: Played | None = None

    @property
    def complete(self) -> bool:
        return 0 < self.games == self.planned * len(self._variants)

    def extend(self, games: int) -> range:
        """Plan for so many games of each variant in all, and give the jobs that this adds.

        A job is one game of one variant. The variants take turns, so a run that stops early has played each about
        equally often.
        """
        jobs = range(self.planned * len(self._variants), games * len(self._variants))
        self.planned = games
        return jobs

    def add(self, played: Played) -> None:
        if played.variant == 0:
            self._first = played
        twin = self._first if self._first and self._first.number == played.number else None
        self._variants[played.variant].add(played, twin)
        self.games += 1

    def variants(self) -> list[Json]:
        return [sums.data() for sums in self._variants]

    def results(self, t: Words) -> Results:
        plan = self.plan
        variants = self.variants()
        results = Results(
            format=FORMAT,
            version=version("wasserspiele"),
            game=plan.game.name,
            rules=plan.game.rules_version,
            seed=plan.seed,
            bots=[entrant.name for entrant in plan.bots],
            nodes={entrant.name: entrant.nodes for entrant in plan.bots if entrant.nodes},
            cap=plan.cap,
            games=self.planned or plan.games,
            complete=self.complete,
        )
        if precision := plan.precision:
            reached = precision.reached(variants)
            results["precision"] = {"margins": precision.margins, "max_games": precision.max_games, "reached": reached}
        results["variants"] = variants
        results.lang = t.lang
        return results
