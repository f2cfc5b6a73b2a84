"""The board without its figures: sea and sky, islands, paths, fields and the boat."""

from random import Random

from wasserspiele.drawing.strokes import at, box, dot, flat, line, pair, ripple, shade, shape, through
from wasserspiele.drawing.svg import Box, Point, Svg, el, num
from wasserspiele.games.meeresart.art import wildlife
from wasserspiele.games.meeresart.art.boat import boat
from wasserspiele.games.meeresart.art.chart import Chart
from wasserspiele.games.meeresart.art.effects import CLOUD, moving
from wasserspiele.games.meeresart.art.palette import CORAL, CREAM, FOAM, GOLD, INK, WHITE, inked, label

_DEPTHS = ("#6fd0d8", "#5ec5d5", "#50b9d1", "#45accb", "#3d9fc5", "#3792be")
_EDGE = "#1f6f96"
NAMES = "sea-names"
"""The class of the layer with the fields' names."""


def empty_board(chart: Chart, numbered: bool = False) -> Svg:
    """Everything that never moves. `numbered` shows the spots' numbers, which paper needs for setting up."""
    return (
        sea(chart.frame, chart.horizon, chart.unit)
        + sea_life(chart)
        + paths(chart)
        + fields(chart, numbered)
        + at(*chart.boat, boat(chart.hull[0]), scale=chart.hull[1])
    )


def sea(frame: Box, horizon: float | None = None, unit: float = 1) -> Svg:
    """Water that fills the frame exactly and deepens downwards, under a sky if there is a horizon."""
    left, top, width, height = frame
    unit = max(unit, max(width, height) / 400)
    shore = top if horizon is None else horizon
    bottom = top + height
    bands = [box(left, shore, width, bottom - shore, _DEPTHS[0], class_="sea-depth-0")]
    for i, colour in enumerate(_DEPTHS[1:], 1):
        y = shore + (bottom - shore) * i / len(_DEPTHS)
        swell = ripple(width, max(1, round(width / unit / 75)) + i % 2, min(7 * unit, height / 20) * (-1) ** i)
        bands.append(shape(f"M{pair(left, y)}{swell}V{num(bottom)}H{num(left)}z", colour, class_=f"sea-depth-{i}"))
    sky = "" if horizon is None else _sky((left, top, width, horizon - top))
    return flat(bands) + sky + _wavelets((left, shore, width, bottom - shore), unit)


def _sky(frame: Box) -> Svg:
    left, top, width, height = frame
    scale = min(height / 34, width / 120)
    right = left + width
    horizon = top + height
    coast = "M0 0V-9Q6-12 11-7Q17-8 24 0z"
    cloud = moving("drift", shape(CLOUD, WHITE, class_="sea-cloud"))
    return flat(
        box(left, top, width, height, "#cdeefa", class_="sea-sky"),
        box(left, top + height * 0.62, width, height * 0.38, "#e4f5f6", class_="sea-haze"),
    ) + inked(
        at(left + 0.52 * width, top + 8.5 * scale, dot(0, 0, 6, GOLD, class_="sea-sun"), scale=scale),
        at(left + 0.36 * width, top + 9 * scale, cloud, scale=scale * 0.8),
        at(right - 12 * scale, top + 20 * scale, cloud, scale=scale * 0.7),
        at(left, horizon, shape(coast, "#a5d6b4", class_="sea-coast"), scale=scale),
        at(left + 9 * scale, top + 20 * scale, wildlife.gull(), scale=scale * 0.8),
        line(f"M{pair(left, horizon)}H{num(right)}", width=0.4 * scale),
        width=0.4,
        colour="#8bbfd2",
        class_="sea-far",
    )


def _wavelets(frame: Box, unit: float) -> Svg:
    left, top, width, height = frame
    scatter = Random(1)
    columns, rows = max(1, int(width / unit / 30)), max(1, int(height / unit / 24))
    crest = f"q{pair(2 * unit, 2 * unit)} {num(4 * unit)} 0" * 2
    marks = "".join(
        f"M{round(left + (column + 0.05 + scatter.random() * 0.6) * width / columns, 1):g} "
        f"{round(top + (row + 0.15 + scatter.random() * 0.7) * height / rows, 1):g}{crest}"
        for row in range(rows)
        for column in range(columns)
    )
    return el("g", inked(line(marks), width=0.7 * unit, colour=FOAM), opacity=0.4, class_="sea-wavelets shade")


def sea_life(chart: Chart) -> Svg:
    """Islands and animals wherever the paths leave room."""
    clearings = chart.clearings[: len(wildlife.LARGE) + len(wildlife.SMALL)]
    roomy = sum(r > 0.5 * clearings[0][2] for _, _, r in clearings)
    pictures = wildlife.LARGE[:roomy] + wildlife.SMALL
    return el(
        "g",
        (at(x, y, draw(), scale=r / 26) for (x, y, r), draw in zip(clearings, pictures, strict=False)),
        class_="sea-life",
    )


def paths(chart: Chart) -> Svg:
    """Channels of calm water, each with a rope along it."""
    d = "".join(map(through, chart.links))
    unit = chart.unit
    pools = "".join(f"M{pair(*point)}h0" for _, point in chart.fields)
    rope = el("path", d=d, fill="none", stroke=CORAL, stroke_width=2 * unit, stroke_dasharray=num(1.7 * unit))
    return el(
        "g",
        inked(line(d), line(pools, width=25 * unit), width=13 * unit, colour=WHITE),
        opacity=0.3,
        class_="sea-channel shade",
    ) + el("g", line(d, _EDGE, 3.2 * unit), line(d, CREAM, 2 * unit), rope, class_="sea-rope")


def fields(chart: Chart, numbered: bool = False) -> Svg:
    numbers = {name: i for i, name in enumerate(chart.spots, 1)} if numbered else {}
    return el("g", (field(point, chart.radius, numbers.get(name)) for name, point in chart.fields))


def field(point: Point, radius: float, spot: int | None = None) -> Svg:
    """A pool of calm water, with its number if it is a spot."""
    return at(
        *point,
        shade(dot(0, 1.2, 9.7, _EDGE), opacity=0.35),
        inked(dot(0, 0, 9.5, WHITE, class_="sea-rim"), width=0.6, colour=_EDGE),
        flat(dot(0, 0, 8.1, "#ffe9ad" if spot else "#c4eff0", class_="sea-spot" if spot else "sea-field")),
        label(str(spot), 0, 0, 9.5 if spot < 100 else 7, INK) if spot else "",
        scale=radius / 10,
    )


def field_names(chart: Chart) -> Svg:
    """The names by which the log calls the fields. The style sheet enlarges the short ones on a small board."""

    def written(name: str, x: float, y: float) -> Svg:
        size = min(5.2, 24 / len(name)) * chart.unit
        return el("text", name, x=x, y=y + 1.8 * chart.unit, font_size=size, class_="long" if len(name) > 3 else None)

    return el(
        "g",
        (written(name, *point) for name, point in chart.fields),
        fill="#3f8197",
        text_anchor="middle",
        class_=NAMES,
    )
