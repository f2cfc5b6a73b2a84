"""The app's files for the browser itself: scripts, styles, the font, and the pages that are drawn beforehand."""

import io
import json
import re
import tempfile
from collections.abc import Coroutine
from pathlib import Path
from types import SimpleNamespace
from typing import Any, cast

import fontpkg

from wasserspiele.core.extras import needs_extra
from wasserspiele.device.host import DeviceHost
from wasserspiele.device.site.python import PACKAGE
from wasserspiele.device.site.supplies import Files, cached, digest, files_in, node_modules, run
from wasserspiele.locales import LANGUAGES, words
from wasserspiele.pages.exchange import Response
from wasserspiele.pages.manifest import manifest
from wasserspiele.pages.render import App, Renderer
from wasserspiele.play.services import Sources

ROOT_MARK = "/ROOT-OF-THE-APP"
"""The shell puts the release's folder in its place, which only the browser knows."""

_SCRIPTS = PACKAGE / "device" / "scripts"
_BUNDLES = {
    "shell": "shell/main.js",
    "frame": "frame.js",
    "pages": "workers/pages.js",
    "jobs": "workers/jobs.js",
    "service": "workers/service.js",
}
_STATIC = re.compile(r"pages/.*\.(js|css|svg|png)|games/.*\.(js|css|svg)")
"""A game's only PNG is its picture for chat apps, which they fetch from a server."""
_FRAME = (
    b'<!doctype html><meta charset="utf-8"><title>wasserspiele</title><script type="module" src="frame.js"></script>'
)


def bundles(cache: Path) -> Files:
    """Each of the app's own scripts as one file, with the libraries that it uses."""
    entries = [f"{name}={_SCRIPTS / path}" for name, path in _BUNDLES.items()]
    with tempfile.TemporaryDirectory() as folder:
        run("node", Path(__file__).with_name("bundle.mjs"), node_modules(cache), folder, *entries)
        return files_in(Path(folder)) | {"frame.html": _FRAME}


def static_files(cache: Path) -> Files:
    """The pages' scripts and styles, as a server hands them out. Only the font is packed more tightly."""
    files = {f"static/{name}": content for name, content in files_in(PACKAGE).items() if _STATIC.fullmatch(name)}
    styles = "static/pages/styles/base.css"
    files[styles] = files[styles].replace(b"/ui/font.ttf", b"/ui/font.woff2")
    return files | {"ui/font.woff2": _font(cache)}


def start_pages(app: App) -> Files:
    """As a first visit shows them, while Python is still on its way."""

    async def nothing(*_: object) -> None:
        return None

    async def none(*_: object) -> list[object]:
        return []

    unused: Any = SimpleNamespace(get=nothing, between=none, tell_tabs=None)
    host = DeviceHost(unused, unused, unused, ROOT_MARK, app, Sources())
    pages = {lang: _finished(host.answer("GET", "/", b"", lang, as_page=True)) for lang in LANGUAGES}
    assert all(page.status == 200 for page in pages.values()), "the start page needs no stored data"
    return {f"start-{lang}.html": page.body for lang, page in pages.items()}


def entrance(release: dict[str, Any], static: Files) -> Files:
    """The files that keep their addresses from one release to the next: the shell, the manifests and their icons."""
    files = {name: content for name, content in static.items() if name.startswith("static/pages/icon")}
    files |= {f"manifest-{lang}.json": json.dumps(manifest(words(lang))).encode() for lang in LANGUAGES}
    render = Renderer(words("en"), ".", "/")
    shell = render("app/shell.html", release=release, languages=[words(lang) for lang in LANGUAGES])
    return files | {"index.html": shell.encode()}


def _finished(answering: Coroutine[None, None, Response]) -> Response:
    """Nothing waits here, so no event loop is needed. The caller may be inside one."""
    try:
        answering.send(None)
    except StopIteration as stop:
        return cast("Response", stop.value)
    raise AssertionError("the start page waits for something")


def _font(cache: Path) -> bytes:
    whole: bytes = fontpkg.path("Nunito").read_bytes()

    def pack(folder: Path) -> None:
        with needs_extra("site"):
            from fontTools.ttLib import woff2
        woff2.compress(io.BytesIO(whole), folder / "font.woff2")

    return (cached(cache / f"font-{digest([whole])}", pack) / "font.woff2").read_bytes()
