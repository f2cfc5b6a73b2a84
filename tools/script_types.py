"""Write the JSDoc types of all that crosses between the pages' Python and their scripts.

Run `python -m tools.script_types` after changing one of these types. A test fails while the file is out of date.
"""

import json
from collections import abc
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import BaseModel

from wasserspiele.contracts.editor import BoardPreview, Findings, Opened
from wasserspiele.contracts.presenter import Sound
from wasserspiele.drawing.svg import Point, Scene
from wasserspiele.pages import (
    analysis,
    coach,
    exchange,
    form_input,
    gestures,
    kits,
    new_game,
    puzzles,
    records,
    table,
    teaching,
)
from wasserspiele.pages.shared import opening
from wasserspiele.play.commands import PageCommand
from wasserspiele.puzzles.judging import Help

FILE = Path(__file__).resolve().parents[1] / "src" / "wasserspiele" / "pages" / "scripts" / "types.js"

CLASSES = (
    table.TableOpening,
    gestures.News,
    teaching.LessonOpening,
    puzzles.PuzzleOpening,
    puzzles.PuzzleMove,
    puzzles.JudgedMove,
    puzzles.HelpRequest,
    Help,
    records.OpenedRecord,
    records.RecordAt,
    opening.OpenedLink,
    analysis.Tried,
    analysis.Outlook,
    coach.Hint,
    coach.ShownMistake,
    form_input.FormInput,
    new_game.FormState,
    new_game.Ladder,
    kits.PageCount,
    kits.CodesTarget,
    exchange.Destination,
    BoardPreview,
    Findings,
    Opened,
)
"""The classes that these refer to are written too."""
ALIASES = {"Command": PageCommand, "Point": Point, "Scene": Scene, "Sound": Sound}

_SIMPLE = {Any: "any", NoneType: "null", bool: "boolean", int: "number", float: "number"}


def spelled(kind: Any, classes: dict[str, type]) -> str:
    """A Python type in JSDoc. The classes that it names are added to `classes`."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    if origin is Annotated:
        return spelled(arguments[0], classes)
    inner = [spelled(each, classes) for each in arguments if each is not ...]
    if origin in (Union, UnionType):
        return " | ".join(inner)
    if origin in (dict, abc.Mapping):
        return f"Record<{inner[0]}, {inner[1]}>"
    if origin is tuple and ... not in arguments:
        return f"[{', '.join(inner)}]"
    if origin in (list, tuple, abc.Sequence):
        return f"({inner[0]})[]" if " | " in inner[0] else f"{inner[0]}[]"
    if kind in _SIMPLE:
        return _SIMPLE[kind]
    if issubclass(kind, str):
        return "string"
    if classes.setdefault(kind.__name__, kind) is not kind:
        raise TypeError(f"two classes are called {kind.__name__}")
    return str(kind.__name__)


def typedef(kind: type, classes: dict[str, type]) -> str:
    """Scripts receive dataclasses, with every field. They send models, and may leave out what has a default."""
    if issubclass(kind, BaseModel):
        fields = [
            (name if field.is_required() or name == "verb" else f"[{name}]", field.annotation)
            for name, field in kind.model_fields.items()
        ]
    else:
        fields = list(get_type_hints(kind).items())
    properties = "".join(f" * @property {{{spelled(hint, classes)}}} {name}\n" for name, hint in fields)
    return f"/**\n * @typedef {{object}} {kind.__name__} see `{kind.__module__}`\n{properties} */\n"


def text() -> str:
    classes: dict[str, type] = {kind.__name__: kind for kind in CLASSES}
    parts = ["// Written by `python -m tools.script_types`. The Python classes say what each part means.\n"]
    parts += [f"/** @typedef {{{spelled(kind, classes)}}} {name} */\n" for name, kind in ALIASES.items()]
    written: dict[str, str] = {}
    while waiting := classes.keys() - written.keys():
        written |= {name: typedef(classes[name], classes) for name in waiting}
    return "\n".join([*parts, *(written[name] for name in sorted(written)), "export {};\n"])


if __name__ == "__main__":
    FILE.write_text(text(), encoding="utf-8", newline="\n")
