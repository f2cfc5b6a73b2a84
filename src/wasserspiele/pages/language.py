"""The viewer's language, and the switch for it."""

import re

from wasserspiele.locales import LANGUAGES, Words, words
from wasserspiele.pages.exchange import Request, Response, route
from wasserspiele.play.refusals import Missing, Refused

_YEAR = 365 * 24 * 60 * 60
_OWN_PATH = re.compile(r"/(?![/\\])[!-~]*")
"""Browsers take `//` and `/\\` for the start of another site's address."""


def choose_words(in_address: str | None, in_cookie: str | None, accepted: str) -> Words:
    """`?lang=` counts first, then the cookie `lang`, then the browser's `Accept-Language`."""
    wanted = (in_address, in_cookie, *_by_preference(accepted))
    return words(next((lang for lang in wanted if lang and lang in LANGUAGES), "en"))


@route("GET", "/ui/language/{lang}")
async def switch_language(request: Request) -> Response:
    lang, back = request.params["lang"], request.query.get("back", "/")
    if lang not in LANGUAGES:
        raise Refused(Missing.NOT_FOUND)
    headers = {
        "Location": request.root + (back if _OWN_PATH.fullmatch(back) else "/"),
        "Set-Cookie": f"lang={lang}; Max-Age={_YEAR}; Path={request.root or '/'}; SameSite=Lax",
    }
    return Response(b"", "text/plain", 303, headers)


def _by_preference(header: str) -> list[str]:
    """
    >>> _by_preference("fr;q=0.5, de-CH, en;q=0")
    ['de', 'fr']
    """
    weighted = []
    for entry in header.lower().replace(" ", "").split(",")[:20]:
        tag, _, weight = entry.partition(";q=")
        try:
            weighted.append((float(weight or 1), tag.partition("-")[0]))
        except ValueError:
            continue
    return [lang for weight, lang in sorted(weighted, key=lambda each: -each[0]) if weight > 0]
