"""A review's curve as a picture. The page stretches it, so its labels are the template's."""

from dataclasses import dataclass
from math import ceil

from wasserspiele.bots.review import GameReview
from wasserspiele.drawing.svg import Svg, document, el, num

_SIZE = 1000
_MOST_POINTS = 400


@dataclass(frozen=True)
class Graph:
    picture: Svg
    ticks: tuple[str, ...]
    """The scale, from the top."""


def graph(review: GameReview) -> Graph:
    top = 10 * max(ceil(max(point[0] for point in review.curve) / 10), 1) if review.cooperative else 1
    last = max(len(review.curve) - 1, 1)
    plies = sorted({*range(0, len(review.curve), ceil(last / _MOST_POINTS)), len(review.curve) - 1})

    def at(ply: int, series: int) -> str:
        return f"{num(_SIZE * ply / last)} {num(_SIZE * (1 - review.curve[ply][series] / top))}"

    lines = (
        el("path", d="M" + "L".join(at(ply, series) for ply in plies), class_=f"series series-{series}")
        for series in range(len(review.curve[0]))
    )
    spots = "".join(f"M{at(moment.index, moment.seat or 0)}h0" for moment in review.moments)
    picture = document(
        (0, 0, _SIZE, _SIZE),
        el("path", d="".join(f"M0 {y}H{_SIZE}" for y in (0, _SIZE // 2, _SIZE)), class_="grid"),
        lines,
        el("path", d=spots, class_="spots"),
        el("path", d=f"M0 0V{_SIZE}", class_="cursor"),
        preserveAspectRatio="none",
    )
    return Graph(picture, (str(top), str(top // 2), "0") if review.cooperative else ("100 %", "50 %", "0 %"))
