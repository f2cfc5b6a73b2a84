"""The fonts of a kit. Its own is installed with the program. Only a user's text may need this computer's too."""

from functools import cache

import fontpkg

from wasserspiele.core.extras import needs_library

with needs_library("Typst"):
    import typst

FONT = "Nunito"
_JOINER = "\N{ZERO WIDTH JOINER}"
_MISSING = "?"

# Typst prints a box for a letter that no font has. It reports that only when it makes a PDF/A, which needs a date.
_TRIAL = b"#set document(date: datetime(year: 2000, month: 1, day: 1)); #text(font: sys.inputs.font, sys.inputs.text)"


@cache
def own_fonts() -> typst.Fonts:
    return typst.Fonts(include_system_fonts=False, font_paths=[fontpkg.path(FONT).parent])


def fit_to_fonts(text: str) -> tuple[str, typst.Fonts, int]:
    """A user's text on one line, the fonts to set it in, and how many of its letters none of them has.

    Each of those letters is replaced by a question mark.
    """
    text = " ".join("".join(each if each.isprintable() or each == _JOINER else " " for each in text).split())
    if text.isascii() or _can_set(text, own_fonts()):
        return text, own_fonts(), 0
    fonts = typst.Fonts(include_system_fonts=True, font_paths=[fontpkg.path(FONT).parent])
    if _can_set(text, fonts):
        return text, fonts, 0
    missing = {letter for letter in set(text) if not letter.isascii() and not _can_set(letter, fonts)}
    return "".join(_MISSING if each in missing else each for each in text), fonts, sum(each in missing for each in text)


def _can_set(text: str, fonts: typst.Fonts) -> bool:
    try:
        typst.compile(_TRIAL, font_paths=fonts, sys_inputs={"font": FONT, "text": text}, pdf_standards="a-2b")
    except typst.TypstError:
        return False
    return True
