"""Where a request comes from: which address, which site's page, and under which name it found us."""

import ipaddress
import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import urlsplit

from starlette.requests import HTTPConnection

from wasserspiele.server.settings import Settings

_PRIVATE_ENDINGS = (
    ".localhost",
    ".local",
    ".lan",
    ".home",
    ".home.arpa",
    ".internal",
    ".localdomain",
    ".fritz.box",
    ".speedport.ip",
    ".invalid",
    ".test",
    ".example",
)
"""No stranger can register a name that ends so."""
_PROXY_HEADERS = ("x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip", "forwarded")
_CHAT_APPS = re.compile(
    r"^WhatsApp/|facebookexternalhit|TelegramBot|Twitterbot|Slackbot|Discordbot|SkypeUriPreview|Mattermost-Bot|^Synapse"
)
"""What they call themselves when they fetch a link. Signal goes by the first name, and iMessage by the second."""


@lru_cache(maxsize=1024)
def _ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    with suppress(ValueError):
        address = ipaddress.ip_address(text)
        return getattr(address, "ipv4_mapped", None) or address
    return None


def is_loopback(host: str) -> bool:
    address = _ip(host)
    return address.is_loopback if address else host == "localhost"


def _name_and_port(authority: str) -> tuple[str, int | None]:
    try:
        parts = urlsplit("//" + authority)
        return (parts.hostname or "").rstrip("."), parts.port
    except ValueError:
        return "?.?", None  # A name that is neither private nor listed, so it is refused.


def host_name(connection: HTTPConnection) -> str:
    return _name_and_port(connection.headers.get("host", ""))[0]


def is_our_name(name: str, settings: Settings) -> bool:
    """Whether a request may reach us under this name.

    A stranger can point a public name at our address (DNS rebinding). Their page would then count as one of ours.
    """
    private = "." not in name or name.endswith(_PRIVATE_ENDINGS) or _ip(name) is not None
    return private or name in settings.hosts or "*" in settings.hosts


def is_cross_site(connection: HTTPConnection, settings: Settings) -> bool:
    """Whether another site's page made this request.

    Browsers say so in a header. Other programs send no such header, but neither do they hold a visitor's cookie.
    """
    if site := connection.headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    origin = connection.headers.get("origin")
    if origin is None:
        return False
    theirs = _name_and_port(origin.partition("://")[2])
    ours = _name_and_port(connection.headers.get("host", ""))
    if _is_proxied(connection) and ours[1] is None:
        theirs = (theirs[0], None)  # Many proxies pass the name on without the port.
    return not theirs[0] or (theirs != ours and theirs[0] not in settings.hosts)


def counted_address(connection: HTTPConnection) -> str | None:
    """What rates are counted by: the address, or for IPv6 its network. None for loopback, unless a proxy forwards."""
    client = connection.client.host if connection.client else ""
    if is_loopback(client) and "x-forwarded-for" not in connection.headers:
        return None
    address = _ip(client)
    return address.packed[:8].hex() if address else client[:64]


def is_own_computer(connection: HTTPConnection, settings: Settings) -> bool:
    """Whether the person asking sits at the computer that runs the server. Behind a proxy nobody does."""
    hosted = settings.hosts or settings.root_path or _is_proxied(connection)
    return not hosted and counted_address(connection) is None and is_loopback(host_name(connection))


def is_for_preview(connection: HTTPConnection) -> bool:
    return _CHAT_APPS.search(connection.headers.get("user-agent", "")) is not None


def _is_proxied(connection: HTTPConnection) -> bool:
    # No browser speaks HTTP/1.0, but nginx does by default, and then adds no header.
    return connection.scope.get("http_version") == "1.0" or any(name in connection.headers for name in _PROXY_HEADERS)
