"""From Typst's markup to a PDF. Typst is a Python library, unless the host supplies another build of it."""

from collections.abc import Mapping
from typing import Protocol

_JOINER = "\N{ZERO WIDTH JOINER}"
_MISSING = "?"


class Typesetter(Protocol):
    def missing_letters(self, text: str) -> set[str]:
        """The letters of a text for which there is no font."""

    def pdf(self, source: str, inputs: Mapping[str, str], users_text: str) -> bytes: ...


_supplied: Typesetter | None = None


def supply(typesetter: Typesetter) -> None:
    global _supplied
    _supplied = typesetter


def typeset(source: str, inputs: Mapping[str, str], users_text: str = "") -> bytes:
    """`source` finds the inputs in `sys.inputs`, and can read no file.

    `users_text` is the part of the inputs that may need other fonts than ours. It comes from `fit_to_fonts`.
    """
    return _typesetter().pdf(source, inputs, users_text)


def fit_to_fonts(text: str) -> tuple[str, int]:
    """A user's text on one line, and how many of its letters no font has. Each of those becomes a question mark."""
    text = " ".join("".join(each if each.isprintable() or each == _JOINER else " " for each in text).split())
    missing = _typesetter().missing_letters(text)
    return "".join(_MISSING if each in missing else each for each in text), sum(each in missing for each in text)


def _typesetter() -> Typesetter:
    if _supplied:
        return _supplied
    from wasserspiele.kit.native import NativeTypesetter

    return NativeTypesetter()
