"""The application: routes, static files and guards, around one `Host`."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from wasserspiele.core.errors import WordedError
from wasserspiele.core.state import Json
from wasserspiele.pages.errors import error_page
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Sources
from wasserspiele.server import api
from wasserspiele.server.connections import words_of
from wasserspiele.server.errors import WrongMethod, describe, error_response
from wasserspiele.server.guard import Guard
from wasserspiele.server.hosting import hosting
from wasserspiele.server.lan import Lan
from wasserspiele.server.pages import page_request, page_routes, starlette_response
from wasserspiele.server.settings import Settings
from wasserspiele.server.static import PackageFiles, font
from wasserspiele.server.store.store import Store

_WORTH_PACKING_BYTES = 14_000
"""A smaller answer crosses the network in one go anyway. Static files are packed sooner, since many come together."""


class _App(FastAPI):
    def openapi(self) -> Json:
        if self.openapi_schema:
            return self.openapi_schema
        description = super().openapi()
        _add_kinds(description, self.state.custom_bots)
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return description


def _add_kinds(schema: object, kinds: Sequence[str]) -> None:
    """Wherever a description lists the kinds of seat, add these."""
    if isinstance(schema, dict):
        if "human" in schema.get("enum", ()):
            schema["enum"] = [*schema["enum"], *kinds]
        for inner in schema.values():
            _add_kinds(inner, kinds)


def create_app(store: Store, settings: Settings, sources: Sources | None = None) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        host = hosting(store, settings.limits, settings.workers, sources or Sources(), settings.custom_bots)
        async with host as app.state.host:
            yield

    app = _App(
        title="wasserspiele",
        version="1",
        openapi_url="/api/openapi.json",
        docs_url=None,
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.custom_bots = settings.custom_bots
    app.state.lan = Lan(settings, store.place)
    app.include_router(api.router)
    app.router.routes.extend(page_routes())
    app.add_route("/ui/font.ttf", font)
    app.mount("/static", GZipMiddleware(PackageFiles(), minimum_size=2000, compresslevel=6))
    app.exception_handler(WordedError)(_tell_error)
    app.exception_handler(HTTPException)(_tell_missing_route)
    app.add_middleware(GZipMiddleware, minimum_size=_WORTH_PACKING_BYTES, compresslevel=3)
    app.add_middleware(Guard, settings=settings)
    return app


async def _tell_error(request: Request, error: WordedError) -> Response:
    by_link = request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")
    if by_link and not request.state.api:
        status, body = describe(error, words_of(request))
        return starlette_response(error_page(page_request(request).render, status, body["message"]))
    return error_response(request, error)


async def _tell_missing_route(request: Request, error: HTTPException) -> Response:
    if error.status_code not in (404, 405):
        return JSONResponse({"error": "bad_request", "message": error.detail}, error.status_code, error.headers)
    refusal = Missing.NOT_FOUND if error.status_code == 404 else WrongMethod.METHOD_NOT_ALLOWED
    response = await _tell_error(request, Refused(refusal))
    response.headers.update(error.headers or {})
    return response
