"""What a chat app shows for a link: a title, a line and a picture, as Open Graph tags. They tell nothing of a table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wasserspiele import games
from wasserspiele.locales import LANGUAGES, Words, words
from wasserspiele.pages.exchange import Request
from wasserspiele.play.view import View

PICTURE = "art/preview.png"
"""Its place in a game's folder. `python -m tools.previews` draws it."""
PICTURE_SIZE = (1200, 630)
_ICON = "pages/icons/512.png"
_ICON_SIZE = (512, 512)


@dataclass(frozen=True)
class LinkPreview:
    title: str
    line: str
    picture: str
    """A whole address."""
    size: tuple[int, int]


def preview_of_table(request: Request, view: View) -> LinkPreview:
    game = view.game
    call = _in_all_languages(lambda t: t("Come and play!") if view.status == "waiting" else t("Come and watch!"))
    line = _in_all_languages(lambda t: t("In your browser, without an account."))
    picture, size = (f"games/{game.name}/{PICTURE}", PICTURE_SIZE) if _has_picture(game.name) else (_ICON, _ICON_SIZE)
    return LinkPreview(f"{game.title}: {call}", line, f"{request.network.site}/static/{picture}", size)


def preview_of_link(request: Request) -> LinkPreview:
    """What a shared link holds stands after its `#`, where no chat app's fetch brings it."""
    title = _in_all_languages(lambda t: t("A shared game"))
    line = _in_all_languages(lambda t: t("In your browser, without an account."))
    return LinkPreview(title, line, f"{request.network.site}/static/{_ICON}", _ICON_SIZE)


def _in_all_languages(say: Callable[[Words], str]) -> str:
    """A chat app fetches a link once for all its readers, and does not tell their language."""
    return " · ".join(say(words(lang)) for lang in sorted(LANGUAGES))


@cache
def _has_picture(game: str) -> bool:
    return any(Path(folder, game, PICTURE).is_file() for folder in games.__path__)
