"""The page that saves all of a device in one file, and restores it. Its script joins and cuts the file's parts."""

from pydantic import Field

from wasserspiele.core.files import read_json
from wasserspiele.core.validation import Model
from wasserspiele.games.recordfile import normalised
from wasserspiele.pages.exchange import Request, Response, as_html, as_json, parse_json, route
from wasserspiele.play.backup import restoring
from wasserspiele.play.backup.file import Backup, read_backup
from wasserspiele.play.backup.saving import next_part
from wasserspiele.play.limits import Limits
from wasserspiele.play.services import Queue


class _Place(Model):
    after: str = Field("", pattern=r"^[A-Za-z0-9_.:/-]{0,140}$")


@route("GET", "/backup")
async def backup_page(request: Request) -> Response:
    return as_html(request.render("backup.html", most_bytes=request.tables.limits.body_bytes))


@route("POST", "/ui/backup/part")
async def part(request: Request) -> Response:
    after = request.read(_Place).after
    file, after_it = await next_part(request.tables, request.who, after, may_be_shared=request.app is None)
    return as_json({"file": file, "after": after_it})


@route("POST", "/ui/backup/open")
async def open_file(request: Request) -> Response:
    """A file in any form in which people save one, as plain JSON. Its form is checked, but not its moves."""
    return await request.work(Queue.STEPS, _opened, request.body, request.tables.limits)


@route("POST", "/ui/backup/check")
async def check(request: Request) -> Response:
    await restoring.check(request.tables, request.who, await _backup_in(request))
    return as_json({})


@route("POST", "/ui/backup/restore")
async def restore(request: Request) -> Response:
    return as_json(await restoring.restore(request.tables, request.who, await _backup_in(request)))


def _opened(file: bytes, limits: Limits) -> Response:
    data = normalised(read_json(file))
    read_backup(data, limits)
    return as_json(data)


async def _backup_in(request: Request) -> Backup:
    return await request.work(Queue.PAGES, _read, request.body, request.tables.limits)


def _read(body: bytes, limits: Limits) -> Backup:
    return read_backup(parse_json(body), limits)
