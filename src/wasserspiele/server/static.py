"""Scripts and styles. Their addresses mirror the package, so that a game's script imports ours by a relative path."""

import mimetypes
from pathlib import Path

from starlette.exceptions import HTTPException
from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_KINDS = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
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
