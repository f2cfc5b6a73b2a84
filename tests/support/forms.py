"""The new-game form in a browser."""

import json

from playwright.sync_api import expect


def open_form(page, game, start=None):
    """With all its parts unfolded. With `start`, as the editor opens it."""
    if start is not None:
        page.add_init_script(f"sessionStorage.setItem('start', {json.dumps(json.dumps(start))})")
    page.goto(f"games/{game}" + "?start=1" * (start is not None))
    return unfold(page)


def unfold(page):
    expect(page.locator("#begin")).to_be_visible()
    page.locator(".fold").evaluate_all("(all) => all.forEach((fold) => (fold.open = true))")
    return page


def record_at(page):
    """The record of the table that the page is going to."""
    page.wait_for_url("**/tables/*", wait_until="commit")
    return page.request.get(page.url.replace("/tables/", "/ui/tables/") + "/record").json()
