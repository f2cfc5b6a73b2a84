"""Typst as a Python library. Only a user's text may need this computer's fonts, besides our own."""

from collections.abc import Mapping
from functools import cache, lru_cache

from wasserspiele.core.extras import needs_library
from wasserspiele.kit.fonts import FONT, font_files

with needs_library("Typst"):
    import typst

# Typst prints a box for a letter that no font has. It reports that only when it makes a PDF/A, which needs a date.
_TRIAL = b"#set document(date: datetime(year: 2000, month: 1, day: 1)); #text(font: sys.inputs.font, sys.inputs.text)"


class NativeTypesetter:
    def missing_letters(self, text: str) -> set[str]:
        fonts = _fonts_for(text)
        if _can_set(text, fonts):
            return set()
        return {letter for letter in set(text) if not _can_set(letter, fonts)}

    def pdf(self, source: str, inputs: Mapping[str, str], users_text: str) -> bytes:
        fonts = _fonts_for(users_text)
        return typst.compile(source.encode(), font_paths=fonts, ignore_system_fonts=True, sys_inputs=dict(inputs))


@cache
def _own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[font_files()[0].parent])


@lru_cache(maxsize=1)
def _fonts_for(text: str) -> typst.Fonts:
    if _can_set(text, _own_fonts()):
        return _own_fonts()
    return typst.Fonts(include_system_fonts=True, font_paths=[font_files()[0].parent])


def _can_set(text: str, fonts: typst.Fonts) -> bool:
    if text.isascii():
        return True
    try:
        typst.compile(_TRIAL, font_paths=fonts, sys_inputs={"font": FONT, "text": text}, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True
