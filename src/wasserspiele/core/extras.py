"""Dependencies that may be missing: the extras, and two libraries that are not built for every computer."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar, Literal

from wasserspiele.core.errors import WordedError
from wasserspiele.locales import N_, Words

Library = Literal["Numba", "Typst"]

logger = logging.getLogger(__name__)

_NEEDED_FOR = {
    "Numba": N_("Coach and strong bots need Numba."),
    "Typst": N_("This needs Typst, which lays out pages and pictures."),
}
_NOT_INSTALLED = N_("It is missing. Install the games with Python 3.13 (Windows: “64-bit”).")
_LACKS_RUNTIME = N_("Install the “Microsoft Visual C++ Redistributable”, then start again.")
_BROKEN = N_("It does not load. Delete the folder “.venv-play”, or install anew.")


class MissingExtra(WordedError, ImportError):
    def __init__(self, extra: str) -> None:
        super().__init__(extra)
        self.extra = extra

    def worded(self, t: Words) -> str:
        # The Python that runs now, which after `./play` is not the one on the user's path.
        python = f'"{sys.executable}"' if " " in sys.executable else sys.executable
        command = f'{python} -m pip install "wasserspiele[{self.extra}]"'
        return t("This needs the extra “{extra}”. Install it with: {command}", extra=self.extra, command=command)


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: if another package is missing, say which extra brings it."""
    try:
        yield
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] in ("", "wasserspiele"):
            raise
        raise MissingExtra(extra) from error


class MissingLibrary(WordedError, ImportError):
    """Visitors may read the message, so it names no path of this computer. `detail` may do so."""

    _logged: ClassVar[set[Library]] = set()

    def __init__(self, library: Library, advice: str, detail: str) -> None:
        super().__init__(library, advice, detail)
        self.library = library
        self.advice = advice
        self.detail = detail

    def worded(self, t: Words) -> str:
        return f"{t(_NEEDED_FOR[self.library])} {t(self.advice)}"

    def log_once(self) -> None:
        if self.library not in self._logged:
            self._logged.add(self.library)
            logger.warning("%s (%s)", self, self.detail)


@contextmanager
def needs_library(library: Library) -> Iterator[None]:
    """Around the imports of a library: if they fail, say what is lost and what helps."""
    try:
        yield
    except Exception as error:  # A compiled library that does not fit its system can raise anything.
        if isinstance(error, ModuleNotFoundError) and error.name == library.lower():
            advice = _NOT_INSTALLED
        elif sys.platform == "win32" and (isinstance(error, OSError) or "DLL" in str(error)):
            advice = _LACKS_RUNTIME
        else:
            advice = _BROKEN
        raise MissingLibrary(library, advice, str(error).strip().partition("\n")[0]) from error
