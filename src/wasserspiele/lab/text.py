"""Results in words and tables, for the terminal and for the report."""

from dataclasses import dataclass
from io import StringIO
from shutil import get_terminal_size

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.lab import measures
from wasserspiele.lab.plan import short_text
from wasserspiele.lab.statistics import Estimate
from wasserspiele.locales import Words


@dataclass(frozen=True)
class Comparison:
    """Figures with a row per variant. Each cell holds a figure and its interval, which is empty for a plain count."""

    title: str
    note: str
    columns: list[str]
    rows: dict[str, list[tuple[str, str]]]


def name_of(variant: Json, t: Words) -> str:
    return str(variant["name"]) or t("all games")


def facts(results: Json, t: Words) -> list[str]:
    """All that is needed to play the run again."""
    options = [variant["options"] for variant in results["variants"]]
    shared = [key for key, value in options[0].items() if all(other[key] == value for other in options)]
    budgets = {bot: f"{bot} (nodes={nodes})" for bot, nodes in results["nodes"].items()}
    lines = [
        t("Bots: {bots}", bots=", ".join(budgets.get(bot, bot) for bot in results["bots"])),
        t("Options: {options}", options=" ".join(f"{key}={short_text(options[0][key])}" for key in shared)),
        t(
            "Games per variant: {games}. Seed {seed}, rules version {rules}, wasserspiele {version}.",
            **{key: results[key] for key in ("games", "seed", "rules", "version")},
        ),
    ]
    if not results["complete"]:
        lines.append(t("The run was stopped early. These are the games that were done."))
    return lines


def comparisons(results: Json, t: Words) -> list[Comparison]:
    variants = {name_of(variant, t): variant for variant in results["variants"]}
    labels = {key: t(label) for key, label in measures.labels(GAMES[results["game"]]).items()}
    first = next(iter(variants))

    def cell(estimate: Estimate, scale: int = 1, unit: str = "", sign: bool = False) -> tuple[str, str]:
        def figure(value: float | None) -> str:
            if value is None:
                return ""
            rounded = round(value * scale, 1) or 0.0  # A zero has no sign.
            return "+" * (sign and rounded > 0) + t.number(rounded)

        mean, low, high = (figure(estimate[key]) for key in ("mean", "low", "high"))
        return mean + unit if mean else "–", t("{low} to {high}", low=low, high=high) if low else ""

    def means(data: Json, sign: bool = False) -> list[tuple[str, str]]:
        return [cell(data["measures"][key], sign=sign) for key in labels]

    def rate(estimate: Estimate) -> tuple[str, str]:
        return cell(estimate, 100, t.within("after a number", "%"))

    found = [
        Comparison(
            t("Per game"),
            t(
                "Means with 95% intervals. Games that were cut off after {cap} actions count in no other figure.",
                cap=results["cap"],
            ),
            [t("Finished"), t("Cut off"), *labels.values()],
            {
                name: [(str(variant["finished"]), ""), (str(variant["cut_off"]), ""), *means(variant)]
                for name, variant in variants.items()
            },
        )
    ]
    if changes := {name: variant["change"] for name, variant in variants.items() if "change" in variant}:
        found.append(
            Comparison(
                t("Change from {variant}", variant=first),
                t("From pairs of games with the same seed. An interval that holds 0 shows no clear change."),
                [t("Pairs"), *labels.values()],
                {name: [(str(change["pairs"]), ""), *means(change, sign=True)] for name, change in changes.items()},
            )
        )
    if "wins_by_seat" in variants[first]:
        wins = {name: list(map(rate, variant["wins_by_seat"])) for name, variant in variants.items()}
        seats = max(map(len, wins.values()))
        columns = [t("Seat {seat}", seat=seat) for seat in range(seats)]
        rows = {name: row + [("", "")] * (seats - len(row)) for name, row in wins.items()}
        found.append(Comparison(t("Wins by seat"), t("Seat 0 moves first."), columns, rows))
    if len(bots := variants[first].get("wins_by_bot", ())) > 1:
        rows = {name: list(map(rate, variant["wins_by_bot"].values())) for name, variant in variants.items()}
        note = t("Of the games that a bot took part in. The bots move on by one seat from game to game.")
        found.append(Comparison(t("Wins by bot"), note, list(bots), rows))
    return found


def text_report(results: Json, t: Words) -> str:
    """Where a table is too wide for the terminal, its intervals go below their figures. Nothing else is wrapped."""
    parts = ["\n".join([GAMES[results["game"]].title, *facts(results, t)])]
    width = get_terminal_size((120, 24)).columns
    for comparison in comparisons(results, t):
        grid = _grid(comparison, "{} ({})")
        if max(map(len, grid.splitlines())) > width:
            grid = _grid(comparison, "{}\n{}")
        parts.append(f"{comparison.title}\n{comparison.note}\n{grid}")
    return "\n\n".join(parts)


def _grid(comparison: Comparison, cell: str) -> str:
    grid = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in comparison.columns:
        grid.add_column(Text(column), justify="right")
    for name, cells in comparison.rows.items():
        grid.add_row(Text(name), *(Text(cell.format(figure, span) if span else figure) for figure, span in cells))
    text = StringIO()
    Console(file=text, width=10_000, color_system=None, force_jupyter=False).print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
