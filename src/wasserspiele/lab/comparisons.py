"""Results in words and tables, for the terminal and for the report."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import floor, log10

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.lab import measures
from wasserspiele.lab.plan import short_text
from wasserspiele.lab.statistics import Estimate
from wasserspiele.locales import Words

FEW_BLOCKS = 10
"""From fewer blocks, the intervals are so wide that the reader should be told why."""

Cell = tuple[str, str]
"""A figure and its interval, which is empty for a plain count."""


@dataclass(frozen=True)
class Comparison:
    """A table. Each row has a name, which is mostly a variant's, and a cell for each column."""

    title: str
    note: str
    columns: list[str]
    rows: dict[str, list[Cell]]
    row_heading: str


def name_of(variant: Json, t: Words) -> str:
    return str(variant["name"]) or t("all games")


def measure_labels(results: Json, t: Words) -> dict[str, str]:
    """The measures' names by their keys. A user's own measure goes by its key."""
    ours = measures.labels(GAMES[results["game"]])
    return {key: t(ours[key]) if key in ours else key for key in results["variants"][0]["measures"]}


def facts(results: Json, t: Words) -> list[str]:
    """All that is needed to play the run again."""
    options = [variant["options"] for variant in results["variants"]]
    shared = [key for key, value in options[0].items() if all(other[key] == value for other in options)]
    # The lower levels stop at their own limits.
    budgets = {
        bot: t("{bot} (at most {n} nodes)", bot=bot, n=n) for bot, n in results["nodes"].items() if "@" not in bot
    }
    lines = [
        t("Bots: {bots}", bots=", ".join(budgets.get(bot, bot) for bot in results["bots"])),
        t("Options: {options}", options=" ".join(f"{key}={short_text(options[0][key])}" for key in shared)),
        t(
            "Games per variant: {games}. Seed {seed}, rules version {rules}, wasserspiele {version}.",
            **{key: results[key] for key in ("games", "seed", "rules", "version")},
        ),
    ]
    if (sizes := sorted({variant["lineups"] for variant in results["variants"]})) != [1]:
        size = t.join(map(str, sizes), "or")
        lines.append(t("Each block of {size} games has every line-up of the bots once, with the same dice.", size=size))
    if results.get("precision", {}).get("reached"):
        lines.append(t("The precision was reached: {margins}.", margins=_margins(results)))
    return lines


def cautions(results: Json, t: Words) -> list[str]:
    """What a reader must know, so as not to misread the figures."""
    variants = results["variants"]
    lines = []
    if not results["complete"]:
        lines.append(t("The run was stopped early. These are the games that were done."))
    if "precision" in results and not any(variant["games"] for variant in variants):
        lines.append(t("Trial games only tell how many games are needed, and count in no figure."))
    elif "precision" in results and not results["precision"]["reached"]:
        lines.append(t("The precision was not reached: {margins}.", margins=_margins(results)))
    size = max(variant["lineups"] for variant in variants)
    if size > 1 and results["games"] < FEW_BLOCKS * size:
        few = t("With so few blocks, intervals are wide or missing. Play {n} games or more.", n=FEW_BLOCKS * size)
        lines.append(few)
    networks: dict[str, list[str]] = {}
    for variant in variants:
        for network in set(variant["networks"].values()):
            networks.setdefault(network, []).append(name_of(variant, t))
    if len(networks) > 1:
        bots = t.join(dict.fromkeys(bot for variant in variants for bot in variant["networks"]))
        uses = "; ".join(f"{network} ({', '.join(names)})" for network, names in networks.items())
        changing = t("The network of {bots} differs between the variants: {networks}.", bots=bots, networks=uses)
        lines.append(changing + "\n" + t("So a change between them may be due to the bot, not the rule."))
    return lines


def _margins(results: Json) -> str:
    return ", ".join(f"{key} ±{margin:g}" for key, margin in results["precision"]["margins"].items())


def comparisons(results: Json, t: Words) -> list[Comparison]:
    tables = _Tables(results, t)
    return [*tables.measures(), *tables.seats(), *tables.rivals(), *tables.teams()]


