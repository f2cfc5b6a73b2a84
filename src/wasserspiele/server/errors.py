"""The refusals that only a server has, and every error as a JSON response."""

import json

from starlette.requests import HTTPConnection
from starlette.responses import Response

from wasserspiele.core.errors import Refusal, WordedError
from wasserspiele.core.extras import MissingLibrary
from wasserspiele.core.state import Json
from wasserspiele.locales import N_, Words
from wasserspiele.pages import errors
from wasserspiele.server.connections import words_of


class Barred(Refusal):
    CROSS_SITE = N_("A page of another site cannot do this.")
    UNKNOWN_HOST = N_("This server does not answer to the name {host}. Its owner can add it to WASSERSPIELE_HOSTS.")
    NOT_LOCAL = N_("This works only on the computer that runs wasserspiele.")


class Oversized(Refusal):
    BODY_TOO_LARGE = N_("The request is larger than the limit of {limit} bytes.")


class WrongMethod(Refusal):
    METHOD_NOT_ALLOWED = N_("This address does not take this kind of request.")


class Unreachable(Refusal):
    NO_NETWORK = N_("This computer is in no home network. Connect it to the Wi-Fi, then try again.")
    CANNOT_LISTEN = N_("Port {port} cannot be opened to the home network: {detail}")


_STATUSES = errors.STATUSES | {Barred: 403, WrongMethod: 405, Oversized: 413, Unreachable: 503}
_HEADERS = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}, 503: {"Retry-After": "2"}}


def describe(error: WordedError, t: Words) -> tuple[int, Json]:
    if isinstance(error, MissingLibrary):
        error.log_once()
    return errors.describe(error, t, _STATUSES)


def error_response(connection: HTTPConnection, error: WordedError, **more: object) -> Response:
    status, body = describe(error, words_of(connection))
    return Response(json.dumps(body | more), status, _HEADERS.get(status), "application/json")
