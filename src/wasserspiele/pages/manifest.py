"""The web app manifest, which tells a phone how to put the games on its home screen."""

from wasserspiele.core.state import Json
from wasserspiele.games import GAMES
from wasserspiele.locales import LANGUAGES, Words, words
from wasserspiele.pages.exchange import Request, Response, as_json, route
from wasserspiele.play.refusals import Missing, Refused

_PAGE_COLOUR = "#f5f0e3"
_ICONS = [("192.png", 192, "any"), ("512.png", 512, "any"), ("maskable.png", 512, "maskable")]
"""`python -m tools.icons` draws them."""


def manifest(t: Words) -> Json:
    """Its addresses are relative. They fit any root, as long as the manifest lies beside the start page."""
    return {
        "name": "wasserspiele",
        "short_name": "wasserspiele",
        "description": t("Board games for the whole family: {games}", games=t.join(g.title for g in GAMES.values())),
        "lang": t.lang,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": _PAGE_COLOUR,
        "background_color": _PAGE_COLOUR,
        "categories": ["games", "kids"],
        "icons": [
            {"src": f"static/pages/icons/{name}", "sizes": f"{side}x{side}", "type": "image/png", "purpose": purpose}
            for name, side, purpose in _ICONS
        ],
    }


@route("GET", "/manifest-{lang}.json")
async def manifest_file(request: Request) -> Response:
    """The language is in the address, because browsers fetch a manifest without cookies."""
    if request.params["lang"] not in LANGUAGES:
        raise Refused(Missing.NOT_FOUND)
    return as_json(manifest(words(request.params["lang"])))
