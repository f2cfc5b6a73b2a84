"""Users' own bots. Each is a class that takes `seed=…` and has the method `choose(state)`."""

import re
import sys
from contextlib import redirect_stdout, suppress
from importlib import import_module
from inspect import signature
from operator import attrgetter
from typing import Any, Protocol

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import State
from wasserspiele.locales import Phrase

_CLASS_NAME = re.compile(r"[\w.-]{1,100}:[\w.]{1,60}")


class Player(Protocol):
    def choose(self, state: State) -> str: ...


def is_class_name(name: object) -> bool:
    """Whether it has the form `module:Class`. Nothing is imported."""
    return isinstance(name, str) and _CLASS_NAME.fullmatch(name) is not None


def load_class(name: str) -> Any:
    """Import what `module:Class` names."""
    module, _, path = name.partition(":")
    return attrgetter(path)(import_module(module))


def class_name(kind: type) -> str:
    return f"{kind.__module__}:{kind.__name__}"


def checked_class(key: str, given: str | type) -> Any:
    """A bot's class, given as such or as `module:Class`. If it is no bot, the error names the argument `key`."""
    name = given if isinstance(given, str) else class_name(given)
    try:
        with redirect_stdout(sys.stderr):
            kind = load_class(given) if isinstance(given, str) else given
    except (Exception, SystemExit) as error:
        problem = f"{type(error).__name__}: {error}"
        raise InvalidInput(key, Phrase("{bot} cannot be loaded: {cause}", bot=quote(name), cause=problem)) from error
    if not callable(getattr(kind, "choose", None)):
        raise InvalidInput(key, Phrase("{bot} has no method choose(state)", bot=quote(name)))
    try:
        with suppress(ValueError):  # Compiled classes may not tell their signature.
            signature(kind).bind(seed=0)
    except TypeError as error:
        cause = Phrase("{bot} must take seed=…, and need no other argument", bot=quote(name))
        raise InvalidInput(key, cause) from error
    return kind
