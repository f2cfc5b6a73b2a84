"""A table's page, and the commands that it sends."""

from dataclasses import dataclass

from pydantic import Field

from wasserspiele.contracts.presenter import Place
from wasserspiele.core.validation import Model, validate
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.pages.gestures import REACTIONS
from wasserspiele.pages.presentation import Presentation
from wasserspiele.pages.updates import Update, update
from wasserspiele.play.commands import PageCommand
from wasserspiele.play.refusals import Missing, Refused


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
    view, t = await request.view(), request.t
    opening = TableOpening(
        id=view.id,
        update=await update(request, view, None),
        places=view.game.presenter.places(view.state, t),
        inviting=view.is_host and view.status == "waiting",
    )
    stage = Presentation(view.game, view.cast(t), t).stage_context(view.state)
    return as_html(request.render("table/page.html", view=view, opening=opening, reactions=REACTIONS, **stage))


@route("GET", "/ui/tables/{id}/update")
async def table_update(request: Request) -> Response:
    since = request.number("since")
    return as_json(await update(request, await request.view(), since))


@route("POST", "/ui/tables/{id}/commands")
async def table_command(request: Request) -> Response:
    since, command = request.number("since"), validate(_Sent, {"command": request.json()}).command
    return as_json(await update(request, await request.tables.send(request.table_id, request.who, command), since))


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
