"""What follows from a date alone. Everybody gets the same on every host and in every release, so none of it changes."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.locales import Phrase


def read_day(text: str) -> date:
    with suppress(ValueError):
        if (day := date.fromisoformat(text)).isoformat() == text:
            return day
    raise InvalidInput("day", Phrase("must be a date such as 2027-01-31, not {value}", value=quote(text)))


def secret_of_day(day: str) -> str:
    """The secret behind the dice of a day's challenge. Anyone can work it out.

    >>> secret_of_day("2027-01-31")[:16]
    'ba94e518983f1080'
    """
    return _digest(f"wasserspiele {day}")


def shuffled(names: Iterable[str], salt: str) -> list[str]:
    """In an order that follows from the salt. Python's own shuffle may change from one version to the next."""
    return sorted(names, key=lambda name: _digest(f"{salt} {name}"))


def turn_of(names: Iterable[str], day: date) -> str:
    """The names take turns in a fixed order, one a day, so none comes again before all have come."""
    order = shuffled(names, "days")
    return order[day.toordinal() % len(order)]


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
