"""How an error is told: to a script as `{"error": code, "message": text}`, and to a person as a page."""

from collections.abc import Mapping

from wasserspiele.core.errors import IllegalAction, Refusal, WordedError
from wasserspiele.core.extras import MissingLibrary
from wasserspiele.core.state import Json
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Response, as_html
from wasserspiele.pages.render import Renderer
from wasserspiele.play.refusals import Conflict, Forbidden, Missing, NotNow, Refused, Throttled, Unknown

STATUSES: dict[type[Refusal], int] = {
    Unknown: 401,
    Forbidden: 403,
    Missing: 404,
    Conflict: 409,
    Throttled: 429,
    NotNow: 503,
}
"""Every other error has 422."""


def describe(error: WordedError, t: Words, statuses: Mapping[type[Refusal], int] = STATUSES) -> tuple[int, Json]:
    """An error's status and body."""
    message = error.worded(t)
    if isinstance(error, Refused):
        return statuses.get(type(error.refusal), 422), {"error": error.code, "message": message}
    if isinstance(error, MissingLibrary):
        return 501, {"error": "missing_library", "message": message}
    if isinstance(error, IllegalAction):
        return 422, {"error": "illegal_action", "message": message, "reason": error.code}
    return 422, {"error": "invalid_input", "message": message}


def error_page(render: Renderer, status: int, message: str) -> Response:
    """What someone sees whose link leads nowhere, or to a refusal."""
    return as_html(render("error.html", code=status, message=message), status)
