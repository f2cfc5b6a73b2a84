"""Exporting the logbook as a table, and deleting games from it."""

import csv
import io

from wasserspiele.games import GAMES
from wasserspiele.locales import Words
from wasserspiele.pages.exchange import Request, Response, as_json, route
from wasserspiele.pages.logbook.cards import card_of
from wasserspiele.pages.pars import Pars
from wasserspiele.play.logbook.finished import Listing
from wasserspiele.play.services import Queue

_LINES_AT_ONCE = 1000
_DELETED_AT_ONCE = 200


@route("GET", "/ui/logbook/table")
async def as_table(request: Request) -> Response:
    """Some lines of a CSV file, and the place after which the next ones start."""
    after = request.query.get("after", "")
    listings = await request.logbook.listings(_LINES_AT_ONCE, after)
    lines = await request.work(Queue.PAGES, _lines, listings, not after, request.t)
    return as_json({"lines": lines, "after": max(listings) if len(listings) == _LINES_AT_ONCE else ""})


@route("POST", "/ui/logbook/games/{key}/delete")
async def delete_one(request: Request) -> Response:
    logbook = request.logbook
    await logbook.delete_tables(await logbook.forget([request.params["key"]]))
    return as_json({})


@route("POST", "/ui/logbook/delete")
async def delete_some(request: Request) -> Response:
    """The page asks again until it is `done`."""
    logbook = request.logbook
    listings = await logbook.listings(_DELETED_AT_ONCE)
    await logbook.delete_tables(listings.values())
    await logbook.forget_listed(listings)
    # Finished tables that are not in yet would fill the logbook again.
    is_done = len(listings) < _DELETED_AT_ONCE and await logbook.catch_up() and not await logbook.listings(1)
    if is_done:
        await request.progress.forget(Pars)
    return as_json({"done": is_done})


def _lines(listings: dict[str, Listing], with_head: bool, t: Words) -> str:
    """German spreadsheets expect semicolons."""
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if t.lang == "de" else ",")
    if with_head:
        head = [t("Ended (UTC)"), t("Game"), t("Players"), t("Result"), t("Rounds or turns"), t("Minutes"), t("Help")]
        writer.writerow(head)
    for place, listing in listings.items():
        if listing.game in GAMES:
            card = card_of(place, listing, t)
            texts = card.game.title, _as_text(", ".join(card.cast.names)), _as_text(card.result)
            figures = listing.length, round(listing.seconds / 60)
            writer.writerow([f"{card.ended:%Y-%m-%d %H:%M}", *texts, *figures, ", ".join(card.help)])
    return file.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet would run a name such as `=1+1` as a formula."""
    return f"'{cell}" if cell.startswith(("=", "+", "-", "@")) else cell
