"""German and English wording.

The source holds the English of every message, which is also its key. The German is one gettext catalogue, kept as
a `.po` file per area: the shared files in `locales/de/`, and each game's own in `games/<game>/locales/de/`. The files
are read as they are, so no install can lack a compiled copy. Only the app comes with one, to start sooner.
"""

import pickle
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal

LANGUAGES = ("de", "en")

Key = tuple[str | None, str]
"""A message's context, if any, and its English (the singular, if it has two forms)."""


def N_(message: str) -> str:
    """Mark a message for the catalogue where it is defined, to be worded later."""
    return message


class Phrase:
    """A message with its parameters, waiting for a language. Parameters may be phrases themselves."""

    def __init__(self, message: str, /, **params: object) -> None:
        self.message = message
        self.params = params

    def worded(self, t: "Words") -> str:
        return t(self.message, **self.params)

    def __str__(self) -> str:
        return self.worded(words("en"))

    def __repr__(self) -> str:
        return f"Phrase({str(self)!r})"


@dataclass(frozen=True)
class Words:
    """One language. By convention an instance is called `t`, which is how messages are found in the source.

    >>> t = words("en")
    >>> t.plural("{n} turn for {name}", "{n} turns for {name}", 2, name="Kim")
    '2 turns for Kim'
    """

    lang: str

    def __call__(self, message: str, /, **params: object) -> str:
        return self._word(None, (message,), 0, params)

    def plural(self, one: str, many: str, n: int, /, **params: object) -> str:
        """Word a message that depends on a count, which fills `{n}`."""
        return self._word(None, (one, many), int(n != 1), {"n": n, **params})

    def within(self, context: str, message: str, /, **params: object) -> str:
        """Word a message whose German depends on where it stands."""
        return self._word(context, (message,), 0, params)

    def join(self, items: Iterable[str], style: Literal["standard", "or"] = "standard") -> str:
        return _joined(tuple(items), style, self.lang)

    def number(self, value: float, digits: int = 1) -> str:
        from babel.numbers import format_decimal

        return format_decimal(value, format="#,##0." + "0" * digits if digits else "#,##0", locale=self.lang)

    def _word(self, context: str | None, english: tuple[str, ...], form: int, params: dict[str, object]) -> str:
        forms = catalogue(self.lang).get((context, english[0]), english)
        for name, value in params.items():
            if isinstance(value, Phrase):
                params[name] = value.worded(self)
        return forms[-1 if form else 0].format_map(params)


@lru_cache(maxsize=1024)
def _joined(items: tuple[str, ...], style: Literal["standard", "or"], lang: str) -> str:
    from babel.lists import format_list

    return format_list(items, style, locale=lang)


def words(lang: str) -> Words:
    if lang not in LANGUAGES:
        raise ValueError(f"lang: must be one of {', '.join(LANGUAGES)}, not {lang!r}")
    return Words(lang)


@cache
def catalogue(lang: str, prefix: str = "") -> dict[Key, tuple[str, ...]]:
    """The messages of a language, from the files whose names start with `prefix`."""
    if lang == "en":
        return {}
    messages: dict[Key, tuple[str, ...]] = {}
    if (parsed := parsed_catalogue(lang, prefix)).exists():
        messages.update(pickle.loads(parsed.read_bytes()))
        return messages
    from babel.messages.pofile import read_po

    for path in catalogue_files(Path(__file__).parents[1], lang, prefix):
        with path.open("rb") as file:
            for message in read_po(file, locale=lang):
                if message.id and message.string:
                    messages[message.context, forms_of(message.id)[0]] = forms_of(message.string)
    return messages


def parsed_catalogue(lang: str, prefix: str) -> Path:
    """Where the app has its copy of a catalogue."""
    return Path(__file__).with_name(f"{prefix}{lang}.pickle")


def catalogue_files(package: Path, lang: str, prefix: str = "") -> list[Path]:
    """The shared `.po` files of a language, and then those of each game."""
    pattern = f"locales/{lang}/{prefix}*.po"
    return [*sorted(package.glob(pattern)), *sorted(package.glob(f"games/*/{pattern}"))]


def forms_of(text: str | Iterable[str]) -> tuple[str, ...]:
    """Babel gives a string for a message with one form, and a sequence for one with two."""
    return (text,) if isinstance(text, str) else tuple(text)
