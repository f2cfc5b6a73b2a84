"""Scripts, styles and the font. Addresses mirror the package, so a game's script imports ours by a relative path."""

import gzip
import mimetypes
from functools import cache
from pathlib import Path

import fontpkg
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
"""No other file of the package is served."""


class PackageFiles(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).parents[1])
        # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
        for ending, kind in _KINDS.items():
            mimetypes.add_type(kind, ending)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if Path(path).suffix not in _KINDS:
            raise HTTPException(404)
        return await super().get_response(path, scope)


def font(request: Request) -> Response:
    packed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": f"max-age={365 * 24 * 60 * 60}", "Vary": "Accept-Encoding"}
    return Response(_font(packed), 200, headers | ({"Content-Encoding": "gzip"} if packed else {}), "font/ttf")


@cache
def _font(packed: bool) -> bytes:
    data: bytes = fontpkg.path("Nunito").read_bytes()
    return gzip.compress(data) if packed else data
