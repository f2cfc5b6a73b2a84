"""What every request passes first: the limits, the checks on its origin, who is asking, and our security headers."""

import asyncio
import re
from collections import Counter
from itertools import accumulate

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wasserspiele.core.errors import quote
from wasserspiele.play.refusals import Malformed, Refused, Throttled
from wasserspiele.play.visitors import Visitor, hashed, new_token
from wasserspiele.server import origins
from wasserspiele.server.errors import Barred, Oversized, error_response
from wasserspiele.server.rates import Rate
from wasserspiele.server.settings import Settings

COOKIE = "wasserspiele_visitor"
_COOKIE_SECONDS = 400 * 24 * 60 * 60
"""The most that browsers allow. Each page renews it."""
_BODY_SECONDS = 60
_BYTES_PER_REQUEST = 2000
"""A large body, such as a long record, takes as much work as many requests. So it counts as one per this size."""
_TOKEN = re.compile(r"[\w-]{22}", re.ASCII)
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_NOT_BRACKETS = bytes(byte for byte in range(256) if byte not in b"[]{}")

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; font-src 'self'; "
    b"connect-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


def check_depth(data: bytes, limit: int) -> None:
    """Refuse deeply nested JSON before a parser recurses into it."""
    if data.count(b"[") + data.count(b"{") > limit:
        brackets = _STRING.sub(b"", data).translate(None, _NOT_BRACKETS)
        if any(depth > limit for depth in accumulate(1 if byte in b"[{" else -1 for byte in brackets)):
            raise Refused(Malformed.TOO_DEEP, limit=limit)


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings
        self._limits = settings.limits
        self._requests = Rate(self._limits.requests_per_minute, 60, Throttled.TOO_MANY_REQUESTS)
        self._sockets_by_address: Counter[str | None] = Counter()
        self._all_sockets = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        path = scope["path"].removeprefix(scope.get("root_path", ""))
        connection.state.api = api = path.startswith("/api/")
        address = origins.counted_address(connection)
        try:
            self._admit(connection, path, address)
            if scope["type"] == "http" and scope["method"] not in ("GET", "HEAD"):
                receive = await self._with_body(connection, receive, address)
        except Refused as refused:
            return await error_response(connection, refused)(scope, receive, _with_headers(send, None))
        token, cookie = (_bearer_token(connection), None) if api else self._cookie(connection, path)
        connection.state.visitor = Visitor(token and hashed(token), address)
        if scope["type"] == "http":
            return await self._app(scope, receive, _with_headers(send, cookie))
        self._count_socket(address, 1)
        try:
            return await self._app(scope, receive, send)
        finally:
            self._count_socket(address, -1)

    def _admit(self, connection: HTTPConnection, path: str, address: str | None) -> None:
        self._requests.spend(address)
        name = origins.host_name(connection)
        if path != "/healthz" and not origins.is_our_name(name, self._settings):
            raise Refused(Barred.UNKNOWN_HOST, host=quote(name))
        if connection.scope.get("method") not in ("GET", "HEAD") and origins.is_cross_site(connection, self._settings):
            raise Refused(Barred.CROSS_SITE)
        if connection.scope["type"] == "websocket":
            if self._all_sockets >= self._limits.sockets:
                raise Refused(Throttled.SERVER_FULL, limit=self._limits.sockets)
            if address and self._sockets_by_address[address] >= self._limits.sockets_per_address:
                raise Refused(Throttled.TOO_MANY_SOCKETS, limit=self._limits.sockets_per_address)

    def _count_socket(self, address: str | None, change: int) -> None:
        self._all_sockets += change
        self._sockets_by_address[address] += change
        if not self._sockets_by_address[address]:
            del self._sockets_by_address[address]

    async def _with_body(self, connection: HTTPConnection, receive: Receive, address: str | None) -> Receive:
        """Read the whole body within the limits, and give it to the app as one message."""
        limit = self._limits.body_bytes
        body = bytearray()
        message: Message = {"more_body": True}
        announced = int(connection.headers.get("content-length", 0))
        try:
            async with asyncio.timeout(_BODY_SECONDS):
                while message.get("more_body") and max(announced, len(body)) <= limit:
                    message = await receive()
                    body += message.get("body", b"")
        except TimeoutError:
            raise Refused(Malformed.BODY_TOO_SLOW, limit=_BODY_SECONDS) from None
        if max(announced, len(body)) > limit:
            raise Refused(Oversized.BODY_TOO_LARGE, limit=limit)
        if extra_requests := len(body) // _BYTES_PER_REQUEST:
            self._requests.spend(address, extra_requests)
        whole = bytes(body)
        if connection.state.api or "json" in connection.headers.get("content-type", "").lower():
            check_depth(whole, self._limits.json_depth)
        waiting = [{**message, "body": whole}]

        async def receive_again() -> Message:
            return waiting.pop() if waiting else await receive()

        return receive_again

    def _cookie(self, connection: HTTPConnection, path: str) -> tuple[str, bytes | None]:
        """The visitor's token, and the header that gives or renews it if one is due."""
        token = connection.cookies.get(COOKIE, "")
        known = _TOKEN.fullmatch(token)
        if known and "text/html" not in connection.headers.get("accept", ""):
            return token, None
        token = token if known else new_token()
        if path.startswith("/static/") or path == "/healthz":
            return token, None
        cookie_path = self._settings.root_path or "/"
        cookie = f"{COOKIE}={token}; Max-Age={_COOKIE_SECONDS}; Path={cookie_path}; HttpOnly; SameSite=Lax"
        return token, (cookie + "; Secure" * (connection.scope["scheme"] == "https")).encode()


def _bearer_token(connection: HTTPConnection) -> str:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _with_headers(send: Send, cookie: bytes | None) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = message["headers"] = [*message.get("headers", ()), *_HEADERS]
            if cookie:
                headers.append((b"set-cookie", cookie))
            names = [name for name, _ in headers]
            if b"cache-control" not in names:
                headers.append((b"cache-control", b"no-cache" if b"etag" in names and not cookie else b"no-store"))
        await send(message)

    return sending
