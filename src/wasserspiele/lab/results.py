"""Sum up games as they come."""

from collections import Counter
from html import escape
from importlib.metadata import version
from typing import Any

from wasserspiele.core.state import Json
from wasserspiele.lab import measures
from wasserspiele.lab.plan import Plan, Variant
from wasserspiele.lab.playing import Played
from wasserspiele.lab.report import html_report
from wasserspiele.lab.statistics import Estimate, Sums, share
from wasserspiele.lab.text import text_report
from wasserspiele.locales import Words, words

FORMAT = 1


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


class _VariantSums:
    """The running sums of one variant. A game that was cut off is counted in `games`, and nowhere else."""

    def __init__(self, plan: Plan, variant: Variant) -> None:
        self.plan = plan
        self.variant = variant
        self.games = 0
        self.lengths: Counter[int] = Counter()
        self.keys = list(measures.labels(plan.game))
        self.measures = [Sums() for _ in self.keys]
        self.changes = [Sums() for _ in self.keys]
        self.seat_wins: Counter[int] = Counter()
        self.bot_wins: Counter[str] = Counter()
        self.bot_games: Counter[str] = Counter()
        self.bot_seats: Counter[str] = Counter()

    def add(self, played: Played, twin: Played | None) -> None:
        """`twin` is the game with the same dice in the first variant."""
        self.games += 1
        if not played.finished:
            return
        self.lengths[played.counts[0]] += 1
        for sums, value in zip(self.measures, played.counts, strict=True):
            sums.add(value)
        if twin is not None and twin.finished:
            for sums, value, base in zip(self.changes, played.counts, twin.counts, strict=True):
                sums.add(value - base)
        self.seat_wins.update(played.winners)
        self.bot_wins.update({played.bots[seat] for seat in played.winners})
        self.bot_games.update(set(played.bots))
        self.bot_seats.update(played.bots)

    def data(self, *, compared: bool) -> Json:
        finished = self.lengths.total()
        start = self.variant.start
        data: Json = {
            "name": self.variant.name,
            "options": start.position()["options"],
            "games": self.games,
            "finished": finished,
            "cut_off": self.games - finished,
            "cut_off_rate": share(self.games - finished, self.games),
            "measures": self._named([sums.mean(least=0) for sums in self.measures]),
            "lengths": [[length, games] for length, games in sorted(self.lengths.items())],
        }
        if not self.plan.game.cooperative:
            data["wins_by_seat"] = [share(self.seat_wins[seat], finished) for seat in range(start.players)]
            data["wins_by_bot"] = {entrant.name: self._wins(entrant.name) for entrant in self.plan.bots}
        if compared:
            data["change"] = {"pairs": self.changes[0].n, "measures": self._named([s.mean() for s in self.changes])}
        return data

    def _named(self, means: list[Estimate]) -> Json:
        return dict(zip(self.keys, means, strict=True))

    def _wins(self, bot: str) -> Json:
        games = self.bot_games[bot]
        even = round(self.bot_seats[bot] / (games * self.variant.start.players), 4) if games else None
        return {**share(self.bot_wins[bot], games), "games": games, "even": even}


class Summary:
    """The running sums of all variants. Games must come in the order of their jobs, but there may be gaps."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        self._variants = [_VariantSums(plan, variant) for variant in plan.variants]
        self._first: Played | None = None
        self.games = 0

    def add(self, played: Played) -> None:
        if played.variant == 0:
            self._first = played
        twin = self._first if self._first and self._first.number == played.number else None
        self._variants[played.variant].add(played, twin)
        self.games += 1

    def results(self, t: Words) -> Results:
        plan = self._plan
        results = Results(
            format=FORMAT,
            version=version("wasserspiele"),
            game=plan.game.name,
            rules=plan.game.rules_version,
            seed=plan.seed,
            bots=[entrant.name for entrant in plan.bots],
            nodes={entrant.name: plan.nodes for entrant in plan.bots if entrant.searches},
            cap=plan.cap,
            games=plan.games,
            complete=self.games == plan.jobs,
            variants=[sums.data(compared=index > 0) for index, sums in enumerate(self._variants)],
        )
        results.lang = t.lang
        return results
