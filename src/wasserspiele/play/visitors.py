"""Who is asking. There are no accounts: a device is whatever knows a token."""

import base64
import hashlib
import json
import secrets
from dataclasses import dataclass

TAG_LENGTH = 16


@dataclass(frozen=True)
class Visitor:
    device: str = ""
    """The hash of the token. Empty for someone who showed none."""
    address: str | None = None
    """What rates are counted by. None is exempt."""


def new_token() -> str:
    """128 random bits in 22 characters that are safe in a URL."""
    return secrets.token_urlsafe(16)


def derived_key(*parts: str) -> str:
    """Like a token, but the same for the same parts. Only someone who knows all parts can tell it."""
    digest = hashlib.sha256(json.dumps(parts).encode()).digest()
    return base64.urlsafe_b64encode(digest[:16]).decode().rstrip("=")


def hashed(token: str) -> str:
    """Tokens are random and long, so a plain hash is as good as a slow one."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def tag_of(device: str) -> str:
    """A short form of a device, by which processes tell each other who is present."""
    return device[:TAG_LENGTH]
