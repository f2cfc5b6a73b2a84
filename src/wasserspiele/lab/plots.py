"""The report's plots, as SVG."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from math import ceil

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.lab import measures
from wasserspiele.lab.comparisons import measure_labels, name_of, ranked_bots
from wasserspiele.lab.statistics import Estimate
from wasserspiele.locales import Words

COLOURS = ("#0b6e8a", "#d1651b", "#3b8a3f", "#8a4fa3", "#a8842a", "#59656b")
MARKERS = "osD^vP"
"""Series differ in shape too, for grey prints."""
WIDTH = 9
MAX_HISTOGRAMS = 12
PANELS_PER_ROW = 3


def plots(results: Json, t: Words) -> list[tuple[str, bytes]]:
    """Each plot after its title."""
    style = {
        "font.size": 10,
        "text.parse_math": False,
        "svg.fonttype": "path",
        "svg.hashsalt": "wasserspiele",
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": "#8a979c",
    }
    with rc_context(style), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        return [(title, _svg(figure)) for title, figure in _figures(results, t)]


def _svg(figure: Figure) -> bytes:
    file = BytesIO()
    figure.savefig(file, format="svg", metadata={"Date": None, "Creator": None, "Type": None, "Format": None})
    return file.getvalue()


def _figures(results: Json, t: Words) -> Iterator[tuple[str, Figure]]:
    variants = {name_of(variant, t): variant for variant in results["variants"] if variant["finished"]}
    if not variants:
        return
    names = list(variants)
    first = variants[names[0]]
    labels = measure_labels(results, t)
    yield t("Per game"), _measures(variants, labels, t)
    yield t("Game length"), _histograms(dict(list(variants.items())[:MAX_HISTOGRAMS]), next(iter(labels.values())))
    if "wins_by_seat" in first:
        even = [[1 / len(variant["wins_by_seat"])] for variant in variants.values()]
        yield t("Wins by seat"), _wins(names, _by_seat(variants, "wins", t), even, t)
    for key, label in measures.seat_labels(GAMES[results["game"]]).items():
        yield t(label), _series(names, _by_seat(variants, key, t), t)
    if "ratings" in first:
        wins = [variant["wins_by_bot"] for variant in variants.values()]
        even = [[bot["even"] for bot in each.values() if bot["even"]] for each in wins]
        yield t("Wins by bot"), _wins(names, {bot: [each[bot] for each in wins] for bot in wins[0]}, even, t)
        if any(variant["ranked_games"] for variant in variants.values()):
            yield t("Ratings"), _ratings(dict(list(variants.items())[: len(COLOURS)]), t)


def _measures(variants: dict[str, Json], labels: dict[str, str], t: Words) -> Figure:
    rows = ceil(len(labels) / PANELS_PER_ROW)
    figure = _figure(rows * len(variants) + 2.5 * (rows - 1))
    gaps = {"wspace": 0.06, "hspace": 0.12}
    panels = figure.subplots(
        rows, min(len(labels), PANELS_PER_ROW), sharey=True, squeeze=False, gridspec_kw=gaps
    ).ravel()
    for axes, (key, label) in zip(panels, labels.items(), strict=False):
        _dots(axes, list(variants), {"": [variant["measures"][key] for variant in variants.values()]}, t)
        axes.set_title(label, fontsize=11)
    for spare in panels[len(labels) :]:
        spare.remove()
    return figure


def _by_seat(variants: dict[str, Json], key: str, t: Words) -> dict[str, list[Estimate | None]]:
    lists = [variant[f"{key}_by_seat"] for variant in variants.values()]
    return {
        t("Seat {seat}", seat=seat): [each[seat] if seat < len(each) else None for each in lists]
        for seat in range(max(map(len, lists)))
    }


def _ratings(variants: dict[str, Json], t: Words) -> Figure:
    bots = ranked_bots(next(iter(variants.values())))
    figure = _series(bots, {name: [each["ratings"][bot] for bot in bots] for name, each in variants.items()}, t)
    figure.axes[0].axvline(0, color="#59656b", linestyle="dotted")
    figure.axes[0].set_xlabel(t("Elo points"))
    return figure


def _series(names: list[str], series: Mapping[str, Sequence[Estimate | None]], t: Words) -> Figure:
    figure = _figure(len(names) * (0.5 + len(series) / 2))
    _dots(figure.subplots(), names, series, t)
    if len(series) > 1:
        figure.legend(loc="outside upper right", ncols=5, frameon=False)
    return figure


def _figure(rows: float) -> Figure:
    return Figure(figsize=(WIDTH, min(100, 1 + 0.36 * rows)), layout="constrained")


def _dots(axes: Axes, names: list[str], series: Mapping[str, Sequence[Estimate | None]], t: Words) -> None:
    """A line per name, with a dot and its interval for each series."""
    for index, (label, estimates) in enumerate(series.items()):
        shift = (index - (len(series) - 1) / 2) * 0.7 / len(series)
        colour = COLOURS[index % len(COLOURS)]
        known = [(row + shift, each) for row, each in enumerate(estimates) if each and each["mean"] is not None]
        means = [each["mean"] or 0 for _, each in known]
        rows = [row for row, _ in known]
        axes.plot(means, rows, MARKERS[index % len(MARKERS)], color=colour, label=label, clip_on=False)
        for row, each in known:
            if each["low"] is not None and each["high"] is not None:
                axes.hlines(row, each["low"], each["high"], color=colour, linewidth=2)
    axes.set_yticks(range(len(names)), names)
    axes.set_ylim(len(names) - 0.5, -0.5)
    left, right = axes.get_xlim()
    lows = (each["low"] or each["mean"] or 0 for estimates in series.values() for each in estimates if each)
    axes.set_xlim(left if min(lows, default=0) < 0 else 0, max(0, right * 1.05))
    axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda value, _: t.number(round(value, 8) + 0.0, 8).rstrip("0").rstrip(".,"))
    )
    axes.grid(axis="x", color="#e3e9eb")
    axes.set_axisbelow(True)
    axes.tick_params(axis="y", length=0)


def _wins(
    names: list[str], series: Mapping[str, Sequence[Estimate | None]], even: list[list[float]], t: Words
) -> Figure:
    figure = _figure(len(names) * (0.5 + len(series) / 2))
    axes = figure.subplots()
    _dots(axes, names, series, t)
    marks = [(row, share) for row, shares in enumerate(even) for share in set(shares)]
    tops = [row - 0.42 for row, _ in marks]
    bottoms = [row + 0.42 for row, _ in marks]
    axes.vlines([share for _, share in marks], tops, bottoms, "#59656b", "dotted", label=t("even chances"))
    axes.xaxis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{100 * value:.0f}" + t.within("after a number", "%"))
    )
    axes.set_xlim(0, min(1.02, axes.get_xlim()[1]))
    figure.legend(loc="outside upper right", ncols=5, frameon=False)
    return figure


def _histograms(variants: dict[str, Json], unit: str) -> Figure:
    lengths = [length for variant in variants.values() for length, _ in variant["lengths"]]
    step = ceil((max(lengths) - min(lengths) + 1) / 50)
    edges = [edge - 0.5 for edge in range(min(lengths), max(lengths) + step + 1, step)]
    figure = _figure(1.7 * len(variants))
    column = figure.subplots(len(variants), sharex=True, squeeze=False)[:, 0]
    for axes, (name, variant) in zip(column, variants.items(), strict=True):
        values, games = zip(*variant["lengths"], strict=True)
        axes.hist(values, edges, weights=games, color=COLOURS[0], rwidth=0.9)
        axes.set_ylabel(name, rotation=0, ha="right", va="center")
        axes.set_yticks([])
        axes.spines["left"].set_visible(False)
    column[-1].set_xlabel(unit)
    column[-1].xaxis.set_major_locator(MaxNLocator(integer=True))
    return figure
