"""The tests of this folder that are marked `both_hosts`, once more: in the app, with its file host gone.

They are gathered here so that they share one started app. The fixtures below take the place of the server's.
"""

from importlib import import_module
from pathlib import Path

import pytest

from tests.support.app import App
from tests.support.sites import FileHost


@pytest.fixture(scope="module")
def app(browser, app_folder):
    with FileHost(app_folder) as files:
        app = App(browser, files.url)
        # Any order of a kit fetches the typesetter. One that is then refused takes the least time.
        assert app.page.request.get("/ui/kits/meeresart.pdf?paper=none").json()["error"] == "invalid_input"
    yield app
    app.page.context.close()


@pytest.fixture
def site(app):
    app.forget()
    return app


@pytest.fixture
def coached(site):
    return site


@pytest.fixture
def device(site):
    complaints = site.page.complaints
    complaints.clear()
    yield lambda url=None, tolerate=(), **options: site.device(**options)
    assert complaints == []


def gather(path):
    """A file's marked tests, and its fixtures. These run for each test, since the app is emptied in between."""
    module = import_module(f"tests.browser.{path.stem}")
    for name, value in vars(module).items():
        if any(mark.name == "both_hosts" for mark in getattr(value, "pytestmark", ())):
            yield name, value
        elif isinstance(value, type(app)) and name not in ("site", "coached", "device"):
            yield name, pytest.fixture(value.__wrapped__)


for path in sorted(Path(__file__).parent.glob("test_*.py")):
    if path.name != Path(__file__).name and "mark.both_hosts" in path.read_text(encoding="utf-8"):
        for name, value in gather(path):
            assert name not in globals(), f"Two files have something called {name}."
            globals()[name] = value
