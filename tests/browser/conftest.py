from contextlib import ExitStack

import pytest

from tests.support.browsers import chromium, new_device
from tests.support.servers import Server
from tests.support.sites import FileHost


@pytest.fixture(scope="module")
def browser():
    # Playwright runs an event loop in this thread while it is open, which the asynchronous tests could not bear.
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """A server for all tests that neither stop it nor need the coach."""
    with Server(tmp_path_factory.mktemp("site")) as server:
        yield server


@pytest.fixture
def running():
    """Starts a test's own server. It outlives the test's pages, which would otherwise complain of losing it."""
    with ExitStack() as stack:
        yield stack.enter_context


@pytest.fixture
def device(browser, site, running):
    """Opens a page: `device(lang="de", **PHONE)`. Its console must stay clean, but for what starts with `tolerate`."""
    opened = []

    def open_page(url=None, tolerate=(), **options):
        opened.append((new_device(browser, url or site.url, **options), tolerate))
        return opened[-1][0]

    yield open_page
    for page, _ in opened:
        page.context.close()
    assert [line for page, tolerate in opened for line in page.complaints if not line.startswith(tolerate)] == []


@pytest.fixture
def files(app_folder):
    with FileHost(app_folder) as host:
        yield host


@pytest.fixture
def shell(browser, files):
    """A new device's tab for the app."""
    page = new_device(browser, files.url)
    yield page
    page.context.close()
