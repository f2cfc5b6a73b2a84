"""How a server is set up: a few flags, and environment variables for what only a public host needs."""

import ipaddress
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields

from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.validation import unknown_key
from wasserspiele.locales import Phrase
from wasserspiele.play.limits import Limits

_LIMIT_PREFIX = "WASSERSPIELE_LIMIT_"


def default_workers() -> int:
    return min(max((os.cpu_count() or 1) // 2, 2), 4)


@dataclass(frozen=True)
class Settings:
    root_path: str = ""
    workers: int = field(default_factory=default_workers)
    hosts: tuple[str, ...] = ()
    """Public names under which the server may be reached."""
    proxies: tuple[str, ...] = ("127.0.0.1", "::1")
    """The addresses and networks whose X-Forwarded headers are believed."""
    lan_addresses: tuple[str, ...] = ()
    """The addresses for the home network, if not those of all private interfaces."""
    limits: Limits = field(default_factory=Limits)
    custom_bots: tuple[str, ...] = ()
    """The `module:Class` of each bot that is offered besides ours."""


def read_settings(root_path: str, workers: int | None, environment: Mapping[str, str]) -> Settings:
    root_path = ("/" + root_path.strip("/")).rstrip("/")
    if not re.fullmatch(r"(/[\w~-][\w.~-]*)*", root_path, re.ASCII):
        raise InvalidInput("--root-path", Phrase("must be a path such as /games, not {value}", value=quote(root_path)))
    return Settings(
        root_path=root_path,
        workers=default_workers() if workers is None else workers,
        proxies=_addresses(environment, "WASSERSPIELE_PROXIES", ipaddress.ip_network) or Settings.proxies,
        lan_addresses=_addresses(environment, "WASSERSPIELE_LAN_ADDRESSES", ipaddress.IPv4Address),
        hosts=_host_names(environment, "WASSERSPIELE_HOSTS"),
        limits=read_limits(environment),
    )


def _entries(environment: Mapping[str, str], variable: str) -> tuple[str, ...]:
    return tuple(environment.get(variable, "").lower().replace(",", " ").split())


def _addresses(environment: Mapping[str, str], variable: str, parse: Callable[[str], object]) -> tuple[str, ...]:
    for entry in (entries := _entries(environment, variable)):
        try:
            parse(entry)
        except ValueError:
            raise InvalidInput(variable, Phrase("must hold IP addresses, not {value}", value=quote(entry))) from None
    return entries


def _host_names(environment: Mapping[str, str], variable: str) -> tuple[str, ...]:
    for entry in (entries := _entries(environment, variable)):
        if not re.fullmatch(r"\*|[a-z0-9.-]+", entry):
            cause = Phrase("must hold names such as games.example.org, not {value}", value=quote(entry))
            raise InvalidInput(variable, cause)
    return entries


def read_limits(environment: Mapping[str, str]) -> Limits:
    known = [each.name for each in fields(Limits)]
    chosen = {}
    for variable, value in environment.items():
        if variable.startswith(_LIMIT_PREFIX):
            name = variable.removeprefix(_LIMIT_PREFIX).lower()
            if name not in known:
                raise InvalidInput(variable, unknown_key(name, known))
            if not re.fullmatch(r"[1-9][0-9]{0,8}", value.strip()):
                raise InvalidInput(variable, Phrase("must be a whole number above 0, not {value}", value=quote(value)))
            chosen[name] = int(value)
    return Limits(**chosen)
