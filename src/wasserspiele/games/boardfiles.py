"""Files of any game's editor, for callers that do not know to which game a file belongs."""

from wasserspiele.contracts.editor import Editor
from wasserspiele.core.files import read_json
from wasserspiele.core.lenient import folded
from wasserspiele.core.state import Json
from wasserspiele.games import GAMES


def clean(data: bytes) -> Json:
    """A board or a set-up that is fit to play, as strict JSON. The editor with the strongest claim reads it."""
    editors = _editors()
    content = read_json(data, max(editor.max_bytes for editor in editors))
    keys = {folded(key): value for key, value in content.items()} if isinstance(content, dict) else {}
    return max(editors, key=lambda editor: editor.claim(keys)).clean(data)


def shipped(name: str) -> Json | None:
    """The board that some game ships under this name."""
    return next((boards[name] for editor in _editors() if name in (boards := editor.shipped())), None)


def _editors() -> list[Editor]:
    return [game.editor for game in GAMES.values() if game.has("editor")]
