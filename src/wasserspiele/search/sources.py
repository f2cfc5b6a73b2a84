"""Which source files go into a file's compiled code."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
_IMPORT = re.compile(rb"^ *from wasserspiele\.([\w.]+) import (\([^)]*\)|.*)", re.MULTILINE)


def sources(path: Path, package: Path = _PACKAGE) -> dict[Path, bytes]:
    """The text of a file, and of all the package's modules that it reaches through `from` imports."""
    texts: dict[Path, bytes] = {}
    waiting = [path]
    while waiting:
        file = waiting.pop()
        if file not in texts and file.is_file():
            texts[file] = file.read_bytes()
            for module, names in _IMPORT.findall(texts[file]):
                place = package.joinpath(*module.decode().split("."))
                for each in place, *(place / name.decode() for name in re.findall(rb"\w+", names)):
                    waiting += [each.with_suffix(".py"), each / "__init__.py"]
    return texts


@cache
def sources_digest(path: Path, package: Path = _PACKAGE) -> str:
    return sha256(b"".join(sorted(sources(path, package).values()))).hexdigest()[:12]
