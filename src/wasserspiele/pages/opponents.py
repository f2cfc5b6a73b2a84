"""The ladder as opponents to beat. It shows the logbook's wins, and stores nothing of its own."""

from contextlib import suppress

from wasserspiele.bots.characters import CHARACTERS, character_of
from wasserspiele.pages.exchange import Request, Response, as_html, route
from wasserspiele.pages.voyage import MOST_RUNNING
from wasserspiele.play.refusals import Missing, Refused


@route("GET", "/games/{game}/opponents")
async def opponents_page(request: Request) -> Response:
    game = request.game()
    if not game.has_opponents:
        raise Refused(Missing.NOT_FOUND)
    with suppress(Refused):  # The logbook's own page tells why it takes no more games.
        await request.logbook.catch_up()
    standing = (await request.logbook.standings()).everyone.at(game.name)
    scores = {each: standing.against(each.number) for each in CHARACTERS}
    highest = max((each.number for each, score in scores.items() if score.wins), default=0)
    running: dict[str, str] = {}
    for view in await request.tables.mine(request.who, MOST_RUNNING, "running"):
        rivals = [character_of(seat.kind) for seat in view.seats if not seat.mine]
        if view.game is game and len(view.seats) == 2 and len(rivals) == 1 and rivals[0]:
            running.setdefault(rivals[0].level, view.id)
    return as_html(request.render("opponents.html", game=game, scores=scores, highest=highest, running=running))
