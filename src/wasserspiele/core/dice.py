"""Dice that can be checked: every roll of a table follows from its secret, whose hash is known from the start."""

import hashlib
import hmac
import secrets
from collections.abc import Iterator
from itertools import islice

from wasserspiele.core.state import State

_FAIR = 252
"""The largest multiple of six that a byte holds. Bytes from here on would favour the low faces."""


def new_secret() -> str:
    return secrets.token_hex(32)


def secret_hash(secret: str) -> str:
    return hashlib.sha256(bytes.fromhex(secret)).hexdigest()


def faces(secret: str, n: int) -> Iterator[int]:
    """The endless run of die faces for roll `n`, counted from 0. Only its start is ever used.

    >>> list(islice(faces("00" * 32, 0), 4))
    [4, 2, 1, 4]
    """
    key = bytes.fromhex(secret)
    block = str(n).encode()
    while True:
        block = hmac.digest(key, block, "sha256")
        yield from (byte % 6 + 1 for byte in block if byte < _FAIR)


def seeded_roll(state: State, secret: str, n: int) -> str:
    """Roll `n` as an action: throw as many dice as the state asks for, and again until the outcome is legal."""
    assert state.dice, "no roll is due"
    run = faces(secret, n)
    legal = state.legal_actions()
    while True:
        action = state.outcome(tuple(islice(run, state.dice)))
        if action in legal:
            return action
