"""A real Chromium that reaches nothing but loopback. Names that end in `.test` stand for hosts in a home network."""

import shutil
from contextlib import contextmanager

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from tests.support.servers import PATIENCE

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first opens a page in half the time."""
FLAGS = [
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
    "--no-proxy-server",
    "--disable-gpu",
]

expect.set_options(timeout=PATIENCE * 500)


@contextmanager
def chromium():
    installed = program()
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(executable_path=installed, args=FLAGS)
        except Error:
            if installed:
                raise
            pytest.skip("Chromium is missing: apt-get install chromium, or playwright install chromium")
        yield browser
        browser.close()


def program():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def persistent_context(browser, profile):
    """A further browser, which keeps its data in a folder as a user's does."""
    context = browser.browser_type.launch_persistent_context(profile, executable_path=program(), args=FLAGS)
    context.set_default_timeout(PATIENCE * 500)
    return context


def new_device(browser, url, lang="en", **options):
    """A page with cookies and storage of its own. What its console complains of gathers in `page.complaints`."""
    context = browser.new_context(**{"base_url": url, "locale": lang, "reduced_motion": "reduce", **DESKTOP, **options})
    context.set_default_timeout(PATIENCE * 500)
    page = context.new_page()
    page.complaints = complaints = []
    context.on("weberror", lambda error: complaints.append(str(error.error)))
    context.on("console", lambda line: line.type in ("error", "warning") and complaints.append(line.text))
    return page


def lose_request(page, path):
    """Make the page's next request for this path fail as without a network. Unlike `page.route`, it fits both hosts."""
    script = """(path) => {
        const host = globalThis.appHost ?? globalThis;
        const fetch = host.fetch;
        host.fetch = (address, request) => {
            if (!address.endsWith(path)) return fetch(address, request);
            host.fetch = fetch;
            return Promise.reject(new TypeError("lost"));
        };
    }"""
    page.evaluate(script, path)


def barriers(page):
    """What axe finds on the page as it is now."""
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    return [(each["id"], [node["html"][:200] for node in each["nodes"]]) for each in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def small_buttons(page):
    """The visible buttons and fields under 44 px."""
    return page.evaluate("""
        [...document.querySelectorAll("button, .button, select, summary, input[type=text]")]
            .filter((each) => each.checkVisibility())
            .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map((each) => each.outerHTML.slice(0, 200))
    """)


def small_print(page):
    """The visible texts under 12 px, outside pictures."""
    return page.evaluate("""
        [...document.querySelectorAll("body *:not(svg *)")]
            .filter((each) => [...each.childNodes].some((node) => node instanceof Text && node.data.trim()))
            .filter((each) => each.checkVisibility() && parseFloat(getComputedStyle(each).fontSize) < 12)
            .map((each) => each.outerHTML.slice(0, 200))
    """)


def weight(page):
    """The bytes that the page and all that it has loaded took on the wire, uncached."""
    page.evaluate("document.fonts.ready")
    return page.evaluate("performance.getEntries().reduce((sum, each) => sum + (each.encodedBodySize ?? 0), 0)")
