"""The application: routes, static files and guards, around one `Tables`."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware

from wasserspiele import pages as ui
from wasserspiele.core.state import Json
from wasserspiele.server import api
from wasserspiele.server.errors import handle_errors
from wasserspiele.server.guard import Guard
from wasserspiele.server.lan import Lan
from wasserspiele.server.service import Tables
from wasserspiele.server.settings import Settings
from wasserspiele.server.static import PackageFiles
from wasserspiele.server.store.store import Store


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
    app.mount("/static", PackageFiles(), name="static")
    handle_errors(app, ui.error_page)
    app.add_middleware(GZipMiddleware, minimum_size=2000, compresslevel=6)
    app.add_middleware(Guard, settings=settings)
    return app
