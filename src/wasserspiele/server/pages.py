"""The pages on this server: their routes as Starlette's, and their socket."""

from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass

from starlette import requests, responses
from starlette.requests import HTTPConnection
from starlette.routing import BaseRoute, Route, WebSocketRoute
from starlette.websockets import WebSocket

from wasserspiele.core.state import Json
from wasserspiele.pages import gestures
from wasserspiele.pages.exchange import Answer, Request, Response, typed_json
from wasserspiele.pages.routes import ROUTES
from wasserspiele.server.connections import host_of, visitor_of, words_of
from wasserspiele.server.lan import Lan
from wasserspiele.server.origins import is_for_preview
from wasserspiele.server.sockets import follow
from wasserspiele.server.watching import Watch


@dataclass(frozen=True)
class _Network:
    request: HTTPConnection
    lan: Lan

    @property
    def site(self) -> str:
        return f"{self.request.url.scheme}://{self.request.url.netloc}{self.request.scope['root_path']}"

    @property
    def is_own_computer(self) -> bool:
        return self.lan.is_own_computer(self.request)

    @property
    def own_devices(self) -> Collection[str]:
        return self.lan.own_devices

    @property
    def home_sites(self) -> list[str]:
        return self.lan.urls

    @property
    def can_close_home(self) -> bool:
        return self.lan.can_close

    def switch_home(self, *, opened: bool) -> None:
        self.lan.switch_for(self.request, opened=opened)


def page_routes() -> list[BaseRoute]:
    routes = [Route(each.path, _endpoint(each.answer), methods=[each.method]) for each in ROUTES]
    return [*routes, WebSocketRoute("/ui/tables/{id}/live", _live)]


def page_request(request: HTTPConnection, body: bytes = b"") -> Request:
    root = request.scope["root_path"]
    return Request(
        path=request.url.path.removeprefix(root),
        params=request.path_params,
        query=request.query_params,
        body=body,
        who=visitor_of(request),
        t=words_of(request),
        root=root,
        tables=host_of(request).tables,
        network=_Network(request, request.app.state.lan),
        codes=host_of(request).codes,
        is_for_preview=is_for_preview(request),
    )


def starlette_response(response: Response) -> responses.Response:
    return responses.Response(response.body, response.status, response.headers, response.media_type)


def _endpoint(answer: Answer) -> Callable[[requests.Request], Awaitable[responses.Response]]:
    async def endpoint(request: requests.Request) -> responses.Response:
        return starlette_response(await answer(page_request(request, await request.body())))

    return endpoint


async def _live(socket: WebSocket) -> None:
    request = page_request(socket)
    table_id, t, messenger = request.table_id, request.t, gestures.Messenger(request)
    if request.network.is_own_computer:
        socket.app.state.lan.own_devices.add(request.who.device)

    async def speak(watch: Watch, signals: list[Json]) -> str:
        return typed_json(await messenger.news(watch.view(), signals)).decode()

    def hear(watch: Watch, message: Json) -> None:
        if signal := gestures.signal_from(watch.view(), message, t):
            host_of(socket).rooms.signal(table_id, signal)

    await follow(socket, table_id, speak, hear, heartbeat="{}")
