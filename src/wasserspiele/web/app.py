"""The application: routes, static files and guards, around one `Tables`."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from wasserspiele.core.state import Json
from wasserspiele.store.store import Store
from wasserspiele.tables.service import Tables
from wasserspiele.web import api, ui
from wasserspiele.web.errors import handle_errors
from wasserspiele.web.guard import Guard
from wasserspiele.web.lan import Lan
from wasserspiele.web.settings import Settings


class _App(FastAPI):
    def openapi(self) -> Json:
        description = super().openapi()
        description["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        return description


def create_app(store: Store, settings: Settings) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        async with Tables(store, settings.limits, settings.workers) as app.state.tables:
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
    app.state.lan = Lan(settings)
    app.include_router(api.router)
    app.include_router(ui.router, include_in_schema=False)
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    for kind, ending in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")), name="static")
    handle_errors(app, ui.error_page)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=6)
    app.add_middleware(Guard, settings=settings)
    return app
