"""Firefox and WebKit, driven by Selenium. Playwright would need builds of its own for them."""

import json
import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

import pytest
from selenium import webdriver
from selenium.common import StaleElementReferenceException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.framed import SHOWN
from tests.support.servers import PATIENCE, ROOT

# Selenium is told where each program is, so it has nothing to look up. These forbid that too.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

_GECKODRIVER = ROOT / ".venv-geckodriver" / "bin"
"""Where .ci/run puts it."""
_GET_FIREFOX = "apt-get install firefox-esr, and put geckodriver on the PATH (conda-forge and Mozilla have it)"
_GET_WEBKIT = "apt-get install webkit2gtk-driver xvfb"

_DRAWN = """
    const matches = [...document.querySelectorAll(arguments[0])];
    return document.readyState === "complete" && matches.find((each) => each.getClientRects().length);
"""
_CENTRE = """
    const element = arguments[0].querySelector(".area") ?? arguments[0];
    element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
    const box = element.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
"""


class Window:
    """A browser's window. Elements are named by CSS selectors."""

    patience = PATIENCE / 2

    def __init__(self, driver):
        self.driver = driver

    def arrive(self, url):
        """Open the address as a newcomer, whose moves are shown at once."""
        self.driver.get(urljoin(url, "/static/pages/icon.svg"))
        self.driver.delete_all_cookies()
        self.driver.execute_script("localStorage.clear(); sessionStorage.clear(); localStorage.speed = 'instant'")
        self.driver.get(url)

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        """The first match that is drawn, once the page has loaded. WebKit's driver does not wait for the scripts."""
        return self.wait(lambda: self.driver.execute_script(_DRAWN, selector), selector)

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, self.patience, 0.02, [StaleElementReferenceException])
        return waiting.until(lambda _: condition(), f"Waited in vain for {what}.")

    def click(self, element):
        """By its place, since the drivers cannot click the parts of an SVG picture."""
        self.click_at(*self.driver.execute_script(_CENTRE, element))

    def click_at(self, x, y):
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def errors(self):
        """The errors of scripts since the last call, as the pages of `watched_server` note them."""
        take = "const { errors = '' } = sessionStorage; delete sessionStorage.errors; return errors"
        return self.driver.execute_script(take).splitlines()


class FramedWindow(Window):
    """The page in the app's frame. Each page has a new frame, so the driver stays in the shell and reaches in.

    It cannot hold a frame's elements from there. A selector with an index stands for each.
    """

    # Python has to start.
    patience = 2 * PATIENCE

    def all(self, selector):
        count = self._in_frame("return document.querySelectorAll(arguments[0]).length", selector)
        return [(selector, index) for index in range(count or 0)]

    def find(self, selector):
        script = (
            "return [...document.querySelectorAll(arguments[0])].findIndex((each) => each.getClientRects().length) + 1"
        )
        return selector, self.wait(lambda: self._in_frame(script, selector), selector) - 1

    def click(self, element):
        script = f"return (function () {{ {_CENTRE} }})(document.querySelectorAll(arguments[0])[arguments[1]])"
        self.click_at(*self._in_frame(script, *element))

    def ask(self, tail):
        """The answer of the shown table's route with this ending."""
        script = """const [tail, done] = arguments;
            const frame = document.querySelector("iframe:not(.going)").contentWindow;
            const address = frame.location.pathname.replace("/tables/", "/ui/tables/") + tail;
            frame.appHost.fetch(address, {}).then((answer) => answer.text()).then(done);"""
        return json.loads(self.driver.execute_async_script(script, tail))

    def start(self, game, entered):
        """Make a table as the form would, and go there.

        The start page may still be a snapshot. Python answers in order, so its replacement has begun with this answer.
        """
        make = """const [path, body, done] = arguments;
            const { shell, src } = document.querySelector("iframe:not(.going)");
            const answer = shell.ask(new URL(path, src).href, "POST", new TextEncoder().encode(body));
            const pathIn = (made) => JSON.parse(new TextDecoder().decode(made.body)).path;
            answer.then((made) => done(new URL(`.${pathIn(made)}`, src).href));"""
        table = self.driver.execute_async_script(make, f"ui/forms/{game}/tables", json.dumps(entered))
        self.find("[data-play]")
        self.driver.execute_script("document.querySelector(arguments[0]).shell.go(arguments[1])", SHOWN, table)

    def _in_frame(self, script, *arguments):
        """None while no page is shown."""
        inside = f"const document = window.document.querySelector({SHOWN!r})?.contentDocument; if (!document) return;"
        return self.driver.execute_script(inside + script, *arguments)


@contextmanager
def firefox(folder):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver") or shutil.which("geckodriver", path=_GECKODRIVER)
    if not (program and geckodriver):
        pytest.skip(f"Firefox or its driver is missing: {_GET_FIREFOX}")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.arguments.extend(["--headless", "--width=1280", "--height=900"])
    options.set_preference("network.dns.disabled", True)
    options.set_preference("ui.prefersReducedMotion", 1)
    with _window(webdriver.Firefox, webdriver.FirefoxService, geckodriver, options, folder) as window:
        yield window


@contextmanager
def webkit(folder):
    program = next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"), None)
    driver = shutil.which("WebKitWebDriver")
    if not (program and driver and shutil.which("Xvfb")):
        pytest.skip(f"WebKit, its driver or Xvfb is missing: {_GET_WEBKIT}")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(program)
    options.add_argument("--automation")
    # This asks pages for reduced motion. Without a graphics card, the rippling water alone would take a whole core.
    settings = folder / ".config" / "gtk-3.0" / "settings.ini"
    settings.parent.mkdir(parents=True)
    settings.write_text("[Settings]\ngtk-enable-animations=false\n")
    with _screen() as display:
        # Without a graphics card, drawing without the compositor is much faster.
        variables = {"DISPLAY": display, "GDK_BACKEND": "x11", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        with _window(webdriver.WebKitGTK, webdriver.WebKitGTKService, driver, options, folder, **variables) as window:
            yield window


@contextmanager
def _window(browser, service, driver, options, folder, **variables):
    with socket.socket() as dead_end, (folder / "driver.log").open("ab") as output:
        # Every request that is not for loopback goes to a proxy on this port, where nothing listens.
        dead_end.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{dead_end.getsockname()[1]}"
        options.proxy = Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})
        variables |= {"HOME": str(folder), "PATH": os.environ["PATH"]}
        with browser(options=options, service=service(driver, log_output=output, env=variables)) as opened:
            yield Window(opened)


@contextmanager
def _screen():
    """A virtual screen, as a value for `DISPLAY`. Xvfb picks a free number, and prints it once it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield ":" + process.stdout.readline().strip()
        finally:
            process.terminate()