class _Tables:
    def __init__(self, results: Json, t: Words) -> None:
        self.t = t
        self._results = results
        self._variants = {name_of(variant, t): variant for variant in results["variants"]}
        self._changes = {name: variant["change"] for name, variant in self._variants.items() if "change" in variant}
        self._first_name, self._first = next(iter(self._variants.items()))
        self._labels = measure_labels(results, t)
        ours = measures.labels(GAMES[results["game"]])
        self._digits = {key: 1 if key in ours else self._digits_of_own(key) for key in self._labels}

    def measures(self) -> Iterator[Comparison]:
        t = self.t
        yield Comparison(
            t("Per game"),
            t(
                "Means with 95% intervals. Games that were cut off after {cap} actions count in no other figure.",
                cap=self._results["cap"],
            ),
            [t("Finished"), t("Cut off"), *self._labels.values()],
            {
                name: [(str(variant["finished"]), ""), (str(variant["cut_off"]), ""), *self._means(variant)]
                for name, variant in self._variants.items()
            },
            t("Variant"),
        )
        if self._changes:
            yield Comparison(
                t("Change from {variant}", variant=self._first_name),
                t("From pairs of games with the same seed. An interval that holds 0 shows no clear change."),
                [t("Pairs"), *self._labels.values()],
                {
                    name: [(str(each["pairs"]), ""), *self._means(each, sign=True)]
                    for name, each in self._changes.items()
                },
                t("Variant"),
            )

    def seats(self) -> Iterator[Comparison]:
        t = self.t
        if "wins_by_seat" in self._first:
            notes = t("Seat 0 moves first."), t("In percentage points, from the same pairs of games.")
            yield from self._by_seat("wins", t("Wins by seat"), notes, self._rate)
        for key, label in measures.seat_labels(GAMES[self._results["game"]]).items():
            yield from self._by_seat(
                key, t(label), (t("Means per game."), t("From the same pairs of games.")), self._cell
            )

    def rivals(self) -> Iterator[Comparison]:
        if "ratings" not in self._first:
            return
        t = self.t
        bots = list(self._first["ratings"])
        rows = {name: list(map(self._rate, each["wins_by_bot"].values())) for name, each in self._variants.items()}
        yield Comparison(t("Wins by bot"), t("Of the games that a bot took part in."), bots, rows, t("Variant"))

        notes = [t("Bradley–Terry ratings in Elo points above the bots' mean. A lead of 100 wins 64% of duels.")]
        if any(variant["ranked_games"] < variant["games"] for variant in self._variants.values()):
            counts = t.join(dict.fromkeys(str(variant["ranked_games"]) for variant in self._variants.values()), "or")
            notes.append(t("Ratings and pairs count only whole blocks: {n} games.", n=counts))
        if any(variant["one_sided"] for variant in self._variants.values()):
            notes.append(t("Some bots never lost to the others, so their lead may be larger than any figure here."))
        rows = {
            bot: [self._cell(each["ratings"][bot], digits=0, sign=True) for each in self._variants.values()]
            for bot in ranked_bots(self._first)
        }
        yield Comparison(t("Ratings"), "\n".join(notes), list(self._variants), rows, t("Bot"))

        rows = {
            self._within(name, t("{first} against {second}", first=pair["bots"][0], second=pair["bots"][1])): [
                (str(pair["games"]), ""),
                ("{} : {}".format(*pair["wins"]), ""),
                self._rate(pair),
            ]
            for name, variant in self._variants.items()
            for pair in variant["pairs"]
        }
        note = t("The first bot's share of the wins that the two had, seat for seat. Equal bots get 50%.")
        yield Comparison(t("Bot against bot"), note, [t("Games"), t("Wins"), t("Share of wins")], rows, t("Bots"))

    def teams(self) -> Iterator[Comparison]:
        t = self.t
        rows = {
            self._within(name, " + ".join(team["bots"])): [(str(team["finished"]), ""), *self._means(team)]
            for name, variant in self._variants.items()
            for team in variant.get("teams", ())
        }
        if len(rows) > len(self._variants):
            note = t("The bots play together, so teams are compared and nobody is rated.")
            yield Comparison(t("By team"), note, [t("Finished"), *self._labels.values()], rows, t("Bots"))

    def _by_seat(self, key: str, title: str, notes: Sequence[str], cell: Callable[..., Cell]) -> Iterator[Comparison]:
        """A table of the variants, and one of their changes. `notes` has a text for each."""
        t = self.t
        of_changes = t("{title}: change from {variant}", title=title, variant=self._first_name)
        for heading, note, parts in zip((title, of_changes), notes, (self._variants, self._changes), strict=True):
            sign = parts is self._changes
            rows = {name: [cell(each, sign=sign) for each in part[f"{key}_by_seat"]] for name, part in parts.items()}
            if seats := max(map(len, rows.values()), default=0):
                columns = [t("Seat {seat}", seat=seat) for seat in range(seats)]
                padded = {name: row + [("", "")] * (seats - len(row)) for name, row in rows.items()}
                yield Comparison(heading, note, columns, padded, t("Variant"))

    def _within(self, variant: str, row: str) -> str:
        return f"{variant}: {row}" if len(self._variants) > 1 else row

    def _digits_of_own(self, key: str) -> int:
        """Enough decimals for three digits of a user's measure."""
        largest = max(abs(variant["measures"][key]["mean"] or 0) for variant in self._variants.values())
        return max(1, 2 - floor(log10(largest))) if largest else 1

    def _means(self, data: Json, *, sign: bool = False) -> list[Cell]:
        return [self._cell(data["measures"][key], digits=digits, sign=sign) for key, digits in self._digits.items()]

    def _rate(self, estimate: Estimate, *, sign: bool = False) -> Cell:
        return self._cell(estimate, scale=100, unit="" if sign else self.t.within("after a number", "%"), sign=sign)

    def _cell(self, estimate: Estimate, *, digits: int = 1, scale: int = 1, unit: str = "", sign: bool = False) -> Cell:
        t = self.t

        def figure(value: float | None) -> str:
            if value is None:
                return ""
            rounded = round(value * scale, digits) or 0.0  # A zero has no sign.
            return "+" * (sign and rounded > 0) + t.number(rounded, digits)

        mean, low, high = (figure(estimate[key]) for key in ("mean", "low", "high"))
        return mean + unit if mean else "–", t("{low} to {high}", low=low, high=high) if low else ""


def ranked_bots(variant: Mapping[str, Json]) -> list[str]:
    """The bots of a variant that has ratings, best first."""
    return sorted(variant["ratings"], key=lambda bot: -(variant["ratings"][bot]["mean"] or 0))
