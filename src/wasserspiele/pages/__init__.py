"""The pages, and the private routes and socket under `/ui` that serve them."""

from fastapi import APIRouter

from wasserspiele.pages import (
    coach,
    frame,
    kits,
    live,
    newgame,
    panels,
    records,
    rules,
    start,
    table,
    tutorial,
    workshop,
)
from wasserspiele.pages.mishaps import error_page as error_page

router = APIRouter()
for _part in (frame, start, newgame, rules, tutorial, table, live, panels, records, coach, workshop, kits):
    router.include_router(_part.router)
