"""What every page needs: the switch of language, and the font."""

import gzip
import re
from functools import cache
from typing import Literal

import fontpkg
from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from wasserspiele.pages.render import root_of

router = APIRouter()

_YEAR = 365 * 24 * 60 * 60
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
"""Browsers take `//` and `/\\` for the start of another site's address."""


@router.get("/ui/language/{lang}")
async def switch_language(request: Request, lang: Literal["de", "en"], back: str = "/") -> Response:
    root = root_of(request)
    response = RedirectResponse(root + (back if _OWN_PATH.fullmatch(back) else "/"), 303)
    response.set_cookie("lang", lang, max_age=_YEAR, path=root or "/")
    return response


@router.get("/ui/font.ttf")
def font(request: Request) -> Response:
    packed = "gzip" in request.headers.get("accept-encoding", "")
    headers = {"Cache-Control": f"max-age={_YEAR}", "Vary": "Accept-Encoding"}
    return Response(_font(packed), 200, headers | ({"Content-Encoding": "gzip"} if packed else {}), "font/ttf")


@cache
def _font(packed: bool) -> bytes:
    data: bytes = fontpkg.path("Nunito").read_bytes()
    return gzip.compress(data) if packed else data
