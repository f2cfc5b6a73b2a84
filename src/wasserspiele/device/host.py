"""The pages and their tables on one device. Each tab of the app has such a host, and all share one storage."""

import logging
import re
from collections.abc import Callable, Mapping
from typing import Protocol
from urllib.parse import parse_qsl, unquote, urlsplit

from wasserspiele.core.errors import WordedError
from wasserspiele.device.keeper import DeviceKeeper
from wasserspiele.device.storage import Storage
from wasserspiele.device.thinking import DeviceThinker, SecondWorker
from wasserspiele.device.watching import DeviceWatchers
from wasserspiele.locales import Words
from wasserspiele.pages.errors import describe, error_page
from wasserspiele.pages.exchange import Answer, Request, Response, as_json, typed_json
from wasserspiele.pages.gestures import Messenger
from wasserspiele.pages.language import choose_words
from wasserspiele.pages.render import App
from wasserspiele.pages.routes import ROUTES
from wasserspiele.play.limits import Limits
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Sources
from wasserspiele.play.tables import Tables
from wasserspiele.play.visitors import Visitor, hashed

logger = logging.getLogger(__name__)

THIS_DEVICE = Visitor(hashed("this device"))
"""The app's one visitor. Stored tables name it."""

_PATTERNS = [(re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>[^/]+)", re.escape(each.path))), each) for each in ROUTES]
_LIVE = re.compile(r"/ui/tables/([^/]+)/live")


class Tab(Protocol):
    """What the browser's tab does for its host."""

    def tell_page(self, news: str | None) -> None:
        """Pass a message to the page that listens. None says that its table is gone."""

    def tell_tabs(self, table_id: str) -> None:
        """Have the hosts of the other tabs call `changed_elsewhere`."""


class _NoNetwork:
    """No other device can reach the app."""

    site = ""
    is_own_computer = False
    own_devices = ()
    can_close_home = False

    @property
    def home_sites(self) -> list[str]:
        return []

    def switch_home(self, *, opened: bool) -> None:
        raise Refused(Missing.NOT_FOUND)


class DeviceHost:
    """Addresses are without the `root`. A language is a list of them, as in the header `Accept-Language`."""

    def __init__(
        self, storage: Storage, tab: Tab, second_worker: SecondWorker, root: str, app: App, sources: Sources
    ) -> None:
        self._tab = tab
        self._root = root
        self._app = app
        self._watchers = DeviceWatchers(THIS_DEVICE.device, tab.tell_tabs)
        self._thinker = DeviceThinker(second_worker, lambda *sent: self.tables.send(*sent))
        self.tables: Tables = Tables(DeviceKeeper(storage), self._watchers, self._thinker, Limits(), sources)

    async def answer(self, method: str, address: str, body: bytes, language: str, *, as_page: bool) -> Response:
        """An error is told as a page if one is wanted, and otherwise as JSON."""
        params, answer = _match(method, urlsplit(address).path)
        request = self._request(address, params, body, language)
        try:
            if answer is None:
                raise Refused(Missing.NOT_FOUND)
            return await answer(request)
        except WordedError as error:
            status, told = describe(error, request.t)
        except Exception:
            logger.exception("No answer to %s %s", method, address)
            status, told = 500, {"error": "fault", "message": _fault(request.t)}
        return error_page(request.render, status, told["message"]) if as_page else as_json(told, status)

    def listen(self, address: str, language: str) -> Callable[[], None]:
        """Send the page the news of a table, as a server's socket would, until the function returned is called."""
        live = _LIVE.fullmatch(address)
        assert live, "pages listen only to tables"
        request = self._request(address, {"id": unquote(live[1])}, b"", language)
        messenger = Messenger(request)

        async def speak() -> None:
            try:
                view = await request.view()
                self._tab.tell_page(typed_json(await messenger.news(view, [])).decode())
                # A bot's turn may be left from a closed tab, or from a time when its move could not be stored.
                self._thinker.take_turn(await self.tables.keeper.table(view.id))
            except Refused as refused:
                if refused.refusal is Missing.NO_TABLE:
                    self._tab.tell_page(None)

        return self._watchers.watch(request.table_id, speak)

    def changed_elsewhere(self, table_id: str) -> None:
        self._watchers.wake(table_id)

    def _request(self, address: str, params: Mapping[str, str], body: bytes, language: str) -> Request:
        parts = urlsplit(address)
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        t = choose_words(query.get("lang"), None, language)
        return Request(
            parts.path, params, query, body, THIS_DEVICE, t, self._root, self.tables, _NoNetwork(), self._app
        )


def _match(method: str, path: str) -> tuple[dict[str, str], Answer | None]:
    for pattern, route in _PATTERNS:
        if route.method == method and (found := pattern.fullmatch(unquote(path))):
            return found.groupdict(), route.answer
    return {}, None


def _fault(t: Words) -> str:
    return t("Something went wrong in the app. Your games are safe.")
