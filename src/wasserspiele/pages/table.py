"""A table's page, and the commands that it sends."""

from dataclasses import dataclass

from pydantic import Field

from wasserspiele.contracts.presenter import Place
from wasserspiele.contracts.voyage import Leg
from wasserspiele.core.validation import Model, validate
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route, typed_json
from wasserspiele.pages.gestures import REACTIONS
from wasserspiele.pages.presentation import Presentation
from wasserspiele.pages.previews import LinkPreview, preview_of_table
from wasserspiele.pages.updates import Facts, Update, facts_for, short_update, update
from wasserspiele.play.commands import PageCommand
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Queue
from wasserspiele.play.voyage import leg_at


@dataclass(frozen=True)
class TableOpening:
    """What the page's script starts with."""

    id: str
    update: Update
    places: list[Place]
    inviting: bool


class _Sent(Model):
    command: PageCommand = Field(discriminator="verb")


@route("GET", "/tables/{id}")
async def table_page(request: Request) -> Response:
    view = await request.view()
    preview = preview_of_table(request, view)
    if request.is_for_preview:
        return as_html(request.render("table/preview.html", preview=preview))
    leg = leg_at(await request.tables.keeper.table(view.id)) if view.game.has("voyage") else None
    return await request.work(Queue.PAGES, _page, await facts_for(request, view, None), leg, preview)


@route("GET", "/ui/tables/{id}/update")
async def table_update(request: Request) -> Response:
    """Its last frame is whole, so that it puts a page right whatever that believes."""
    since = request.number("since")
    return await _answer(request, await facts_for(request, await request.view(), since), whole_frame=True)


@route("POST", "/ui/tables/{id}/commands")
async def table_command(request: Request) -> Response:
    since, command = request.number("since"), validate(_Sent, {"command": request.json()}).command
    view = await request.tables.send(request.table_id, request.who, command)
    return await _answer(request, await facts_for(request, view, since), whole_frame=False)


@route("GET", "/ui/tables/{id}/record")
async def table_record(request: Request) -> Response:
    return as_json((await request.tables.record(request.table_id)).data())


@route("POST", "/ui/tables/{id}/rematch")
async def rematch(request: Request) -> Response:
    again = await request.tables.rematch(request.table_id, request.who)
    return as_json(Destination(f"/tables/{again.id}"))


@route("POST", "/ui/tables/{id}/delete")
async def delete(request: Request) -> Response:
    try:
        await request.tables.delete(request.table_id, request.who)
    except Refused as refused:
        if refused.refusal is not Missing.NO_TABLE:  # Then this request has come before.
            raise
    return as_json(Destination("/"))


def _page(facts: Facts, leg: Leg | None, preview: LinkPreview) -> Response:
    view, t = facts.view, facts.render.t
    opening = TableOpening(
        id=view.id,
        update=update(facts),
        places=view.game.presenter.places(view.state, t),
        inviting=view.is_host and view.status == "waiting",
    )
    stage = Presentation(view.game, view.cast(t), t).stage_context(view.state)
    context = {"view": view, "opening": opening, "reactions": REACTIONS, "leg": leg, "preview": preview}
    return as_html(facts.render("table/page.html", **context, **stage))


async def _answer(request: Request, facts: Facts, *, whole_frame: bool) -> Response:
    if facts.are_few:
        return _as_json(facts, whole_frame)
    return await request.work(Queue.PAGES, _as_json, facts, whole_frame)


def _as_json(facts: Facts, whole_frame: bool) -> Response:
    return Response(typed_json(short_update(facts, whole_frame=whole_frame)), "application/json")
