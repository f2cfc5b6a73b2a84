"""The licences of what the app brings along, as one text."""

import json
from importlib.metadata import distribution
from pathlib import Path

from wasserspiele.device.site.engines import NUMPY
from wasserspiele.device.site.python import PLAIN_LIBRARIES, WHEELS
from wasserspiele.device.site.supplies import node_modules, wheel_files

_PYTHON = "Python, which is part of Pyodide, is under the Python Software Foundation License, version 2."
_NOT_SHIPPED = ("esbuild",)


def licences(cache: Path) -> bytes:
    texts = {"python": _PYTHON}
    modules = node_modules(cache)
    for name in json.loads((modules.parent / "package.json").read_bytes())["dependencies"]:
        if name not in _NOT_SHIPPED:
            about = json.loads((modules / name / "package.json").read_bytes())
            summary = f"Version {about['version']}, under the licence {about['license']}."
            texts[name] = "\n\n".join(
                [summary, *(each.read_text("utf-8") for each in (modules / name).glob("LICENSE*"))]
            )
    for name in ("wasserspiele", "fontpkg-nunito", *PLAIN_LIBRARIES):
        found = (file for file in distribution(name).files or () if file.name.startswith("LICENSE"))
        texts[name] = "\n\n".join(dict.fromkeys(file.read_text("utf-8") for file in found))
    for path, content in (wheel_files(cache, *WHEELS) | wheel_files(cache, NUMPY)).items():
        folder, _, inside = path.partition(".dist-info/licenses/")
        if inside.startswith("LICENSE"):
            texts[folder] = content.decode()
    return "\n\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text.strip()}" for name, text in texts.items()).encode()
