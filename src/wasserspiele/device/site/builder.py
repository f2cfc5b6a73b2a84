"""Putting the app together.

    index.html, service-worker.js, the manifests and icons    keep their addresses
    release-<digest>/                                         our own files
    runtime-<digest>/                                         Pyodide and the libraries, which change less often
    typesetter-<digest>.bin                                   fetched only for the first PDF

Each of these is named after its content. So no cache can mix two releases, whatever headers a file host sends.
"""

import base64
import gzip
import hashlib
import json
import pickle
import re
import shutil
from pathlib import Path

from wasserspiele import locales
from wasserspiele.core.errors import InvalidInput, quote
from wasserspiele.core.state import Json
from wasserspiele.device.site import python, web
from wasserspiele.device.site.licences import licences
from wasserspiele.device.site.supplies import Files, digest, node_modules, write_files
from wasserspiele.device.site.typesetter import PackedTypesetter, packed_typesetter
from wasserspiele.locales import Phrase
from wasserspiele.pages.render import App

_PYODIDE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
_NAMED_BY_CONTENT = re.compile(r"(release|runtime)-[0-9a-f]{12}")
_TYPESETTER = re.compile(r"typesetter-[0-9a-f]{12}\.bin")
_SERVER = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?")


def build_site(folder: Path, cache: Path, server: str = "") -> Files:
    """Write the app into a folder, in place of an earlier build. Returns the files that offline play needs."""
    if server and not _SERVER.fullmatch(server):
        raise InvalidInput(
            "--server", Phrase("must be an address with http:// or https://, not {value}", value=quote(server))
        )
    if (folder / "index.html").exists() and not any(folder.glob("release-*/shell.js")):
        raise InvalidInput(str(folder), Phrase("holds another site. Name a new folder, or one with an earlier build"))
    folder.mkdir(parents=True, exist_ok=True)
    typesetter = packed_typesetter(cache)
    files = _offline_files(cache, App(server.rstrip("/")), typesetter)
    # The entrance comes last, so that a folder that is being served is whole at every moment.
    write_files(folder, {typesetter.name: typesetter.content, "licences.txt": licences(cache)} | files)
    for old in folder.iterdir():
        if _NAMED_BY_CONTENT.fullmatch(old.name) and not any(name.startswith(f"{old.name}/") for name in files):
            shutil.rmtree(old)
        elif _TYPESETTER.fullmatch(old.name) and old.name != typesetter.name:
            old.unlink()
    return files


def _offline_files(cache: Path, app: App, typesetter: PackedTypesetter) -> Files:
    runtime = _runtime(cache) | {"typst.mjs": typesetter.bindings}
    static, scripts = web.static_files(cache), web.bundles(cache)
    service = scripts.pop("service.js")
    code = {"app.bin": _packed(python.our_package(cache, _catalogues())), "engines.bin": _packed(python.engines(cache))}
    ours = static | scripts | code | web.start_pages(app)
    runtime_folder = _name("runtime", runtime)
    # Tabs tell releases apart by this name, so it stands for everything.
    folder = _name("release", ours | {runtime_folder: service, typesetter.name: b""})
    sizes = {name: len(content) for name, content in (runtime | code).items()}
    release: Json = {"folder": folder, "runtime": runtime_folder, "sizes": sizes, "server": app.server}
    release["typesetter"] = typesetter.listing
    files = {f"{runtime_folder}/{name}": content for name, content in runtime.items()}
    files |= {f"{folder}/{name}": content for name, content in ours.items()}
    files |= web.entrance(release, static)
    listed = json.dumps([_listed(name, content) for name, content in files.items()])
    return files | {"service-worker.js": f"self.FILES = {listed};\n".encode() + service}


def _runtime(cache: Path) -> Files:
    pyodide = node_modules(cache) / "pyodide"
    # The lock file must be there, but lists only packages that the app does not use.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {name: (pyodide / name).read_bytes() for name in _PYODIDE} | {
        "pyodide-lock.json": json.dumps(lock).encode(),
        "stdlib.bin": _packed(python.standard_library(cache)),
        "libraries.bin": _packed(python.libraries(cache)),
    }


def _packed(archive: bytes) -> bytes:
    """A zip file is a tenth smaller when compressed as a whole. Under the ending .gz, some hosts would unpack it."""
    return gzip.compress(archive, compresslevel=6, mtime=0)


def _catalogues() -> Files:
    return {
        f"locales/{locales.parsed_catalogue(lang, prefix).name}": pickle.dumps(locales.catalogue(lang, prefix))
        for lang in locales.LANGUAGES
        for prefix in ("", "browser-")
    }


def _name(kind: str, files: Files) -> str:
    return f"{kind}-{digest([*map(str.encode, files), *files.values()])}"


def _listed(name: str, content: bytes) -> dict[str, str | None]:
    """For Workbox. It fetches a file with a revision past the browser's cache, and checks the integrity of all."""
    integrity = "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
    return {
        "url": name,
        "revision": None if _NAMED_BY_CONTENT.match(name) else digest([content]),
        "integrity": integrity,
    }
