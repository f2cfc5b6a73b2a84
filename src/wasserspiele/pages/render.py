"""Templates. Each gets `t`, `plural` and `within` for its language, `root`, which starts every URL, and `app`."""

import json
from dataclasses import dataclass
from functools import cache

from jinja2 import ChoiceLoader, Environment, FileSystemLoader, PackageLoader, StrictUndefined
from pydantic_core import to_json

from wasserspiele import games
from wasserspiele.bots.characters import CHARACTERS, character_of
from wasserspiele.bots.faces import face, portrait_of
from wasserspiele.locales import Words, catalogue

TEMPLATES = Environment(
    loader=ChoiceLoader([PackageLoader("wasserspiele.pages"), FileSystemLoader(list(games.__path__))]),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.globals |= {"CHARACTERS": CHARACTERS, "character_of": character_of, "face": face, "portrait_of": portrait_of}
TEMPLATES.filters["for_script"] = lambda data: to_json(data).decode()


@dataclass(frozen=True)
class App:
    """The host is the app inside a browser, which no other device can reach."""

    server: str
    """The address of a server to play with friends on, without a final slash. Empty if there is none."""
    address: str = ""
    """The app's own address, with a final slash. The builder does not know it."""


@dataclass(frozen=True)
class Renderer:
    t: Words
    root: str
    here: str
    """The page's own address, to which the switch of language leads back."""
    app: App | None = None

    def __call__(self, template: str, /, **context: object) -> str:
        t = self.t
        common = {"t": t, "plural": t.plural, "within": t.within, "root": self.root, "here": self.here}
        common["app"] = self.app
        return TEMPLATES.get_template(template).render(common | context, messages=_script_messages(t.lang))


@cache
def _script_messages(lang: str) -> str:
    messages = {english: forms for (_, english), forms in catalogue(lang, "browser-").items()}
    return json.dumps(messages, ensure_ascii=False, separators=(",", ":"))
