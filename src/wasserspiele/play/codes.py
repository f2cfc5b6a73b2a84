"""Short codes, which stand for an invitation for a little while. docs/hosting.md has the odds of guessing one."""

import re
import unicodedata
from typing import Protocol

from wasserspiele.play.refusals import Malformed, Refused
from wasserspiele.play.visitors import Visitor, hashed

ALPHABET = "23456789FKLMRWXY"
"""It has no two signs that look alike, none of the many letters that rhyme with B, and no vowels to spell words."""
LENGTH = 9
CODE_SECONDS = 30 * 60
_GROUP = 3


class Codes(Protocol):
    """What a host supplies if other devices can reach it."""

    async def code_for(self, table_id: str) -> tuple[str, float]:
        """A table's code, and for how many more seconds it works."""

    async def table_of(self, code: str, who: Visitor) -> str:
        """The id of the code's table. Raises `Refused` for a wrong code, and after too many of those."""


def code_from(token: str) -> str:
    """All codes are equally likely for a random token."""
    return "".join(ALPHABET[int(digit, len(ALPHABET))] for digit in hashed(token)[:LENGTH])


def spelled(code: str) -> str:
    """
    >>> spelled("K7M2X9FW4")
    'K7M 2X9 FW4'
    """
    return " ".join(code[first : first + _GROUP] for first in range(0, LENGTH, _GROUP))


def read_code(typed: str) -> str:
    """Case, spaces and punctuation do not count.

    >>> read_code(" k7m-2x9 Fw4.")
    'K7M2X9FW4'
    """
    code = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed[:100])).upper()
    if len(code) != LENGTH:
        raise Refused(Malformed.CODE_LENGTH, wanted=LENGTH, found=len(code))
    if foreign := next((sign for sign in code if sign not in ALPHABET), None):
        raise Refused(Malformed.CODE_SIGN, sign=foreign)
    return code
