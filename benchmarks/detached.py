"""A Chromium that Playwright can let go of. While it is attached, a tab keeps a copy of all that it has fetched."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import BrowserContext, Playwright, sync_playwright

from tests.support.browsers import FLAGS, program
from tests.support.servers import wait_for


class Detachable:
    """Stands in for a `Browser` with one context. Its pages live on after `detach()`."""

    def __init__(self, playwright: Playwright, process: psutil.Process, port: str) -> None:
        self.process = process
        self._browser = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}")

    def new_context(self, **_: Any) -> BrowserContext:
        return self._browser.contexts[0]

    def detach(self) -> None:
        self._browser.close()


@contextmanager
def detachable_chromium() -> Iterator[Detachable]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, sync_playwright() as playwright:
        command = [program() or playwright.chromium.executable_path, *FLAGS, "--headless", "--no-sandbox"]
        command += ["--remote-debugging-port=0", f"--user-data-dir={profile}"]
        process = psutil.Popen(command, stderr=subprocess.DEVNULL, start_new_session=True)
        try:
            told = Path(profile, "DevToolsActivePort")
            port, _ = wait_for(lambda: told.exists() and told.read_text().split(), "Chromium to start")
            yield Detachable(playwright, process, port)
        finally:
            for each in [*process.children(recursive=True), process]:
                with suppress(psutil.NoSuchProcess):
                    each.kill()
