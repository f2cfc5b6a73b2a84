"""Typst as WebAssembly, which `scripts/workers/typesetter.js` starts. It has no font but ours."""

import json
from collections.abc import Mapping
from itertools import accumulate
from typing import Any


class BrowserTypesetter:
    def __init__(self, typst: Any) -> None:
        """`typst` is what `startTypesetter` gives."""
        self._typst = typst
        edges = list(accumulate(typst.coverage))
        runs = zip(edges[::2], edges[1::2], strict=False)
        self._letters = {chr(code) for first, end in runs for code in range(first, end)}

    def missing_letters(self, text: str) -> set[str]:
        return set(text) - self._letters

    def pdf(self, source: str, inputs: Mapping[str, str], users_text: str) -> bytes:
        return bytes(self._typst.pdf(source, json.dumps(list(inputs.items()))).to_bytes())
