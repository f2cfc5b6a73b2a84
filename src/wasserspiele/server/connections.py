"""What a route or a socket learns from its connection."""

from typing import cast

from starlette.requests import HTTPConnection

from wasserspiele.locales import Words
from wasserspiele.pages.language import choose_words
from wasserspiele.play.visitors import Visitor
from wasserspiele.server.hosting import Host


def host_of(connection: HTTPConnection) -> Host:
    return cast("Host", connection.app.state.host)


def visitor_of(connection: HTTPConnection) -> Visitor:
    """Known by the cookie or, under `/api` only, by the bearer token."""
    return cast("Visitor", connection.state.visitor)


def words_of(connection: HTTPConnection) -> Words:
    accepted = connection.headers.get("accept-language", "")
    return choose_words(connection.query_params.get("lang"), connection.cookies.get("lang"), accepted)
