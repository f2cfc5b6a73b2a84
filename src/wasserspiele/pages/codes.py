"""An invitation's short code: showing it to the table's members, and following it to the table."""

from wasserspiele.core.validation import Model
from wasserspiele.pages.addresses import sites
from wasserspiele.pages.exchange import Destination, Request, Response, as_html, as_json, route
from wasserspiele.play.codes import Codes, read_code, spelled
from wasserspiele.play.refusals import Conflict, Missing, Refused, Unknown


class _Typed(Model):
    code: str


@route("GET", "/code")
async def code_page(request: Request) -> Response:
    """An address that is short enough to read out."""
    return Response(b"", "text/plain", 303, {"Location": f"{request.root}/shared"})


@route("POST", "/ui/tables/{id}/code")
async def show_code(request: Request) -> Response:
    view = await request.view()
    if not view.is_member:
        raise Refused(Unknown.BAD_TOKEN)
    if not view.invitation or view.status == "over":
        raise Refused(Conflict.TABLE_FULL)
    code, seconds = await _codes(request).code_for(view.id)
    address = f"{sites(request)[0].partition('://')[2]}/code"
    return as_html(request.render("table/code.html", code=spelled(code), seconds=int(seconds), address=address))


@route("POST", "/ui/codes")
async def follow_code(request: Request) -> Response:
    """It takes no seat. It leads where the invitation's link does."""
    codes = _codes(request)
    table_id = await codes.table_of(read_code(request.read(_Typed).code), request.who)
    table = await request.tables.keeper.table(table_id)
    return as_json(Destination(f"/tables/{table.id}#invite={table.invitation}"))


def _codes(request: Request) -> Codes:
    if request.codes is None:
        raise Refused(Missing.NO_CODES)
    return request.codes
