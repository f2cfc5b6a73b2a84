"""Work that the builder does once, so that the app need not do it at each start."""

import pickle
from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from wasserspiele.games import GAMES
from wasserspiele.locales import LANGUAGES, words
from wasserspiele.pages import start
from wasserspiele.pages.render import TEMPLATES

_FOLDER = Path(__file__).with_name("compiled")
_SHOWCASES = _FOLDER / "showcases.pickle"


def prepare() -> None:
    """Compile the templates, and draw the start page's pictures. Compiled code fits only the Python that made it."""
    _FOLDER.mkdir()
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(_FOLDER))
    for name in TEMPLATES.list_templates(extensions=["html"]):
        TEMPLATES.get_template(name)
    for game in GAMES.values():
        for lang in LANGUAGES:
            start.showcase(game, words(lang))
    _SHOWCASES.write_bytes(pickle.dumps(start.SHOWCASES))


def use() -> None:
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(_FOLDER))
    start.SHOWCASES.update(pickle.loads(_SHOWCASES.read_bytes()))
