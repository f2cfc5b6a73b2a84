"""Between the host and the JavaScript of its worker. Only Pyodide can import this."""

import gc
from collections.abc import Awaitable
from typing import Any

from pydantic_core import to_json
from pyodide.ffi import JsException, create_once_callable, to_js

from wasserspiele.core.errors import Refusal
from wasserspiele.device.host import DeviceHost
from wasserspiele.device.storage import NotStored, Texts
from wasserspiele.locales import N_
from wasserspiele.pages.render import App
from wasserspiele.play.refusals import Refused
from wasserspiele.play.services import Sources


class Unfinished(Refusal):
    JOB_FAILED = N_("This device could not finish that. Please try again.")
    NO_TYPESETTER = N_("For its first PDF the app has to download 11 MB. Connect to the internet, then try again.")


class Bridge:
    """`browser` is the object that `scripts/workers/pages.js` describes as `Browser`."""

    def __init__(self, browser: Any, root: str, server: str, address: str) -> None:
        app = App(server, address)
        self._host = DeviceHost(_Storage(browser.storage), _Tab(browser), _SecondWorker(browser), root, app, Sources())
        # What was imported stays for good, and need not be looked through by each collection.
        gc.freeze()
        gc.enable()

    async def answer(self, method: str, address: str, body: Any, language: str, as_page: bool) -> Any:
        response = await self._host.answer(method, address, body.to_bytes(), language, as_page=as_page)
        headers = [["Content-Type", response.media_type], *response.headers.items()]
        return to_js([response.status, headers, response.body])

    def listen(self, address: str, language: str) -> Any:
        return create_once_callable(self._host.listen(address, language))

    def changed_elsewhere(self, table_id: str) -> None:
        self._host.changed_elsewhere(table_id)


class _Storage:
    def __init__(self, storage: Any) -> None:
        self._storage = storage

    async def get(self, key: str) -> str | None:
        text: str | None = await _stored(self._storage.get(key))
        return text

    async def between(self, first: str, last: str, limit: int | None = None) -> list[tuple[str, str]]:
        keys, texts = (await _stored(self._storage.between(first, last, limit))).to_py()
        return list(zip(keys, texts, strict=True))

    async def commit(self, expected: Texts, written: Texts) -> bool:
        return bool(await _stored(self._storage.commit(to_json([expected, written]).decode())))


async def _stored(promise: Awaitable[Any]) -> Any:
    try:
        return await promise
    except JsException as error:
        is_full = error.name == "QuotaExceededError"
        raise Refused(NotStored.STORAGE_FULL if is_full else NotStored.STORAGE_REFUSED) from None


class _Tab:
    def __init__(self, browser: Any) -> None:
        self.tell_page = browser.tellPage
        self.tell_tabs = browser.tellTabs


class _SecondWorker:
    def __init__(self, browser: Any) -> None:
        self._browser = browser

    async def run(self, job: bytes, kind: str, deadline: float) -> bytes:
        try:
            answer: bytes = (await self._browser.runJob(to_js(job), kind, deadline)).to_bytes()
        except JsException as error:
            raise Refused(Unfinished.NO_TYPESETTER if error.name == "NoTypesetter" else Unfinished.JOB_FAILED) from None
        return answer
