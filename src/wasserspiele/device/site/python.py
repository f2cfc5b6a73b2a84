"""The app's Python code as zip files. All of it is compiled beforehand, which more than halves the time to start."""

import io
import re
import zipfile
from importlib import import_module
from pathlib import Path

from wasserspiele.device.site.engines import engine_files
from wasserspiele.device.site.supplies import (
    RUNNER,
    Files,
    cached,
    digest,
    files_in,
    node_modules,
    run_in_pyodide,
    wheel_files,
    write_files,
)
from wasserspiele.locales import LANGUAGES

PACKAGE = Path(__file__).parents[2]

WHEELS = (
    "annotated-types==0.8.0",
    "pydantic==2.14.4",
    "pydantic-core==2.50.5",
    "typing-extensions==4.16.0",
    "typing-inspection==0.4.5",
)
"""Pydantic with all that it needs, since not every release of it has a wheel for Pyodide."""
PLAIN_LIBRARIES = ("babel", "jinja2", "json5", "markupsafe", "segno")
"""These are copied as they are installed."""
_NEEDED_OF_LIBRARIES = re.compile(
    r"(?!pydantic/(v1/|mypy)|babel/messages/).*\.py|pydantic_core/.*\.so"
    rf"|babel/global\.dat|babel/locale-data/(root|{'|'.join(LANGUAGES)})\.dat"
)
_UNUSED_OF_STANDARD_LIBRARY = re.compile(
    r"(_pyrepl|_pydatetime|_pydecimal|_pyio|bdb|curses|dbm|doctest|ftplib|imaplib|mailbox|multiprocessing|optparse"
    r"|pdb|pickletools|poplib|pstats|pydoc|pydoc_data|smtplib|socketserver|sqlite3|tarfile|trace|unittest|xml/dom"
    r"|venv|wsgiref|xmlrpc|encodings/(cp(?!437|1252)|iso|mac|koi|euc|big5|gb|shift)\w*)(/.*|\.py)"
    r"|(argparse|cmd|fileinput|html/parser|logging/(config|handlers)|modulefinder|netrc|plistlib|ssl|symtable|timeit|wave"
    r"|email/(_header_value_parser|contentmanager|generator|headerregistry|policy)|asyncio/(windows|proactor)_\w+)\.py"
    r"|(concurrent/interpreters|ctypes/macholib|email/mime|tomllib)/.*|http/(cookiejar|cookies|server)\.py"
)
"""`urllib.request` and `http.client` stay only because Segno's imports lead there."""
_NEEDED_OF_OURS = re.compile(
    r"(?!(adapters|cli|server|device/site|device/scripts|pages/icons)/).*\.(py|html|json|npz|typ)"
)

_COMPILE = """
import pathlib, py_compile
for path in list(pathlib.Path("/app").rglob("*.py")):
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, path.with_suffix(".pyc"), path.relative_to("/app"), True, 2, mode)
    path.unlink()
"""
_PREPARE = """
import sys
sys.path[:0] = ["/app", "/libraries"]
from wasserspiele.device import prepared
prepared.prepare()
"""


def standard_library(cache: Path) -> bytes:
    with zipfile.ZipFile(node_modules(cache) / "pyodide" / "python_stdlib.zip") as whole:
        used = (
            name for name in whole.namelist() if not (_UNUSED_OF_STANDARD_LIBRARY.fullmatch(name) or name[-1] == "/")
        )
        return zipped(files_in(_compiled(cache, {name: whole.read(name) for name in used})))


def libraries(cache: Path) -> bytes:
    return zipped(files_in(_libraries(cache)))


def engines(cache: Path) -> bytes:
    return zipped(files_in(_compiled(cache, engine_files(cache))))


def our_package(cache: Path, made: Files) -> bytes:
    """`made` are further files for the package."""
    ours = {name: content for name, content in files_in(PACKAGE).items() if _NEEDED_OF_OURS.fullmatch(name)} | made
    return zipped(files_in(_compiled(cache, {f"{PACKAGE.name}/{name}": ours[name] for name in ours}, _PREPARE)))


def zipped(files: Files) -> bytes:
    """Not compressed. The same files always give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), content)
    return buffer.getvalue()


def _libraries(cache: Path) -> Path:
    files = wheel_files(cache, *WHEELS)
    for name in PLAIN_LIBRARIES:
        folder = Path(*import_module(name).__path__)
        files |= {f"{name}/{path}": content for path, content in files_in(folder).items()}
    return _compiled(cache, {name: content for name, content in files.items() if _NEEDED_OF_LIBRARIES.fullmatch(name)})


def _compiled(cache: Path, files: Files, then: str = "") -> Path:
    """A folder with these files, and `.pyc` without docstrings in place of each `.py`.

    `then` is code to run afterwards, which may import the libraries.
    """
    others = {"/libraries": _libraries(cache)} if then else {}

    def fill(folder: Path) -> None:
        write_files(folder, files)
        run_in_pyodide(cache, _COMPILE + then, {"/app": folder, **others})

    tools = (
        _COMPILE + then,
        RUNNER.read_text(),
        node_modules(cache).parent.name,
        *(each.name for each in others.values()),
    )
    key = digest([*map(str.encode, (*tools, *files)), *files.values()])
    return cached(cache / f"compiled-{key}", fill)
