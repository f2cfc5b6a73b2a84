import json

import pytest
from playwright.sync_api import expect

from tests.support.browsers import PHONE
from tests.support.playing import Table
from tests.support.servers import ROOT

OLDEST = json.loads((ROOT / "package.json").read_text(encoding="utf-8"))["oldestBrowsers"]


def lacking(feature):
    return f"const real = CSS.supports; CSS.supports = (...all) => !all.join().includes({feature!r}) && real(...all)"


@pytest.mark.parametrize(
    ("lang", "words", "ageing"),
    [("en", "too old", lacking(":has")), ("de", "zu alt", lacking("dvh")), ("en", "too old", "delete window.CSS")],
    ids=["without :has", "without dvh", "without CSS.supports"],
)
def test_an_old_browser_that_runs_no_module_is_told_which_ones_will_do(site, device, lang, words, ageing):
    page = device(lang=lang, **PHONE)
    page.add_init_script(ageing)
    page.route(
        lambda url: url.endswith(".js") and "old-browser" not in url,
        lambda route: route.fulfill(content_type="text/javascript", body=""),
    )
    for url in ("/", Table(site, "meeresart", ["human"]).url):
        page.goto(url)
        message = page.get_by_role("alert").filter(has_text=words)
        expect(message).to_be_in_viewport(ratio=1)
    for name in ("Safari", "Chrome", "Firefox"):
        expect(message).to_contain_text(f"{name} {OLDEST[name.lower()]}")


def test_a_new_browser_is_told_nothing(device):
    page = device()
    page.goto("/")
    expect(page.locator("#old-browser")).to_have_attribute("hidden", "")
