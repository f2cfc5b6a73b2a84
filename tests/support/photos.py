"""Photos of a printed blank sea, as a hand holds a camera."""

import io
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import wasserspiele as ws
from tests.support.printed import pages_of
from wasserspiele.games.meeresart.sheets.blank import CORNER, SCALE
from wasserspiele.kit import make_kit

_PER_MM = 5


@cache
def _blank():
    (page,) = pages_of(make_kit(ws.new_game("meeresart"), parts=["blank"], outline=True))
    return page


def drawn_on(fields):
    """The paper with a pencil ring and a red dot at each of these points of the editor's sheet."""
    paper = Image.fromarray(_blank().pixels(_PER_MM).astype("uint8"))
    pen = ImageDraw.Draw(paper)
    for point in fields:
        middle = tuple((_blank().corner + CORNER + SCALE * np.array(point)) * _PER_MM)
        pen.circle(middle, 7 * _PER_MM, outline="#555", width=3)
        pen.circle(middle, 1.5 * _PER_MM, fill="red")
    return paper


def photographed(paper, corners, size=(1200, 1600)):
    """A dim, blurred JPEG of a table on which the paper's corners lie so, clockwise from its top left."""
    width, height = paper.size
    rows, values = [], []
    for (x, y), (u, v) in zip(corners, [(0, 0), (width, 0), (width, height), (0, height)], strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        values += [u, v]
    view = np.linalg.solve(rows, values)
    taken = paper.transform(size, Image.Transform.PERSPECTIVE, view, Image.Resampling.BICUBIC, fillcolor="#8a5a30")
    light = np.linspace(0.5, 0.9, size[0])[None, :, None]
    dimmed = Image.fromarray((np.asarray(taken) * light).astype("uint8")).filter(ImageFilter.GaussianBlur(1))
    dimmed.save(file := io.BytesIO(), "JPEG", quality=70)
    return file.getvalue()
