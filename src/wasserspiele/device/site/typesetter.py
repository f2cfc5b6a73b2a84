"""The app's typesetter: Typst as WebAssembly and our font in one file, which is fetched for the first PDF."""

import gzip
from dataclasses import dataclass
from pathlib import Path

from wasserspiele.core.state import Json
from wasserspiele.device.site.supplies import cached, digest, node_modules
from wasserspiele.kit.fonts import font_files


@dataclass(frozen=True)
class PackedTypesetter:
    name: str
    """It follows from the content, so browsers keep the file through updates of the app that do not change it."""
    content: bytes
    parts: list[int]
    """The lengths of the compiler and of each font, once the file is unpacked."""
    bindings: bytes
    """The script through which JavaScript calls the compiler. It is small, and comes with the app."""

    @property
    def listing(self) -> Json:
        return {"name": self.name, "bytes": len(self.content), "parts": self.parts}


def packed_typesetter(cache: Path) -> PackedTypesetter:
    package = node_modules(cache) / "@myriaddreamin" / "typst-ts-web-compiler" / "pkg"
    parts = [path.read_bytes() for path in (package / "typst_ts_web_compiler_bg.wasm", *font_files())]
    name = f"typesetter-{digest(parts)}"
    # Some file hosts compress nothing, and some refuse a file of 30 MB. Under the ending .gz, others would unpack it.
    folder = cached(cache / name, lambda new: (new / "packed").write_bytes(gzip.compress(b"".join(parts), mtime=0)))
    bindings = (package / "typst_ts_web_compiler.mjs").read_bytes()
    return PackedTypesetter(f"{name}.bin", (folder / "packed").read_bytes(), list(map(len, parts)), bindings)
