"""Who is asking. There are no accounts: a visitor is whoever knows a token."""

import hashlib
import secrets
from dataclasses import dataclass


@dataclass(frozen=True)
class Visitor:
    credential: str = ""
    """The hash of the token. Empty for someone who showed none."""
    address: str | None = None
    """What rates are counted by. None is exempt."""


def new_token() -> str:
    """128 random bits in 22 characters that are safe in a URL."""
    return secrets.token_urlsafe(16)


def hashed(token: str) -> str:
    """Tokens are random and long, so a plain hash is as good as a slow one."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
