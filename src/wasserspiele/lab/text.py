"""The results for the terminal."""

from dataclasses import replace
from io import StringIO
from shutil import get_terminal_size

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.lab.comparisons import Comparison, cautions, comparisons, facts
from wasserspiele.locales import Words


def text_report(results: Json, t: Words) -> str:
    parts = ["\n".join([GAMES[results["game"]].title, *facts(results, t)])]
    parts += [t("Note: {text}", text=caution) for caution in cautions(results, t)]
    width = get_terminal_size((120, 24)).columns
    for comparison in comparisons(results, t):
        parts.append(f"{comparison.title}\n{comparison.note}\n{_fitted(comparison, width)}")
    return "\n\n".join(parts)


def _fitted(comparison: Comparison, width: int) -> str:
    """Where a table is too wide, its intervals go below their figures. If need be, it goes on further down."""
    grid = _grid(comparison, "{} ({})")
    if _width(grid) <= width:
        return grid
    grids = []
    count = len(comparison.columns)
    start = 0
    while start < count:
        end = start + 1
        while end < count and _width(_grid(_columns(comparison, start, end + 1), "{}\n{}")) <= width:
            end += 1
        grids.append(_grid(_columns(comparison, start, end), "{}\n{}"))
        start = end
    return "\n\n".join(grids)


def _columns(comparison: Comparison, start: int, end: int) -> Comparison:
    rows = {name: cells[start:end] for name, cells in comparison.rows.items()}
    return replace(comparison, columns=comparison.columns[start:end], rows=rows)


def _width(grid: str) -> int:
    return max(map(len, grid.splitlines()))


def _grid(comparison: Comparison, cell: str) -> str:
    grid = Table("", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in comparison.columns:
        grid.add_column(Text(column), justify="right")
    for name, cells in comparison.rows.items():
        grid.add_row(Text(name), *(Text(cell.format(figure, span) if span else figure) for figure, span in cells))
    text = StringIO()
    Console(file=text, width=10_000, color_system=None, force_jupyter=False).print(grid)
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())
