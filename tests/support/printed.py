"""Kits as a printer gets them: rendered pages, measured in millimetres."""

import atexit
from functools import cache, cached_property

import numpy as np
import pypdfium2
import zxingcpp

import wasserspiele as ws
from wasserspiele.contracts.sheets import HEIGHT, WIDTH
from wasserspiele.kit import make_kit

MM = 72 / 25.4
FOOT = 13


class Page:
    def __init__(self, page):
        self.page = page
        self.width, self.height = (length / MM for length in page.get_size())
        self.corner = np.array([self.width - WIDTH, self.height - HEIGHT - FOOT]) / 2

    @cached_property
    def text(self):
        return " ".join(self.page.get_textpage().get_text_range().split())

    def pixels(self, per_mm):
        return np.asarray(self.page.render(scale=per_mm / MM).to_pil().convert("RGB")).astype(int)

    def link(self):
        """What the page's QR code says when it is scanned at 150 dpi. None if there is no code."""
        codes = zxingcpp.read_barcodes(self.page.render(scale=150 / 72).to_pil(), zxingcpp.BarcodeFormat.QRCode)
        return codes[0].text if codes else None

    def sheet(self, per_mm):
        """The pixels of a sheet to cut, from the origin of its art down to its foot's end."""
        x, y = self.corner * MM
        picture = self.page.render(scale=per_mm / MM, crop=(x, y, x, y)).to_pil().convert("RGB")
        return np.asarray(picture).astype(int)

    @cached_property
    def letters(self):
        """Each printed character with its middle, in the coordinates of the sheet's art."""
        text, found = self.page.get_textpage(), []
        for index in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(index)
            middle = np.array([(left + right) / 2 / MM, self.height - (bottom + top) / 2 / MM]) - self.corner
            if letter := text.get_text_range(index, 1).strip():
                found.append((letter, complex(*middle)))
        return found

    def written_at(self, x, y, across, down):
        near = [
            (at.real, letter) for letter, at in self.letters if abs(at.real - x) < across and abs(at.imag - y) < down
        ]
        return "".join(letter for _, letter in sorted(near))

    def margin(self, per_mm=2):
        """The least distance of any ink from the paper's edge."""
        rows, columns = np.nonzero(self.pixels(per_mm).min(axis=2) < 250)
        left, right, top, bottom = np.array([columns.min(), columns.max() + 1, rows.min(), rows.max() + 1]) / per_mm
        return min(left, top, self.width - right, self.height - bottom)


def pages_of(pdf):
    document = pypdfium2.PdfDocument(pdf)
    atexit.register(document.close)
    return [Page(page) for page in document]


def kit(game, paper="a4", lang="en", outline=False, large=False):
    return _kit(game, paper, lang, outline, large)


@cache
def _kit(game, paper, lang, outline, large):
    return pages_of(make_kit(ws.new_game(game), paper=paper, lang=lang, outline=outline, large=large))


def sheets(pages):
    return [page for page in pages if "50 mm?" in page.text]


def cut_out(pixels, per_mm, x, y, width, height):
    left, top = round(x * per_mm), round(y * per_mm)
    return pixels[top : top + round(height * per_mm), left : left + round(width * per_mm)]


def contours(pixels):
    """What is left of a picture in greyscale when no grey can be told from another."""
    down, across = np.gradient(pixels @ np.array([0.299, 0.587, 0.114]))
    return np.hypot(down, across) > 12


def unlike(one, other):
    """The share of two pictures' contours that has no counterpart within a pixel in the other."""

    def widened(lines):
        return np.any([np.roll(lines, (dy, dx), (0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)], axis=0)

    one, other = contours(one), contours(other)
    return ((one & ~widened(other)).sum() + (other & ~widened(one)).sum()) / (one.sum() + other.sum())
