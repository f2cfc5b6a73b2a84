"""Every error as `{"error": code, "message": text}`, in the viewer's language."""

import json
from collections.abc import Awaitable, Callable

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from wasserspiele.core.errors import IllegalAction, InvalidInput, Refusal, WordedError, quote
from wasserspiele.core.state import Json
from wasserspiele.locales import N_, Phrase, Words
from wasserspiele.play.refusals import Conflict, Excess, Forbidden, Missing, NotNow, Refused, Throttled, Unknown
from wasserspiele.server.language import words_of
from wasserspiele.server.store.store import Unavailable
from wasserspiele.server.views import view

ErrorPage = Callable[[Request, int, str], Awaitable[Response]]
"""Shows a status and its message to a person who followed a link."""


class Barred(Refusal):
    CROSS_SITE = N_("A page of another site cannot do this.")
    UNKNOWN_HOST = N_("This server does not answer to the name {host}. Its owner can add it to WASSERSPIELE_HOSTS.")
    NOT_LOCAL = N_("This works only on the computer that runs wasserspiele.")


class Oversized(Refusal):
    BODY_TOO_LARGE = N_("The request is larger than the limit of {limit} bytes.")


class Malformed(Refusal):
    TOO_DEEP = N_("The JSON is nested deeper than the limit of {limit} levels.")
    BAD_JSON = N_("The request is not JSON: {detail}")
    BODY_TOO_SLOW = N_("The request did not arrive within the limit of {limit} seconds.")


class NoRoute(Refusal):
    NOT_FOUND = N_("There is nothing at this address.")


class WrongMethod(Refusal):
    METHOD_NOT_ALLOWED = N_("This address does not take this kind of request.")


class Unreachable(Refusal):
    NO_NETWORK = N_("This computer is in no home network. Connect it to the Wi-Fi, then try again.")
    CANNOT_LISTEN = N_("Port {port} cannot be opened to the home network: {detail}")


_STATUS: dict[type[Refusal], int] = {
    Unknown: 401,
    Forbidden: 403,
    Barred: 403,
    Missing: 404,
    NoRoute: 404,
    WrongMethod: 405,
    Conflict: 409,
    Oversized: 413,
    Excess: 422,
    Malformed: 422,
    Throttled: 429,
    NotNow: 503,
    Unreachable: 503,
}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}, 503: {"Retry-After": "2"}}


def describe(error: WordedError, t: Words) -> tuple[int, Json]:
    """An error's status and body."""
    status, body = 422, {"error": "invalid_input", "message": error.worded(t)}
    if isinstance(error, IllegalAction):
        body |= {"error": "illegal_action", "reason": error.code}
    elif isinstance(error, Unavailable):
        status, body["error"] = 503, "unavailable"
    elif isinstance(error, Refused):
        status, body["error"] = _STATUS.get(type(error.refusal), 422), error.code
        if error.table:
            return status, {**body, "view": view(error.table).model_dump()}
    return status, body


def error_response(connection: HTTPConnection, error: WordedError) -> Response:
    status, body = describe(error, words_of(connection))
    return Response(json.dumps(body), status, _HEADERS.get(status), "application/json")


def handle_errors(app: FastAPI, page: ErrorPage) -> None:
    async def worded(request: Request, error: WordedError) -> Response:
        by_link = request.scope.get("method") == "GET" and "text/html" in request.headers.get("accept", "")
        if by_link and not request.state.api:
            status, body = describe(error, words_of(request))
            return await page(request, status, body["message"])
        return error_response(request, error)

    async def invalid(request: Request, error: RequestValidationError) -> Response:
        fault = error.errors()[0]
        key = ".".join(quote(part).strip("'") for part in fault["loc"][1:])
        if isinstance(inner := fault.get("ctx", {}).get("error"), InvalidInput):
            return await worded(request, inner.under(key))
        if fault["type"] == "json_invalid":
            return await worded(request, Refused(Malformed.BAD_JSON, detail=fault["ctx"]["error"]))
        missing = fault["type"] == "missing"
        cause = Phrase("is missing") if missing else Phrase("cannot be {value}", value=quote(fault.get("input")))
        return await worded(request, InvalidInput(key or fault["loc"][0], cause))

    async def plain(request: Request, error: HTTPException) -> Response:
        if error.status_code in (404, 405):
            refusal = NoRoute.NOT_FOUND if error.status_code == 404 else WrongMethod.METHOD_NOT_ALLOWED
            response = await worded(request, Refused(refusal))
            response.headers.update(error.headers or {})
            return response
        body = json.dumps({"error": "bad_request", "message": error.detail})
        return Response(body, error.status_code, error.headers, "application/json")

    app.exception_handler(WordedError)(worded)
    app.exception_handler(RequestValidationError)(invalid)
    app.exception_handler(HTTPException)(plain)
