"""Templates. Each gets `t`, `plural` and `within` for the viewer's language, and `root`, which starts every URL."""

import json
from functools import cache
from urllib.parse import urlencode

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse

from wasserspiele.locales import catalogue
from wasserspiele.server.language import words_of

_TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader("wasserspiele.pages"), PackageLoader("wasserspiele.games", "")]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def root_of(connection: HTTPConnection) -> str:
    return str(connection.scope.get("root_path", ""))


def fragment(connection: HTTPConnection, template: str, /, **context: object) -> str:
    t = words_of(connection)
    common = {"t": t, "plural": t.plural, "within": t.within, "root": root_of(connection)}
    return _TEMPLATES.get_template(template).render(common | context)


def page(request: Request, template: str, /, status: int = 200, **context: object) -> HTMLResponse:
    """A template that extends `base.html`."""
    query = urlencode([(key, value) for key, value in request.query_params.multi_items() if key != "lang"])
    here = request.url.path.removeprefix(root_of(request)) + (f"?{query}" if query else "")
    messages = _script_messages(words_of(request).lang)
    return HTMLResponse(fragment(request, template, here=here, messages=messages, **context), status)


@cache
def _script_messages(lang: str) -> str:
    messages = {english: forms for (_, english), forms in catalogue(lang, "browser-").items()}
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
