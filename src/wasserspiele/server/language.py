"""The viewer's language: `?lang=`, then the cookie `lang`, then the browser's own list."""

from typing import Annotated

from fastapi import Depends
from starlette.requests import HTTPConnection

from wasserspiele.locales import LANGUAGES, Words, words


def words_of(connection: HTTPConnection) -> Words:
    wishes = (connection.query_params.get("lang"), connection.cookies.get("lang"))
    accepted = _by_preference(connection.headers.get("accept-language", ""))
    return words(next((lang for lang in (*wishes, *accepted) if lang in LANGUAGES and lang), "en"))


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


async def _viewer_words(connection: HTTPConnection) -> Words:
    return words_of(connection)


ViewerWords = Annotated[Words, Depends(_viewer_words)]
