"""The latest results as a picture. The page stretches it, so its labels are the template's."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from wasserspiele.drawing.svg import Svg, document, el, num

_SIZE = 1000


@dataclass(frozen=True)
class Plot:
    picture: Svg
    ticks: Sequence[int]
    """The scale, from the top."""


def duels_plot(duels: Sequence[tuple[int, int, bool]], levels: int) -> Plot:
    """Each game at the height of its opponent's level, and a line for the highest that was beaten so far."""
    places = _places([level - 1 for _, level, _ in duels], levels - 1)
    won = [place for place, (_, _, is_won) in zip(places, duels, strict=True) if is_won]
    steps = (f"H{num(x)}V{num(min(y for _, y in won[: n + 1]))}" for n, (x, _) in enumerate(won))
    best = f"M{num(won[0][0])} {num(won[0][1])}{''.join(steps)}H{_SIZE}" if won else ""
    lost = _dots([place for place in places if place not in won])
    return _plot(range(levels, 0, -1), trend=best, ring=lost, hole=lost, won=_dots(won))


def rescues_plot(lengths: Sequence[int], par: int | None) -> Plot:
    top = 20 * max(ceil(max(*lengths, par or 0) / 20), 1)
    places = _places(lengths, top)
    trend = "M" + "L".join(f"{num(x)} {num(y)}" for x, y in places)
    level = f"M0 {num(_SIZE * (1 - par / top))}H{_SIZE}" if par else ""
    return _plot(range(top, -1, -top // 4), par=level, trend=trend, won=_dots(places))


def _places(values: Sequence[int], top: int) -> list[tuple[float, float]]:
    return [(_SIZE * (n + 0.5) / len(values), _SIZE * (1 - value / top)) for n, value in enumerate(values)]


def _dots(places: Sequence[tuple[float, float]]) -> str:
    """Lines without a length, whose round ends stay round however the picture is stretched."""
    return "".join(f"M{num(x)} {num(y)}h0" for x, y in places)


def _plot(ticks: range, **paths: str) -> Plot:
    grid = "".join(f"M0 {num(_SIZE * n / (len(ticks) - 1))}H{_SIZE}" for n in range(len(ticks)))
    drawn = (el("path", d=d, class_=name) for name, d in {"grid": grid, **paths}.items() if d)
    return Plot(document((0, 0, _SIZE, _SIZE), drawn, preserveAspectRatio="none"), ticks)
