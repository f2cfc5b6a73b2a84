"""Optional dependencies."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from wasserspiele.core.errors import WordedError
from wasserspiele.locales import Words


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
