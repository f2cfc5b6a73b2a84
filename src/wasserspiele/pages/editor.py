"""The editors for boards and set-ups: their page, and what it asks about a draft. Nothing of a draft is kept here."""

from wasserspiele.core.errors import InvalidInput
from wasserspiele.core.validation import not_one_of
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, route
from wasserspiele.play.refusals import Missing, Refused
from wasserspiele.play.services import Queue


@route("GET", "/workshop/{game}")
async def editor_page(request: Request) -> Response:
    game = request.game("editor")
    return as_html(request.render(f"{game.name}/editor/page.html", game=game))


@route("GET", "/ui/editors/{game}/materials")
async def materials(request: Request) -> Response:
    editor = request.game("editor").editor
    return as_json({**await request.work(Queue.DRAFTS, editor.materials, request.t), "maxBytes": editor.max_bytes})


@route("POST", "/ui/editors/{game}/review")
async def review(request: Request) -> Response:
    return as_json(await request.work(Queue.DRAFTS, request.game("editor").editor.review, request.json(), request.t))


@route("POST", "/ui/editors/{game}/preview")
async def preview(request: Request) -> Response:
    return as_json(await request.work(Queue.DRAFTS, request.game("editor").editor.preview, request.json()))


@route("GET", "/ui/editors/{game}/generated")
async def generated(request: Request) -> Response:
    editor, size = request.game("editor").editor, request.query.get("size", "")
    if not editor.sizes:
        raise Refused(Missing.NOT_FOUND)
    if size not in editor.sizes:
        raise InvalidInput("size", not_one_of(size, editor.sizes))
    return as_json(await request.work(Queue.DRAFTS, editor.generate, size, request.number("seed")))


# These two have a queue of their own, so that nobody's next stroke waits for a trial game or a tangled file.


@route("POST", "/ui/editors/{game}/estimate")
async def estimate(request: Request) -> Response:
    editor = request.game("editor").editor
    return as_json({"text": await request.work(Queue.TRIALS, editor.estimate, request.json(), request.t)})


@route("POST", "/ui/editors/{game}/open")
async def open_file(request: Request) -> Response:
    return as_json(await request.work(Queue.TRIALS, request.game("editor").editor.open, request.body, request.t))
