"""What a phone needs to put the server's pages on its home screen."""

import re
from io import BytesIO
from urllib.parse import urljoin

import pytest
from PIL import Image, ImageChops, ImageStat

from tools.icons import PAGES, icons


@pytest.mark.parametrize(("lang", "word"), [("de", "Brettspiele"), ("en", "Board games")])
def test_a_page_leads_to_a_manifest_in_its_language_whose_icons_have_the_stated_sizes(http, lang, word):
    links = dict(re.findall(r'<link rel="([\w-]+)" href="(.*?)"', http.get(f"/?lang={lang}").text))
    manifest = http.get(links["manifest"]).json()
    assert word in manifest["description"]
    for icon in [*manifest["icons"], {"src": links["apple-touch-icon"], "sizes": "180x180"}]:
        picture = Image.open(BytesIO(http.get(urljoin(links["manifest"], icon["src"])).content))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


def test_the_manifest_leads_nowhere_above_the_folder_that_it_lies_in(http):
    manifest = http.get("/manifest-en.json").json()
    for address in (manifest["start_url"], manifest["scope"], *(icon["src"] for icon in manifest["icons"])):
        assert urljoin("/games/manifest-en.json", address).startswith("/games/")
    assert http.get("/manifest-xx.json").status_code == 404


def test_the_theme_colours_are_those_of_the_pages(http):
    light, dark = re.findall(r"--page: (#\w+)", http.get("/static/pages/styles/base.css").text)
    assert re.findall(r'"theme-color" content="(.*?)"', http.get("/").text) == [light, dark]
    assert http.get("/manifest-en.json").json()["theme_color"] == light


def test_the_stored_icons_show_the_present_drawing():
    for name, drawn in icons().items():
        difference = ImageChops.difference(drawn, Image.open(PAGES / "icons" / name))
        assert max(ImageStat.Stat(difference).mean) < 0.1, "Run `python -m tools.icons`."
